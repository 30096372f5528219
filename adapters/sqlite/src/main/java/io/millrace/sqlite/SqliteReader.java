package io.millrace.sqlite;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.standard.StandardReader;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Reads an SQLite file's rows. */
final class SqliteReader extends StandardReader {
    private static final String TABLES = """
            SELECT name FROM pragma_table_list
            WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name
            """;

    SqliteReader(Connection connection, Statements sql) {
        super(connection, sql);
    }

    @Override
    public List<TableName> tables() throws SQLException {
        return Queries.query(connection, TABLES, row -> new TableName("", row.getString(1)));
    }

    /** The driver calls every computed column numeric, whatever it holds. */
    @Override
    public TargetColumn resultColumn(TargetColumn reported) {
        boolean computed =
                reported.declared().equals("numeric") && reported.type().precision() == null;
        return new TargetColumn(
                reported.name(),
                computed ? ColumnType.of(Kind.TEXT) : reported.type(),
                reported.declared(),
                Affinity.of(reported.declared().toUpperCase(Locale.ROOT)).name(),
                true,
                false,
                reported.filling());
    }

    @Override
    public Codec codec(TargetColumn column, ColumnType type) {
        return new Storage(column, type);
    }
}
