package io.millrace.polling.database;

import io.millrace.jdbc.log.TableSelection;
import io.millrace.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Tells in a few queries whether any table may have been altered. Describing them takes several for each. */
public final class CatalogVersion {
    private static final String POSTGRESQL = """
            WITH tables AS (
                SELECT oid, xmin, relnamespace FROM pg_class WHERE relpersistence <> 't' AND oid >= 16384)
            SELECT count(*), sum(xmin::text::bigint) FROM (
                SELECT xmin FROM tables
                UNION ALL SELECT xmin FROM pg_namespace WHERE oid IN (SELECT relnamespace FROM tables)
                UNION ALL SELECT xmin FROM pg_attribute WHERE attrelid IN (SELECT oid FROM tables) AND attnum > 0
                UNION ALL SELECT xmin FROM pg_constraint WHERE conrelid IN (SELECT oid FROM tables)
                UNION ALL SELECT xmin FROM pg_type WHERE typrelid = 0 AND typelem = 0
                UNION ALL SELECT xmin FROM pg_enum) written
            """;
    private static final String MYSQL_COLUMNS = """
            SELECT table_name, column_name, ordinal_position, column_type, is_nullable, collation_name, extra
            FROM information_schema.columns WHERE table_schema = ?
            """;
    private static final String MYSQL_KEYS = """
            SELECT table_name, constraint_name, ordinal_position, column_name, referenced_table_name
            FROM information_schema.key_column_usage WHERE table_schema = ?
            """;

    private CatalogVersion() {}

    /** Empty if the database has no cheap way to tell. */
    public static Optional<String> of(SourceDatabase database, TableSelection selection) throws SQLException {
        List<String> rows = new ArrayList<>();
        if (database.vendor() == Vendor.POSTGRESQL) {
            rows.addAll(database.query(POSTGRESQL, CatalogVersion::text));
        } else if (database.vendor() == Vendor.SQLITE) {
            rows.addAll(database.strings("PRAGMA schema_version"));
        } else if (database.vendor() == Vendor.MYSQL) {
            for (String schema : database.tables().stream()
                    .filter(selection::matches)
                    .map(TableName::schema)
                    .distinct()
                    .toList()) {
                rows.add(schema);
                rows.addAll(database.query(MYSQL_COLUMNS, CatalogVersion::text, schema));
                rows.addAll(database.query(MYSQL_KEYS, CatalogVersion::text, schema));
            }
        }
        database.commit();
        return rows.isEmpty() ? Optional.empty() : Optional.of(SourceTable.digest(rows));
    }

    private static String text(ResultSet row) throws SQLException {
        StringJoiner text = new StringJoiner("\t");
        for (int column = row.getMetaData().getColumnCount(); column > 0; column--) {
            text.add(row.getString(column));
        }
        return text.toString();
    }
}
