package io.millrace.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.reading.Sums;
import io.millrace.stored.RowHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Hashes the rows of one shape, the same whichever side they come from. Any thread may call. */
final class Measure {
    private static final int SHOWN_CHARACTERS = 60;

    private final Table shape;
    private final int[] fields;
    private final int[] key;
    private final List<@Nullable UnaryOperator<String>> spellings = new ArrayList<>();

    /** @param columns those that are compared, the key's among them */
    Measure(Table shape, List<String> columns, Map<String, UnaryOperator<String>> spellings) {
        this.shape = shape;
        this.fields = columns.stream().mapToInt(shape::indexOf).toArray();
        this.key =
                shape.hasKey() ? shape.key().stream().mapToInt(shape::indexOf).toArray() : fields;
        shape.columns().forEach(column -> this.spellings.add(spellings.get(column.name())));
    }

    Table shape() {
        return shape;
    }

    /** The array is not to be changed. */
    int[] fields() {
        return fields;
    }

    /** With no key, every field that is compared. The array is not to be changed. */
    int[] key() {
        return key;
    }

    long hash(Row row) {
        return hash(row, fields);
    }

    int chunk(Row row) {
        return (int) hash(row, key) & (Sums.CHUNKS - 1);
    }

    /** A hash for each of {@link #fields}. */
    long[] values(Row row) {
        return Arrays.stream(fields).mapToLong(field -> value(row, field)).toArray();
    }

    /** 0 for NULL, and for an absent field. */
    long value(Row row, int field) {
        if (row.isNull(field) || row.isAbsent(field)) {
            return 0;
        }
        if (spellings.get(field) == null) {
            return RowHash.ofValue(field, row.bytes(), row.start(field), row.end(field));
        }
        byte[] plain = requireNonNull(plain(row.text(field), field)).getBytes(UTF_8);
        return RowHash.ofValue(field, plain, 0, plain.length);
    }

    /** What tells the row from others: its key in one spelling or, with no key, its hash. */
    Row identity(Row row) {
        if (!shape.hasKey()) {
            return Row.of(Long.toHexString(hash(row)));
        }
        return identityOfKey(row.project(key));
    }

    /** The same for a row of the shape's key alone. */
    Row identityOfKey(Row values) {
        RowBuilder plain = new RowBuilder();
        for (int part = 0; part < key.length; part++) {
            plain.add(plain(values.text(part), key[part]));
        }
        return plain.build();
    }

    boolean lacksIdentity(Row row) {
        return Arrays.stream(key).anyMatch(row::isAbsent);
    }

    /** What names the row: its key as it was read or, with no key, the start of each value. */
    Row label(Row row) {
        if (shape.hasKey()) {
            return row.project(key);
        }
        RowBuilder label = new RowBuilder();
        for (int field : key) {
            String text = row.text(field);
            label.add(
                    text == null || text.codePointCount(0, text.length()) <= SHOWN_CHARACTERS
                            ? text
                            : text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "...");
        }
        return label.build();
    }

    Map<String, @Nullable String> named(Row label) {
        Map<String, @Nullable String> named = new LinkedHashMap<>();
        for (int part = 0; part < key.length; part++) {
            named.put(shape.columns().get(key[part]).name(), label.text(part));
        }
        return named;
    }

    /** The names at these places among {@link #fields}. */
    List<String> names(BitSet places) {
        return places.stream()
                .mapToObj(place -> shape.columns().get(fields[place]).name())
                .toList();
    }

    private long hash(Row row, int[] some) {
        long sum = 1;
        for (int field : some) {
            sum += value(row, field);
        }
        // Were it a plain sum, two rows could swap a value unnoticed.
        return RowHash.mix(sum);
    }

    private @Nullable String plain(@Nullable String text, int field) {
        UnaryOperator<String> spelling = spellings.get(field);
        return text == null || spelling == null ? text : spelling.apply(text);
    }
}
