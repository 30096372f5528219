package io.millrace.postgresql.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.UserType;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.TypeDefinition;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads schemas and rights from PostgreSQL's catalog. */
final class PostgresCatalog implements Catalog {
    private static final int LONGEST_NAME = 63;
    private static final String OWN_SCHEMA = "millrace";
    private static final String TABLE_RIGHTS = """
            SELECT has_schema_privilege(relnamespace, 'USAGE'), row_security_active(c.oid),
                   array_to_string(ARRAY(SELECT r FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) r
                                         WHERE NOT has_table_privilege(c.oid, r)), ', ')
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = ? AND relname = ?
            """;

    private final Connection connection;
    private final TableDescriptions descriptions;
    private final String user;
    private final String database;
    private final int version;
    private final String defaultSchema;

    PostgresCatalog(Connection connection, boolean bypasses) throws SQLException {
        this.connection = connection;
        this.descriptions = new TableDescriptions(connection, bypasses);
        List<String> facts = Sql.query(
                connection,
                "SELECT unnest(ARRAY[current_user, current_database(), coalesce(current_schema(), 'public')])",
                row -> row.getString(1));
        this.user = Sql.identifier(facts.get(0));
        this.database = Sql.identifier(facts.get(1));
        this.defaultSchema = facts.get(2);
        this.version = connection.getMetaData().getDatabaseMajorVersion();
    }

    @Override
    public TableName resolve(TableName wanted) {
        return wanted.schema().isEmpty() ? new TableName(defaultSchema, wanted.name()) : wanted;
    }

    @Override
    public Optional<TargetTable> describe(TableName table) throws SQLException {
        return descriptions.read(table);
    }

    @Override
    public List<String> schemasHolding(String table) throws SQLException {
        return Sql.query(connection, """
                SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                WHERE relname = ? AND relkind = 'r'
                  AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') ORDER BY 1
                """, row -> row.getString(1), table);
    }

    @Override
    public Map<String, Long> counters(TargetTable table) throws SQLException {
        return Sequences.counters(connection, table);
    }

    @Override
    public String homeSchema() throws SQLException {
        boolean usable = mayCreateIn(defaultSchema).orElse(false)
                || schemasHolding("millrace_bookmark").contains(defaultSchema);
        return usable || !(mayCreateIn(OWN_SCHEMA).orElse(false) || mayCreateSchemas()) ? defaultSchema : OWN_SCHEMA;
    }

    @Override
    public List<String> missingSchema(String schema) throws SQLException {
        return mayCreateIn(schema).isPresent()
                ? List.of()
                : List.of("CREATE SCHEMA IF NOT EXISTS " + Sql.identifier(schema));
    }

    @Override
    public List<String> missingTypes(Table source, boolean onlyExtend) throws SQLException {
        Set<String> statements = new LinkedHashSet<>();
        for (UserType type : source.userTypes()) {
            TypeDefinition.missing(connection, type).stream()
                    .filter(statement -> !onlyExtend || statement.startsWith("ALTER"))
                    .forEach(statements::add);
        }
        return List.copyOf(statements);
    }

    @Override
    public List<Problem> obstaclesToCreating(TableName table, List<String> columns) throws SQLException {
        List<Problem> problems = new ArrayList<>();
        Stream.concat(Stream.of(table.schema(), table.name()), columns.stream())
                .filter(name -> name.getBytes(UTF_8).length > LONGEST_NAME)
                .forEach(name -> problems.add(Problem.lasting(
                        "name-too-long",
                        "table " + table + ": PostgreSQL would cut the name " + name + " to 63 bytes",
                        "Give it a shorter name.")));
        problems.addAll(obstaclesToCreatingIn(table.schema()));
        return problems;
    }

    @Override
    public List<Problem> obstaclesToTypes(Table source) throws SQLException {
        List<Problem> problems = new ArrayList<>();
        for (UserType type : Postgres.DIALECT.equals(source.dialect()) ? source.userTypes() : List.<UserType>of()) {
            if (TypeDefinition.missing(connection, type).stream().anyMatch(sql -> sql.startsWith("CREATE"))) {
                problems.addAll(obstaclesToCreatingIn(TypeDefinition.of(type).schema()));
            }
        }
        return problems;
    }

    @Override
    public List<Problem> obstaclesToWriting(TargetTable table) throws SQLException {
        TableName name = table.name();
        return Sql.query(connection, TABLE_RIGHTS, row -> obstacles(name, row), name.schema(), name.name())
                .get(0);
    }

    @Override
    public String howToBypass() {
        return "To bypass foreign keys and triggers, have a superuser run: "
                + (version >= 15
                        ? "GRANT SET ON PARAMETER session_replication_role TO " + user + ";"
                        : "ALTER ROLE " + user + " SET session_replication_role = replica;");
    }

    private List<Problem> obstacles(TableName table, ResultSet rights) throws SQLException {
        List<Problem> problems = new ArrayList<>();
        if (!rights.getBoolean(1)) {
            problems.add(
                    missingRight("use schema " + table.schema(), "USAGE ON SCHEMA " + Sql.identifier(table.schema())));
        }
        if (rights.getBoolean(2)) {
            problems.add(Problem.lasting(
                    "missing-right",
                    "row-level security on table " + table + " applies to user " + user,
                    "ALTER ROLE " + user + " BYPASSRLS;"));
        }
        String lacking = rights.getString(3);
        if (!lacking.isEmpty()) {
            problems.add(missingRight(lacking + " on table " + table, lacking + " ON " + Sql.table(table)));
        }
        return problems;
    }

    private List<Problem> obstaclesToCreatingIn(String schema) throws SQLException {
        Optional<Boolean> allowed = mayCreateIn(schema);
        if (allowed.isEmpty() && !mayCreateSchemas()) {
            return List.of(missingRight("create schema " + schema, "CREATE ON DATABASE " + database));
        }
        return allowed.orElse(true)
                ? List.of()
                : List.of(missingRight(
                        "create in schema " + schema, "USAGE, CREATE ON SCHEMA " + Sql.identifier(schema)));
    }

    private Problem missingRight(String action, String right) {
        return Problem.lasting(
                "missing-right", "user " + user + " may not " + action, "GRANT " + right + " TO " + user + ";");
    }

    /** Empty if there is no such schema. */
    private Optional<Boolean> mayCreateIn(String schema) throws SQLException {
        return Sql.query(
                        connection,
                        "SELECT has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE')"
                                + " FROM pg_namespace WHERE nspname = ?",
                        row -> row.getBoolean(1),
                        schema)
                .stream()
                .findFirst();
    }

    private boolean mayCreateSchemas() throws SQLException {
        return Sql.query(
                        connection,
                        "SELECT has_database_privilege(current_database(), 'CREATE')",
                        row -> row.getBoolean(1))
                .get(0);
    }
}
