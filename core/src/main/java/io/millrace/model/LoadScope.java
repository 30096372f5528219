package io.millrace.model;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one table that a load is confined to: those that have one of some keys, or those that meet a condition.
 * Its end mark removes only such rows. A source may load others too.
 *
 * @param table as {@link TableName#toString} writes it
 * @param names the source's names for the columns that choose the rows
 * @param columns the names that those have at this point of the stream; empty text for one whose values are lost
 * @param condition an expression over {@code names}; null if {@code keys} choose
 * @param keys each with a value for each column
 */
public record LoadScope(
        String table,
        List<String> names,
        List<String> columns,
        @Nullable String condition,
        List<List<String>> keys) {
    /** Every position of the source holds the keys while they are loaded. */
    public static final int MOST_KEYS = 1000;

    public LoadScope {
        names = List.copyOf(names);
        columns = List.copyOf(columns);
        keys = keys.stream().map(List::copyOf).toList();
        int width = names.size();
        if (columns.size() != width
                || (condition == null) == keys.isEmpty()
                || keys.stream().anyMatch(key -> key.size() != width)) {
            throw new IllegalArgumentException("the scope for " + table + " needs a condition, or whole keys");
        }
    }

    /** @param keys of the table, with no NULL in them */
    public static LoadScope ofKeys(Table table, List<Row> keys) {
        return new LoadScope(
                table.name().toString(),
                table.key(),
                table.key(),
                null,
                keys.stream()
                        .map(key -> IntStream.range(0, key.size())
                                .mapToObj(part -> requireNonNull(key.text(part)))
                                .toList())
                        .toList());
    }

    public static LoadScope ofCondition(Table table, List<String> columns, String condition) {
        return new LoadScope(table.name().toString(), columns, columns, condition, List.of());
    }

    /** The one among these that confines the table, if any does. */
    public static Optional<LoadScope> of(TableName table, List<LoadScope> scopes) {
        String name = scopes.isEmpty() ? "" : table.toString();
        return scopes.stream().filter(scope -> scope.table.equals(name)).findFirst();
    }

    /** @param next gives the name under which a column's values go on untouched, if they do */
    public LoadScope renamed(Function<String, Optional<String>> next) {
        return new LoadScope(
                table,
                names,
                columns.stream().map(column -> next.apply(column).orElse("")).toList(),
                condition,
                keys);
    }

    /** The places of the columns in the table; empty if it lacks one. */
    public Optional<int[]> fieldsIn(Table shape) {
        int[] fields = columns.stream().mapToInt(shape::indexOf).toArray();
        return Arrays.stream(fields).allMatch(field -> field >= 0) ? Optional.of(fields) : Optional.empty();
    }
}
