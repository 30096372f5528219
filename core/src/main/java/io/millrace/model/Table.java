package io.millrace.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table's shape at one point of the stream. Changes of one shape share one instance wherever they can, so that a sink
 * may cache by identity.
 */
public final class Table {
    private final TableName name;
    private final List<Column> columns;
    private final List<String> key;
    private final @Nullable String dialect;
    private final List<UserType> userTypes;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final int[] keyIndexes;
    private final int hash;

    public Table(TableName name, List<Column> columns, List<String> key) {
        this(name, columns, key, null, List.of());
    }

    /**
     * @param key the columns that identify a row at every point of the stream; empty if there are none
     * @param dialect the kind of database, such as {@code postgresql}, that native types and expressions belong to
     * @param userTypes what the columns' native types need, each after the types that it builds on
     */
    public Table(
            TableName name,
            List<Column> columns,
            List<String> key,
            @Nullable String dialect,
            List<UserType> userTypes) {
        this.name = name;
        this.columns = List.copyOf(columns);
        this.key = List.copyOf(key);
        this.dialect = dialect;
        this.userTypes = List.copyOf(userTypes);
        for (Column column : columns) {
            if (indexes.put(column.name(), indexes.size()) != null) {
                throw new IllegalArgumentException("table " + name + " has two columns named " + column.name());
            }
        }
        this.keyIndexes = new int[key.size()];
        for (int part = 0; part < keyIndexes.length; part++) {
            keyIndexes[part] = indexes.getOrDefault(key.get(part), -1);
            if (keyIndexes[part] < 0) {
                throw new IllegalArgumentException(
                        "table " + name + " has no column " + key.get(part) + " for its key");
            }
        }
        this.hash = Objects.hash(name, columns, key);
    }

    public TableName name() {
        return name;
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> key() {
        return key;
    }

    public @Nullable String dialect() {
        return dialect;
    }

    public List<UserType> userTypes() {
        return userTypes;
    }

    public boolean hasKey() {
        return keyIndexes.length > 0;
    }

    /** The same without what only its own kind of database understands. */
    public Table portable() {
        return new Table(
                name,
                columns.stream()
                        .map(column -> new Column(
                                column.name(),
                                column.kind() == Kind.NATIVE ? ColumnType.of(Kind.TEXT) : column.type(),
                                column.nullable(),
                                null,
                                null,
                                null))
                        .toList(),
                key);
    }

    /** The column's place, or -1. */
    public int indexOf(String column) {
        return indexes.getOrDefault(column, -1);
    }

    /** The row's key fields, in key order. */
    public Row keyOf(Row row) {
        return row.project(keyIndexes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Table table
                        && hash == table.hash
                        && name.equals(table.name)
                        && columns.equals(table.columns)
                        && key.equals(table.key)
                        && Objects.equals(dialect, table.dialect)
                        && userTypes.equals(table.userTypes));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return name
                + columns.stream()
                        .map(column -> column.name() + " " + column.type())
                        .collect(Collectors.joining(", ", "(", ")"));
    }
}
