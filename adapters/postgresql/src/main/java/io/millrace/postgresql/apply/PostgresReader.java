package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.Hashing;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.NullPattern;
import io.millrace.jdbc.dialect.Selection;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.standard.StandardReader;
import io.millrace.model.ColumnType;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.catalog.Shapes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.postgresql.PGConnection;

/** Reads PostgreSQL's rows, and finds many keys with one query over arrays. */
final class PostgresReader extends StandardReader {
    private static final String TABLES = """
            SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p') AND relpersistence <> 't' AND NOT relispartition AND c.oid >= 16384
              AND nspname <> 'information_schema'
              AND c.oid NOT IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e')
            ORDER BY 1, 2
            """;

    PostgresReader(Connection connection, Statements sql) {
        super(connection, sql);
    }

    @Override
    public List<TableName> tables() throws SQLException {
        return Sql.query(connection, TABLES, row -> new TableName(row.getString(1), row.getString(2)));
    }

    @Override
    public Table shape(TargetTable table) throws SQLException {
        Sql.execute(connection, "SET search_path = pg_catalog");
        Table shape = Shapes.read(connection, table.name(), table.primaryKey());
        Sql.execute(connection, "RESET search_path");
        return shape;
    }

    @Override
    public Codec codec(TargetColumn column, ColumnType type) {
        return new PostgresCodec(column, type);
    }

    @Override
    public Optional<Hashing> hashing(List<TargetColumn> key, List<TargetColumn> columns) throws SQLException {
        return Optional.of(RowHashes.of(
                sql, connection.unwrap(PGConnection.class).getParameterStatus("server_encoding"), key, columns));
    }

    @Override
    public Map<Row, List<Row>> find(Layout layout, int[] fields, List<Row> keys, boolean nullsMatch)
            throws SQLException {
        Selection selection = new Selection(this, sql, layout, "t");
        Map<Row, List<Row>> found = new HashMap<>();
        for (NullPattern alike : NullPattern.group(keys, nullsMatch)) {
            try (PreparedStatement query =
                    connection.prepareStatement(new RowStatements(layout).find(selection.sql(), fields, alike))) {
                int index = 1;
                for (int part : alike.valued()) {
                    query.setObject(index++, new TextArray(alike.keys(), part, layout.kind(fields[part])));
                }
                query.setInt(index, alike.keys().size());
                try (ResultSet rows = query.executeQuery()) {
                    while (rows.next()) {
                        found.computeIfAbsent(alike.keys().get(rows.getInt(1) - 1), key -> new ArrayList<>())
                                .add(selection.read(rows, 2));
                    }
                }
            }
        }
        return found;
    }
}
