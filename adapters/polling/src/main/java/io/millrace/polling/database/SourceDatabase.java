package io.millrace.polling.database;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection to the source, always inside a transaction that its user ends. One thread calls it. */
public final class SourceDatabase implements AutoCloseable {
    // The dialect tunes the planner for single-row writes.
    private static final String POSTGRESQL_SETTINGS =
            "RESET enable_seqscan; RESET enable_bitmapscan; SET plan_cache_mode = force_custom_plan;"
                    + " SET idle_in_transaction_session_timeout = 0";
    private static final int SQL_SERVER_SNAPSHOT = 4096;

    private final Session session;
    private final Vendor vendor;
    private final boolean snapshots;
    private Session.@Nullable Watch watch;

    /** Makes something of a result's current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private SourceDatabase(Session session, Vendor vendor) throws SQLException {
        this.session = session;
        this.vendor = vendor;
        int isolation = switch (vendor) {
            case POSTGRESQL, MYSQL -> Connection.TRANSACTION_REPEATABLE_READ;
            case SQL_SERVER -> allowsSnapshots() ? SQL_SERVER_SNAPSHOT : Connection.TRANSACTION_NONE;
            default -> Connection.TRANSACTION_NONE;
        };
        if (vendor == Vendor.POSTGRESQL) {
            execute(POSTGRESQL_SETTINGS);
        }
        commit();
        if (isolation != Connection.TRANSACTION_NONE) {
            session.connection().setTransactionIsolation(isolation);
        }
        this.snapshots = isolation != Connection.TRANSACTION_NONE || vendor == Vendor.SQLITE || vendor == Vendor.ORACLE;
    }

    public static SourceDatabase connect(Dialect dialect, DatabaseConnection connection) {
        Session session = dialect.visit(connection, false);
        try (Session.Watch unused = session.watch()) {
            return new SourceDatabase(session, Vendor.of(connection));
        } catch (SQLException e) {
            session.close();
            throw session.failure("prepare the session", e);
        }
    }

    public Session session() {
        return session;
    }

    /** See {@link Session#watch}. */
    public Session.Watch watch() {
        watch = session.watch();
        return this::unwatch;
    }

    /** Suspends the watch during long work of Millrace's own, which the server could not tell from a dead connection. */
    public Session.Watch workAlone() {
        boolean watched = watch != null;
        unwatch();
        return () -> watch = watched ? session.watch() : null;
    }

    public Vendor vendor() {
        return vendor;
    }

    /** Whether all queries between {@link #beginSnapshot} and {@link #commit} see the same moment. */
    public boolean hasSnapshots() {
        return snapshots;
    }

    public void beginSnapshot() throws SQLException {
        commit();
        if (vendor == Vendor.ORACLE) {
            execute("SET TRANSACTION READ ONLY");
        }
    }

    public void commit() throws SQLException {
        session.connection().commit();
    }

    public void rollback() throws SQLException {
        session.connection().rollback();
    }

    public String quote(String identifier) {
        return session.statements().identifier(identifier);
    }

    public String quote(TableName table) {
        return session.statements().table(table);
    }

    /** The connection's user, as GRANT names it. */
    public String user() throws SQLException {
        if (vendor != Vendor.MYSQL) {
            return quote(String.valueOf(session.connection().getMetaData().getUserName()));
        }
        String account = strings("SELECT CURRENT_USER()").get(0);
        int at = account.lastIndexOf('@');
        return quote(account.substring(0, at)) + "@" + quote(account.substring(at + 1));
    }

    public List<TableName> tables() throws SQLException {
        return session.reader().tables();
    }

    /** Empty if there is no such table. */
    public Optional<SourceTable> describe(TableName name) throws SQLException {
        TargetTable stored = session.catalog().describe(name).orElse(null);
        return stored == null
                ? Optional.empty()
                : Optional.of(new SourceTable(Columns.layout(session.reader().shape(stored), stored), null, true));
    }

    /** Fails in passing if the table no longer has this shape, so that the source is opened again and follows it. */
    public void requireUnaltered(SourceTable table) throws SQLException {
        if (describe(table.name())
                .filter(now -> now.columnsMark().equals(table.columnsMark()))
                .isEmpty()) {
            throw altered(table.name()).exception();
        }
    }

    public static Problem altered(TableName table) {
        return Problem.passing(
                "table-altered",
                "table " + table + " was altered while it was being read",
                "Nothing: Millrace reads its new shape and goes on.");
    }

    public void execute(String sql) throws SQLException {
        session.execute(sql);
    }

    public void update(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.executeUpdate();
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        }
    }

    /** The first column of each row, none of them NULL. */
    public List<String> strings(String sql, Object... parameters) throws SQLException {
        return query(sql, row -> row.getString(1), parameters);
    }

    /** A query whose result is fetched bit by bit. */
    public PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = session.reader().stream(sql);
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
        return statement;
    }

    /** Tries something, and takes it back. Returns what the database has against it; a passing failure is thrown. */
    public Optional<SQLException> refusal(Session.Work work) throws SQLException {
        try {
            work.run();
            return Optional.empty();
        } catch (SQLException e) {
            if (!session.failure("check", e).lasting()) {
                throw e;
            }
            return Optional.of(e);
        } finally {
            rollback();
        }
    }

    @Override
    public void close() {
        session.close();
    }

    private void unwatch() {
        if (watch != null) {
            watch.close();
            watch = null;
        }
    }

    private boolean allowsSnapshots() throws SQLException {
        return strings("SELECT snapshot_isolation_state FROM sys.databases WHERE name = DB_NAME()")
                .contains("1");
    }
}
