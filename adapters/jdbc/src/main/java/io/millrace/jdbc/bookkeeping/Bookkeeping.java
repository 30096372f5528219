package io.millrace.jdbc.bookkeeping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds, makes and removes one target's share of the bookkeeping tables. */
public final class Bookkeeping {
    static final String BOOKMARK = "millrace_bookmark";
    static final String SEGMENT = "millrace_segment";
    static final String TABLE = "millrace_table";
    static final String OURS = " WHERE pipeline = ? AND target = ?";

    private static final ColumnType NAME = new ColumnType(Kind.TEXT, 200, null);
    private static final ColumnType TEXT = ColumnType.of(Kind.TEXT);
    private static final ColumnType NUMBER = ColumnType.of(Kind.INT64);
    private static final List<Table> TABLES = List.of(
            table(BOOKMARK, 0, Column.of("version", NUMBER), Column.of("bookmark", TEXT)),
            table(SEGMENT, 1, Column.of("ordinal", NUMBER), Column.of("body", Kind.BYTES)),
            table(TABLE, 1, Column.of("pairing", TEXT), Column.of("state", TEXT)));

    private final Session session;
    private final TargetRole role;
    private final String schema;

    private Bookkeeping(Session session, TargetRole role, String schema) {
        this.session = session;
        this.role = role;
        this.schema = schema;
    }

    /** Looks in every schema first, so that an edit of the config cannot lose the bookmark. Changes nothing. */
    public static Bookkeeping find(Session session, TargetRole role, @Nullable String configuredSchema)
            throws SQLException {
        for (String schema : session.catalog().formerHomes(BOOKMARK)) {
            Bookkeeping candidate = new Bookkeeping(session, role, schema);
            if (candidate.hasBookmarkRow()) {
                return candidate;
            }
        }
        String schema = configuredSchema == null ? session.catalog().homeSchema() : configuredSchema;
        return new Bookkeeping(
                session,
                role,
                session.catalog().resolve(new TableName(schema, BOOKMARK)).schema());
    }

    /** The same tables, through another connection. */
    public Bookkeeping through(Session other) {
        return new Bookkeeping(other, role, schema);
    }

    public String schema() {
        return schema;
    }

    public boolean hasBookmarkRow() throws SQLException {
        if (!exists(BOOKMARK)) {
            return false;
        }
        try (PreparedStatement query = prepare("SELECT 1 FROM " + sql(BOOKMARK) + OURS);
                ResultSet rows = query.executeQuery()) {
            return rows.next();
        }
    }

    /** The statements that make what is missing. */
    public List<String> plan() throws SQLException {
        Statements statements = session.statements();
        List<String> plan = new ArrayList<>(session.catalog().missingSchema(schema));
        for (Table table : TABLES) {
            String name = table.name().name();
            if (!exists(name)) {
                plan.add(statements.createTable(name(name), table));
                plan.addAll(name.equals(SEGMENT) ? statements.storeUncompressed(name(name), "body") : List.of());
            }
        }
        return plan;
    }

    public List<Problem> check() throws SQLException {
        List<Problem> problems = new ArrayList<>();
        for (Table table : TABLES) {
            problems.addAll(
                    session.catalog().obstaclesToKeeping(name(table.name().name())));
        }
        return problems;
    }

    /** Makes what is missing, and commits. */
    public void create() throws SQLException {
        if (!plan().isEmpty()) {
            ProblemException.throwIfAny(check().stream().distinct().toList());
            session.lockBookkeeping();
            for (String statement : plan()) {
                session.execute(statement);
            }
        }
        session.connection().commit();
    }

    /** Removes this target's rows, and each table that no other target uses. Returns a line for each. */
    public List<String> remove() throws SQLException {
        List<String> lines = new ArrayList<>();
        session.lockBookkeeping();
        for (HeldTable held : HeldTables.read(this).all()) {
            for (TableName table : dropWorkingTables(held)) {
                lines.add("table " + table);
            }
        }
        for (String table : List.of(SEGMENT, TABLE, BOOKMARK)) {
            if (exists(table) && clear(table) > 0) {
                lines.add("rows of " + name(table));
            }
        }
        if (exists(BOOKMARK) && isEmpty(BOOKMARK)) {
            for (String table : List.of(SEGMENT, TABLE, BOOKMARK)) {
                session.dropTable(name(table));
                lines.add("table " + name(table));
            }
        }
        return lines;
    }

    /** The table into which a held table is loaded while it stays in use. */
    public TableName copyOf(String heldTable) {
        return tableFor("load", heldTable);
    }

    /** A table of Millrace's own that serves a held table. */
    public TableName tableFor(String purpose, String heldTable) {
        String owner = role.pipeline() + "\n" + role.target() + "\n" + heldTable;
        return name("millrace_" + purpose + "_"
                + UUID.nameUUIDFromBytes(owner.getBytes(UTF_8)).toString().replace("-", ""));
    }

    /** Drops whatever of a held table is no delivered data. */
    List<TableName> dropWorkingTables(HeldTable held) throws SQLException {
        List<TableName> tables = new ArrayList<>();
        if (held.load().hasCopy()) {
            tables.add(copyOf(held.id()));
        }
        if (held.form().working()) {
            tables.add(held.targetName());
        }
        for (TableName table : tables) {
            session.dropTable(table);
        }
        return tables;
    }

    boolean exists(String table) throws SQLException {
        return session.catalog().schemasHolding(table).contains(schema);
    }

    Connection connection() {
        return session.connection();
    }

    String sql(String table) {
        return session.statements().table(name(table));
    }

    /** A statement whose first two parameters are set to the pipeline and the target. */
    PreparedStatement prepare(String sql) throws SQLException {
        return prepare(sql, 1);
    }

    /** A statement that has the pipeline and the target as parameters from {@code first} on. */
    PreparedStatement prepare(String sql, int first) throws SQLException {
        PreparedStatement statement = session.connection().prepareStatement(sql);
        statement.setString(first, role.pipeline());
        statement.setString(first + 1, role.target());
        return statement;
    }

    int clear(String table) throws SQLException {
        try (PreparedStatement delete = prepare("DELETE FROM " + sql(table) + OURS)) {
            return delete.executeUpdate();
        }
    }

    private boolean isEmpty(String table) throws SQLException {
        try (Statement query = session.connection().createStatement();
                ResultSet count = query.executeQuery("SELECT count(*) FROM " + sql(table))) {
            return count.next() && count.getLong(1) == 0;
        }
    }

    private TableName name(String table) {
        return new TableName(schema, table);
    }

    private static Table table(String name, int moreKeyColumns, Column... more) {
        List<Column> columns = new ArrayList<>(List.of(Column.of("pipeline", NAME), Column.of("target", NAME)));
        columns.addAll(List.of(more));
        List<String> key =
                columns.stream().limit(2L + moreKeyColumns).map(Column::name).toList();
        return new Table(new TableName("", name), columns, key);
    }
}
