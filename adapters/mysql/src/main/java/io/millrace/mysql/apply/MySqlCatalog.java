package io.millrace.mysql.apply;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.standard.StandardCatalog;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import io.millrace.mysql.Quoting;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads columns, triggers, engines and rights from the information schema. */
final class MySqlCatalog extends StandardCatalog {
    private static final int SMALLEST_PACKET = 16 << 20;
    private static final Set<Integer> NO_RIGHT = Set.of(1044, 1142, 1143);
    private static final String OF_TABLE = " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";
    private static final Pattern DISPLAY_WIDTH = Pattern.compile("(?!tinyint\\(1\\))^(\\w*int|year)\\(\\d+\\)");
    private static final Pattern COUNTER = Pattern.compile("(?m)^\\).*? AUTO_INCREMENT=(\\d{1,18})\\b");
    private static final String REFERENCES = """
            SELECT CONSTRAINT_SCHEMA AS FKTABLE_SCHEM, TABLE_NAME AS FKTABLE_NAME,
                   UNIQUE_CONSTRAINT_SCHEMA AS PKTABLE_SCHEM, REFERENCED_TABLE_NAME AS PKTABLE_NAME,
                   CASE WHEN UPDATE_RULE NOT IN ('RESTRICT', 'NO ACTION') OR DELETE_RULE NOT IN ('RESTRICT', 'NO ACTION')
                        THEN 0 END AS DELETE_RULE
            FROM information_schema.REFERENTIAL_CONSTRAINTS
            WHERE (CONSTRAINT_SCHEMA = ? AND TABLE_NAME = ?) OR (UNIQUE_CONSTRAINT_SCHEMA = ? AND REFERENCED_TABLE_NAME = ?)
            """;
    private static final String TRIGGERS = """
            SELECT TRIGGER_NAME, ACTION_STATEMENT FROM information_schema.TRIGGERS
            WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ?
            """;

    private final MySqlStatements sql;
    private final boolean bypasses;
    private final int packet;
    private final boolean ignoresCase;
    private final String account;

    MySqlCatalog(Connection connection, MySqlStatements sql, boolean bypasses, int packet) throws SQLException {
        super(connection, sql, bypasses);
        this.sql = sql;
        this.bypasses = bypasses;
        this.packet = packet;
        Map<String, String> facts = query("SELECT @@lower_case_table_names AS folds, current_user() AS account")
                .get(0);
        this.ignoresCase = number(facts, "FOLDS") != 0;
        this.account = Quoting.account(text(facts, "ACCOUNT"));
    }

    @Override
    protected boolean ignoresCase() {
        return ignoresCase;
    }

    @Override
    protected List<Map<String, String>> named(String schema, String name) throws SQLException {
        return super.named(schema, ignoresCase ? "_".repeat(name.codePointCount(0, name.length())) : name);
    }

    @Override
    public TableName resolve(TableName wanted) throws SQLException {
        TableName name = super.resolve(wanted);
        if (name.schema().isEmpty()) {
            throw Problem.lasting(
                            "no-database",
                            "no database is named for table " + name,
                            "End the connection's url in one, as in jdbc:mysql://host/warehouse, or give the target a schema.")
                    .exception();
        }
        return name;
    }

    @Override
    protected List<TargetColumn> columns(TableName table) throws SQLException {
        List<TargetColumn> columns = new ArrayList<>();
        for (Map<String, String> row : query(
                "SELECT * FROM information_schema.COLUMNS" + OF_TABLE + " ORDER BY ORDINAL_POSITION",
                table.schema(),
                table.name())) {
            String extra = text(row, "EXTRA");
            boolean generated = !text(row, "GENERATION_EXPRESSION").isEmpty();
            boolean nullable = text(row, "IS_NULLABLE").equals("YES");
            String collation = row.containsKey("COLLATION_NAME")
                    ? " CHARACTER SET " + text(row, "CHARACTER_SET_NAME") + " COLLATE " + text(row, "COLLATION_NAME")
                    : "";
            columns.add(new TargetColumn(
                    text(row, "COLUMN_NAME"),
                    portable(row),
                    DISPLAY_WIDTH.matcher(text(row, "COLUMN_TYPE")).replaceFirst("$1") + collation,
                    text(row, "DATA_TYPE"),
                    nullable,
                    !nullable && !generated && !row.containsKey("COLUMN_DEFAULT") && !extra.contains("auto_increment"),
                    generated ? TargetColumn.Filling.GENERATED : TargetColumn.Filling.WRITTEN));
        }
        return columns;
    }

    @Override
    public boolean madeByMillrace(TableName table) throws SQLException {
        return query("SELECT TABLE_COMMENT FROM information_schema.TABLES" + OF_TABLE, table.schema(), table.name())
                .stream()
                .anyMatch(row -> text(row, "TABLE_COMMENT").equals(MySqlStatements.MARK));
    }

    // MySQL's information_schema gives a counter as it was up to a day ago.
    @Override
    public Map<String, Long> counters(TargetTable table) throws SQLException {
        List<Map<String, String>> numbered = query(
                "SELECT COLUMN_NAME FROM information_schema.COLUMNS" + OF_TABLE + " AND EXTRA LIKE '%auto_increment%'",
                table.name().schema(),
                table.name().name());
        if (numbered.isEmpty()) {
            return Map.of();
        }
        Matcher next = COUNTER.matcher(
                Queries.query(connection, "SHOW CREATE TABLE " + sql.table(table.name()), row -> row.getString(2))
                        .get(0));
        return Map.of(text(numbered.get(0), "COLUMN_NAME"), next.find() ? Long.parseLong(next.group(1)) - 1 : 0);
    }

    // The driver's own queries take far longer.
    @Override
    protected List<Map<String, String>> references(TableName table) throws SQLException {
        return query(REFERENCES, table.schema(), table.name(), table.schema(), table.name());
    }

    @Override
    protected List<TargetTable.Trigger> triggers(TableName table) throws SQLException {
        return query(TRIGGERS, table.schema(), table.name()).stream()
                .map(row -> new TargetTable.Trigger(text(row, "TRIGGER_NAME"), true))
                .toList();
    }

    @Override
    public List<Problem> obstaclesToCreating(TableName table, List<String> columns) throws SQLException {
        List<Problem> problems = new ArrayList<>(super.obstaclesToCreating(table, columns));
        problems.addAll(smallPacket());
        if (!allows("CREATE TABLE " + sql.table(table) + " (a int)")) {
            problems.add(missingRight("create tables in database " + table.schema(), table));
        }
        return problems;
    }

    @Override
    public List<Problem> obstaclesToWriting(TargetTable table) throws SQLException {
        TableName name = table.name();
        String quoted = sql.table(name);
        String column = sql.identifier(table.columns().get(0).name());
        List<Problem> problems = new ArrayList<>(smallPacket());
        if (!allows("DELETE FROM " + quoted + " WHERE " + column + " IS NULL")
                || !allows("UPDATE " + quoted + " SET " + column + " = DEFAULT")
                || !allows("INSERT INTO " + quoted + " () VALUES ()")) {
            problems.add(missingRight("read and change table " + name, name));
        }
        for (Map<String, String> row : query(
                "SELECT ENGINE FROM information_schema.TABLES JOIN information_schema.ENGINES USING (ENGINE)" + OF_TABLE
                        + " AND (TRANSACTIONS <> 'YES' OR SAVEPOINTS <> 'YES')",
                name.schema(),
                name.name())) {
            problems.add(Problem.lasting(
                    "unfit-engine",
                    "table " + name + " uses the " + text(row, "ENGINE") + " engine, which cannot roll back\n"
                            + "After a failure, changes would be applied twice.",
                    "ALTER TABLE " + quoted + " ENGINE = InnoDB;"));
        }
        for (Map<String, String> row :
                bypasses ? query(TRIGGERS, name.schema(), name.name()) : List.<Map<String, String>>of()) {
            if (!text(row, "ACTION_STATEMENT").contains("@millrace")) {
                problems.add(Problem.lasting(
                        "target-trigger",
                        "table " + name + " has trigger " + text(row, "TRIGGER_NAME") + ", which cannot be bypassed"
                                + "\nIt could alter rows, or do again what the source's own trigger has done.",
                        "Drop it, or put its body inside IF @millrace IS NULL THEN ... END IF. If it is meant to fire,"
                                + " name @millrace anywhere in its body."));
            }
        }
        return problems;
    }

    @Override
    public String howToBypass() {
        return "Millrace turns foreign_key_checks off for a log.";
    }

    /** Preparing a statement checks the rights for it, also those from roles, and runs nothing. */
    private boolean allows(String statement) throws SQLException {
        try (Statement probe = connection.createStatement()) {
            probe.execute("PREPARE millrace_probe FROM " + Quoting.literal(statement));
            return true;
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith("08")) {
                throw e;
            }
            return !NO_RIGHT.contains(e.getErrorCode());
        }
    }

    private Problem missingRight(String action, TableName table) {
        return Problem.lasting(
                "missing-right",
                "user " + account + " may not " + action,
                "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP ON " + sql.identifier(table.schema())
                        + ".* TO " + account + ";");
    }

    private List<Problem> smallPacket() {
        return packet >= SMALLEST_PACKET
                ? List.of()
                : List.of(Problem.lasting(
                        "server-setting",
                        "the server's max_allowed_packet is " + packet
                                + " bytes, too few for the part of a large transaction",
                        "SET GLOBAL max_allowed_packet = " + 4 * SMALLEST_PACKET + ";"));
    }

    private static ColumnType portable(Map<String, String> row) {
        boolean unsigned = text(row, "COLUMN_TYPE").contains("unsigned");
        int digits = number(row, "NUMERIC_PRECISION");
        int length = number(row, "CHARACTER_MAXIMUM_LENGTH");
        int fraction = number(row, "DATETIME_PRECISION");
        return switch (text(row, "DATA_TYPE")) {
            case "tinyint", "year" -> ColumnType.of(Kind.INT16);
            case "smallint" -> ColumnType.of(unsigned ? Kind.INT32 : Kind.INT16);
            case "mediumint" -> ColumnType.of(Kind.INT32);
            case "int" -> ColumnType.of(unsigned ? Kind.INT64 : Kind.INT32);
            case "bigint" -> unsigned ? new ColumnType(Kind.DECIMAL, 20, 0) : ColumnType.of(Kind.INT64);
            case "bit" ->
                digits == Long.SIZE
                        ? new ColumnType(Kind.DECIMAL, 20, 0)
                        : ColumnType.of(digits == 1 ? Kind.BOOLEAN : Kind.INT64);
            case "decimal" -> new ColumnType(Kind.DECIMAL, digits, number(row, "NUMERIC_SCALE"));
            case "float" -> ColumnType.of(Kind.FLOAT32);
            case "double" -> ColumnType.of(Kind.FLOAT64);
            case "char", "varchar" -> new ColumnType(Kind.TEXT, length, null);
            case "tinytext", "text", "mediumtext", "longtext", "enum", "set", "inet4", "inet6" ->
                ColumnType.of(Kind.TEXT);
            case "binary", "varbinary" -> new ColumnType(Kind.BYTES, length, null);
            case "date" -> ColumnType.of(Kind.DATE);
            case "time" -> new ColumnType(Kind.TIME, fraction, null);
            case "datetime" -> new ColumnType(Kind.TIMESTAMP, fraction, null);
            case "timestamp" -> new ColumnType(Kind.TIMESTAMPTZ, fraction, null);
            case "json" -> ColumnType.of(Kind.JSON);
            case "uuid" -> ColumnType.of(Kind.UUID);
            // Large objects, geometries and vectors.
            default -> ColumnType.of(Kind.BYTES);
        };
    }
}
