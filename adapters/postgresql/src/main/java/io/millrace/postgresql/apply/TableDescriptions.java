package io.millrace.postgresql.apply;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import io.millrace.postgresql.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one table from PostgreSQL's catalog. What is declared on a partition counts for its table. */
final class TableDescriptions {
    private static final String TABLE = """
            SELECT c.oid, relkind FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE nspname = ? AND relname = ?
            """;
    private static final String COLUMNS = """
            WITH RECURSIVE layers AS (
                SELECT attnum, atttypid AS type, atttypmod AS bounds FROM pg_attribute
                WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped
                UNION ALL
                SELECT attnum, typbasetype, typtypmod FROM layers JOIN pg_type t ON t.oid = type WHERE typtype = 'd')
            SELECT attname, format_type(atttypid, atttypmod), format_type(type, -1), bounds, attnotnull,
                   atthasdef OR attidentity <> '', attidentity = 'a', attgenerated <> ''
            FROM layers JOIN pg_type t ON t.oid = type AND typtype <> 'd'
            JOIN pg_attribute a ON attrelid = ?::oid AND a.attnum = layers.attnum ORDER BY a.attnum
            """;
    private static final String FAMILY =
            "WITH family AS (SELECT ARRAY(SELECT relid::oid FROM pg_partition_tree(me)) || me AS members, me"
                    + " FROM (SELECT ?::oid AS me) one) ";
    // An index that only some partitions have is no key of the table, but can still refuse a row.
    private static final String INDEXES = FAMILY + """
            SELECT ARRAY(SELECT attname::text FROM unnest(indkey) WITH ORDINALITY k (number, place)
                         JOIN pg_attribute ON attrelid = indrelid AND attnum = number
                         WHERE place <= indnkeyatts AND indexprs IS NULL AND indpred IS NULL AND indisvalid
                           AND NOT indisexclusion AND indrelid = me ORDER BY place),
                   indisunique OR indisexclusion, NOT indimmediate, indisprimary
            FROM family JOIN pg_index ON indrelid = ANY (members) JOIN pg_class i ON i.oid = indexrelid
            WHERE indrelid = me OR NOT i.relispartition
            """;
    private static final String FOREIGN_KEYS = FAMILY + """
            SELECT DISTINCT cn.nspname, c.relname, pn.nspname, p.relname,
                   ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = confrelid AND attnum = ANY (confkey)),
                   confdeltype IN ('c', 'n', 'd') OR confupdtype IN ('c', 'n', 'd'), confdeltype = 'r'
            FROM family JOIN pg_constraint ON contype = 'f' AND (conrelid = ANY (members) OR confrelid = ANY (members))
            JOIN pg_class c ON c.oid = CASE WHEN conrelid = ANY (members) THEN me ELSE conrelid END
            JOIN pg_class p ON p.oid = CASE WHEN confrelid = ANY (members) THEN me ELSE confrelid END
            JOIN pg_namespace cn ON cn.oid = c.relnamespace JOIN pg_namespace pn ON pn.oid = p.relnamespace
            """;
    private static final String TRIGGERS = FAMILY + """
            SELECT DISTINCT tgname, tgenabled <> 'O' FROM family JOIN pg_trigger ON tgrelid = ANY (members)
            WHERE NOT tgisinternal AND tgenabled::text IN ('A', ?) ORDER BY 1
            """;
    // Types are named with their schemas, as a source names them. At SET the driver would forget its statements.
    private static final String ALL = String.join(
            ";",
            "SELECT set_config('search_path', 'pg_catalog', false)",
            COLUMNS,
            "SELECT set_config('search_path', NULL, false)",
            INDEXES,
            TRIGGERS);
    private static final int HEADER = 4;
    private static final int MICROSECONDS = 6;
    private static final ColumnType MONEY = new ColumnType(Kind.DECIMAL, 19, 2);

    private final Connection connection;
    private final boolean bypasses;

    TableDescriptions(Connection connection, boolean bypasses) {
        this.connection = connection;
        this.bypasses = bypasses;
    }

    Optional<TargetTable> read(TableName name) throws SQLException {
        List<Map.Entry<Long, String>> found = Sql.query(
                connection, TABLE, row -> Map.entry(row.getLong(1), row.getString(2)), name.schema(), name.name());
        if (found.isEmpty()) {
            return Optional.empty();
        }
        long oid = found.get(0).getKey();
        String kind = found.get(0).getValue();
        if (!kind.equals("r") && !kind.equals("p")) {
            throw Catalog.notATable(name).exception();
        }
        try (PreparedStatement queries = connection.prepareStatement(bypasses ? ALL : ALL + ";" + FOREIGN_KEYS)) {
            Queries.bind(
                    queries,
                    bypasses ? new Object[] {oid, oid, oid, oid, "R"} : new Object[] {oid, oid, oid, oid, "O", oid});
            queries.execute();
            List<TargetColumn> columns = next(queries, TableDescriptions::column);
            queries.getMoreResults();
            List<TargetTable.Index> indexes = next(
                    queries,
                    row -> new TargetTable.Index(
                            names(row, 1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)));
            List<TargetTable.Trigger> triggers =
                    next(queries, row -> new TargetTable.Trigger(row.getString(1), row.getBoolean(2)));
            List<TargetTable.ForeignKey> foreignKeys =
                    bypasses ? List.of() : next(queries, TableDescriptions::foreignKey);
            return Optional.of(new TargetTable(name, columns, indexes, foreignKeys, triggers, kind.equals("p")));
        }
    }

    private static <T> List<T> next(PreparedStatement queries, Queries.RowReader<T> reader) throws SQLException {
        queries.getMoreResults();
        return Queries.all(queries.getResultSet(), reader);
    }

    private static TargetColumn column(ResultSet row) throws SQLException {
        boolean nullable = !row.getBoolean(5);
        TargetColumn.Filling written = row.getBoolean(7) ? TargetColumn.Filling.IDENTITY : TargetColumn.Filling.WRITTEN;
        return new TargetColumn(
                row.getString(1),
                portable(row.getString(3), row.getInt(4)),
                row.getString(2),
                row.getString(3),
                nullable,
                !nullable && !row.getBoolean(6),
                row.getBoolean(8) ? TargetColumn.Filling.GENERATED : written);
    }

    private static TargetTable.ForeignKey foreignKey(ResultSet row) throws SQLException {
        return new TargetTable.ForeignKey(
                new TableName(row.getString(1), row.getString(2)),
                new TableName(row.getString(3), row.getString(4)),
                names(row, 5),
                row.getBoolean(6),
                row.getBoolean(7));
    }

    private static List<String> names(ResultSet row, int column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private static ColumnType portable(String base, int bounds) {
        int fraction = bounds < 0 ? MICROSECONDS : Math.min(MICROSECONDS, bounds & 0xFFFF);
        return switch (base) {
            case "boolean" -> ColumnType.of(Kind.BOOLEAN);
            case "smallint" -> ColumnType.of(Kind.INT16);
            case "integer" -> ColumnType.of(Kind.INT32);
            case "bigint" -> ColumnType.of(Kind.INT64);
            // The scale is a signed number of eleven bits.
            case "numeric" ->
                bounds < 0
                        ? ColumnType.of(Kind.DECIMAL)
                        : new ColumnType(Kind.DECIMAL, (bounds - HEADER) >> 16, (bounds - HEADER) << 21 >> 21);
            case "money" -> MONEY;
            case "real" -> ColumnType.of(Kind.FLOAT32);
            case "double precision" -> ColumnType.of(Kind.FLOAT64);
            case "text", "character varying", "bpchar" ->
                new ColumnType(Kind.TEXT, bounds < 0 ? null : bounds - HEADER, null);
            case "bytea" -> ColumnType.of(Kind.BYTES);
            case "date" -> ColumnType.of(Kind.DATE);
            case "time without time zone" -> new ColumnType(Kind.TIME, fraction, null);
            case "time with time zone" -> new ColumnType(Kind.TIMETZ, fraction, null);
            case "timestamp without time zone" -> new ColumnType(Kind.TIMESTAMP, fraction, null);
            case "timestamp with time zone" -> new ColumnType(Kind.TIMESTAMPTZ, fraction, null);
            case "interval" -> new ColumnType(Kind.INTERVAL, fraction, null);
            case "uuid" -> ColumnType.of(Kind.UUID);
            case "json", "jsonb" -> ColumnType.of(Kind.JSON);
            case "xml" -> ColumnType.of(Kind.XML);
            default -> ColumnType.of(Kind.NATIVE);
        };
    }
}
