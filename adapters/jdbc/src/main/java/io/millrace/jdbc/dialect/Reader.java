package io.millrace.jdbc.dialect;

import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a database's rows in their portable text forms, inside its session's transaction. */
public interface Reader {
    /** The user's tables, without views, single partitions and the database's own. */
    List<TableName> tables() throws SQLException;

    /** The table as a source: its columns with their portable types, and its primary key. */
    default Table shape(TargetTable table) throws SQLException {
        return new Table(
                table.name(),
                table.columns().stream()
                        .map(column -> new Column(column.name(), column.type(), column.nullable(), null, null, null))
                        .toList(),
                table.primaryKey());
    }

    /**
     * @param type what the values are read and bound as. It need not be the column's own; a stored value that is none
     *     of that type is then read as it is.
     */
    Codec codec(TargetColumn column, ColumnType type);

    default Codec codec(Layout layout, int field) {
        return codec(layout.column(field), layout.source().columns().get(field).type());
    }

    /** A column of a query's result as {@link #codec} needs it, given what the driver reports in lower case. */
    default TargetColumn resultColumn(TargetColumn reported) {
        return reported;
    }

    /** A query whose result is fetched bit by bit. Read or close it before the session runs anything else. */
    PreparedStatement stream(String query) throws SQLException;

    /**
     * Empty unless the server can hash rows, and for less than it costs to send them.
     *
     * @param key the columns that say which chunk a row is in
     */
    default Optional<Hashing> hashing(List<TargetColumn> key, List<TargetColumn> columns) throws SQLException {
        return Optional.empty();
    }

    /** The query, which ends in its ORDER BY, cut to its first rows. */
    default String limit(String query, int rows) {
        return query + " LIMIT " + rows;
    }

    /**
     * The rows whose chosen fields equal a key, by the key as it was given. A key that meets no row is left out. Rows
     * have the layout's shape; a field that has no column is absent.
     *
     * @param keys distinct, each with a value for each of {@code fields}
     * @param nullsMatch whether NULL equals NULL; if not, a key that holds one meets no row
     */
    Map<Row, List<Row>> find(Layout layout, int[] fields, List<Row> keys, boolean nullsMatch) throws SQLException;
}
