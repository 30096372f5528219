package io.millrace.step;

import io.millrace.model.Column;
import io.millrace.model.Table;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a table's columns look like. Digests stand for their names and types, as every bookmark carries this.
 *
 * @param types one digest of all the types, in order
 */
record Looks(String types, List<Feature> features) {
    private static final String SEPARATOR = " ";
    private static final String CONCEALED = ":";

    /** @param concealedKind null unless the column is concealed */
    record Feature(String name, @Nullable String concealedKind) {}

    static Looks of(Table table, Predicate<Column> concealed) {
        return new Looks(
                digest(table.columns().stream().map(Column::type).toList().toString()),
                table.columns().stream()
                        .map(column -> new Feature(name(column), concealed.test(column) ? kind(column) : null))
                        .toList());
    }

    static Looks read(String note) {
        List<String> parts = List.of(note.split(SEPARATOR));
        return new Looks(
                parts.get(0),
                parts.stream()
                        .skip(1)
                        .map(part -> part.split(CONCEALED, -1))
                        .map(part -> new Feature(part[0], part.length > 1 ? part[1] : null))
                        .toList());
    }

    String write() {
        return features.stream()
                .map(feature -> feature.name + (feature.concealedKind == null ? "" : CONCEALED + feature.concealedKind))
                .collect(Collectors.joining(SEPARATOR, types + SEPARATOR, ""));
    }

    boolean concealsAny() {
        return features.stream().anyMatch(feature -> feature.concealedKind != null);
    }

    boolean has(Column column) {
        String name = name(column);
        return features.stream().anyMatch(feature -> feature.name.equals(name));
    }

    boolean conceals(Column column) {
        String name = name(column);
        return features.stream().anyMatch(feature -> feature.concealedKind != null && feature.name.equals(name));
    }

    boolean hasTypesOf(Table table) {
        return features.size() == table.columns().size() && types.equals(of(table, column -> false).types);
    }

    /** Whether the table has more than half of the columns that are not concealed, or there are none. */
    boolean isMostlyIn(Table table) {
        long plain = features.stream()
                .filter(feature -> feature.concealedKind == null)
                .count();
        long kept = table.columns().stream()
                .filter(column -> has(column) && !conceals(column))
                .count();
        return plain == 0 || kept * 2 > plain;
    }

    /** Whether a column of a new name stands where a concealed one of its kind did, by number or by what precedes it. */
    boolean hasStandInIn(Table table) {
        List<Column> columns = table.columns();
        for (int was = 0; was < features.size(); was++) {
            for (int is = 0; is < columns.size(); is++) {
                boolean inPlace = is == was
                        || (is > 0 && was > 0 && name(columns.get(is - 1)).equals(features.get(was - 1).name));
                if (inPlace && kind(columns.get(is)).equals(features.get(was).concealedKind) && !has(columns.get(is))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static String name(Column column) {
        return digest(column.name().toLowerCase(Locale.ROOT));
    }

    private static String kind(Column column) {
        return column.type().kind().name();
    }

    private static String digest(String text) {
        return Integer.toUnsignedString(text.hashCode(), Character.MAX_RADIX);
    }
}
