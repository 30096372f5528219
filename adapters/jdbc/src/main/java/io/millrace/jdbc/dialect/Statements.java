package io.millrace.jdbc.dialect;

import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words a database's DDL. Runs nothing. */
public interface Statements {
    String table(TableName table);

    String identifier(String name);

    /** The declared type for a source's column. */
    String type(Table source, Column column);

    /** Whether the source's native types and expressions mean the same here. */
    boolean speaks(Table source);

    /** Whether the database takes a source's values exactly in a column that no portable type describes. */
    boolean takes(TargetColumn target, Table source, Column column);

    /** If not, the open transaction's changes are written again after an alteration, and must still find their columns. */
    default boolean altersInTransactions() {
        return true;
    }

    /** Whether rows that are found by other columns than the key need an index. */
    default boolean gainsByIndexes() {
        return true;
    }

    /** The literal for a value in its kind's text form. */
    String literal(Kind kind, String value);

    /** Gives a column a type that holds all its values. */
    List<String> widenType(TargetTable table, String column, String type);

    /** Gives any type to a column whose values are about to be replaced. If they do not convert, they become NULL. */
    List<String> replaceType(TargetTable table, String column, String type);

    List<String> dropNotNull(TargetTable table, String column);

    /** Adds a nullable column, with this literal in the existing rows and with no default for later ones. */
    List<String> addColumn(TableName table, String definition, String column, @Nullable String fill);

    /** The column's name, type and expression, as in CREATE TABLE. */
    default String definition(Table source, Column column) {
        return identifier(column.name()) + " " + type(source, column)
                + (column.generated() != null && speaks(source)
                        ? " GENERATED ALWAYS AS (" + column.generated() + ") STORED"
                        : "");
    }

    /** The table as an UPDATE, DELETE or SELECT names it to reach its own rows and no other table's. */
    default String rowsOf(TargetTable table) {
        return table(table.name());
    }

    default String createTable(TableName table, List<String> definitions, List<String> key) {
        return "CREATE TABLE " + table(table) + " (\n    " + String.join(",\n    ", definitions)
                + (key.isEmpty() ? "" : ",\n    " + primaryKey(table, key)) + "\n)";
    }

    /** For a table of Millrace's own. */
    default String createTable(TableName table, Table shape) {
        return createTable(
                table,
                shape.columns().stream()
                        .map(column -> definition(shape, column))
                        .toList(),
                shape.key());
    }

    default String primaryKey(TableName table, List<String> key) {
        return "PRIMARY KEY (" + identifiers(key) + ")";
    }

    default String identifiers(List<String> names) {
        return names.stream().map(this::identifier).collect(Collectors.joining(", "));
    }

    /** Has a column number new rows by itself; empty if it cannot. */
    default Optional<String> addCounter(TargetTable table, TargetColumn column) {
        return Optional.empty();
    }

    /** Tunes a new table whose {@code column} holds large values that are read once. */
    default List<String> storeUncompressed(TableName table, String column) {
        return List.of();
    }

    /** Tunes a new table most of whose rows are updated again and again. */
    default List<String> leaveRoomForUpdates(TableName table) {
        return List.of();
    }

    /** The call of a stored procedure, with a parameter for each argument. */
    default String call(TableName procedure, int arguments) {
        return "{call " + table(procedure) + "(" + String.join(", ", Collections.nCopies(arguments, "?")) + ")}";
    }

    /** Sets a parameter of a {@link #call}, whose type is not known. */
    default void bindArgument(PreparedStatement statement, int index, Kind kind, @Nullable String text)
            throws SQLException {
        JdbcValues.bind(statement, index, kind, text);
    }
}
