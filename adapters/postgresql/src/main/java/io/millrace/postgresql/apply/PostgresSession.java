package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.Equalizer;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Rejection;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.jdbc.dialect.Writer;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.PostgresBackend;
import io.millrace.postgresql.Sql;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A session that bypasses foreign keys and triggers if its source and its user both allow that. */
final class PostgresSession implements Session {
    // Statements are planned once, often on an empty table, so the planner may not choose by size.
    // The user's search path is for triggers, and for the operators of types from extensions.
    // A process that froze inside a transaction must not keep the bookmark's lock for ever.
    private static final String SETTINGS = """
            SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
            SET plan_cache_mode = force_generic_plan; SET max_parallel_workers_per_gather = 0;
            SET work_mem = '32MB'; RESET search_path; SET idle_in_transaction_session_timeout = '2min';
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
            """;
    private static final String NO_RIGHT = "42501";
    private static final long BOOKKEEPING_LOCK = 0x6d696c6c72616365L;

    private final Postgres postgres;
    private final Connection connection;
    private final boolean bypasses;
    private final PostgresStatements statements = new PostgresStatements();
    private final PostgresCatalog catalog;
    private final PostgresWriter writer;
    private final Watchdog watchdog;

    PostgresSession(Postgres postgres, Connection connection, boolean mayBypass, Duration patience)
            throws SQLException {
        this.postgres = postgres;
        this.connection = connection;
        Sql.execute(connection, SETTINGS + "; SET lock_timeout = " + patience.toMillis());
        this.bypasses = chooseRole(connection, mayBypass);
        this.catalog = new PostgresCatalog(connection, bypasses);
        this.writer = new PostgresWriter(connection);
        PostgresBackend backend = PostgresBackend.of(postgres, connection);
        connection.setAutoCommit(false);
        this.watchdog = Watchdog.start(backend, patience);
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Statements statements() {
        return statements;
    }

    @Override
    public Reader reader() {
        return new PostgresReader(connection, statements);
    }

    @Override
    public Writer writer() {
        return writer;
    }

    @Override
    public Equalizer equalizer() {
        return new PostgresEqualizer(this);
    }

    @Override
    public void execute(String sql) throws SQLException {
        Sql.execute(connection, sql);
    }

    @Override
    public Optional<String> messageQuery() {
        return Optional.of("SELECT pg_logical_emit_message(true, ?::text, convert_to(?::text, 'UTF8'))");
    }

    @Override
    public void lockBookkeeping() throws SQLException {
        execute("SELECT pg_advisory_xact_lock(" + BOOKKEEPING_LOCK + ")");
    }

    @Override
    public void truncate(List<TargetTable> tables) throws SQLException {
        List<String> names = tables.stream().map(statements::rowsOf).toList();
        // TRUNCATE needs a right of its own, and refuses a table that any other refers to.
        if (attempt(() -> execute("TRUNCATE " + String.join(", ", names))).isPresent()) {
            Chain deletes = new Chain();
            names.forEach(name -> deletes.add("DELETE FROM " + name));
            execute(deletes.sql());
        }
    }

    @Override
    public void replaceKey(TargetTable table, List<String> key) throws SQLException {
        String name = Sql.table(table.name());
        for (String constraint : Sql.query(
                connection,
                "SELECT conname FROM pg_constraint WHERE conrelid = ?::regclass AND contype = 'p'",
                row -> row.getString(1),
                name)) {
            execute("ALTER TABLE " + name + " DROP CONSTRAINT " + Sql.identifier(constraint));
        }
        if (!key.isEmpty()) {
            execute("ALTER TABLE " + name + " ADD PRIMARY KEY (" + Sql.identifiers(key) + ")");
        }
    }

    @Override
    public Watch watch() {
        return watchdog.watch();
    }

    @Override
    public void deferConstraints() throws SQLException {
        if (!bypasses) {
            execute("SET CONSTRAINTS ALL DEFERRED");
        }
    }

    @Override
    public void settleConstraints() throws SQLException {
        execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED");
    }

    @Override
    public List<String> advanceSequences(TargetTable table, Map<String, Long> given) throws SQLException {
        return Sequences.advance(connection, table, given);
    }

    @Override
    public Optional<Rejection> rejection(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        ServerErrorMessage said = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        if (said == null) {
            return Optional.empty();
        }
        Rejection.Cause cause = switch (state) {
            case "23505", "23P01" -> Rejection.Cause.DUPLICATE;
            case "23503", "23001" -> Rejection.Cause.FOREIGN_KEY;
            default -> {
                if (state.startsWith("22") || said.getDatatype() != null) {
                    yield Rejection.Cause.VALUE;
                }
                // Constraints, a trigger's errors, a row too large for an index, a row that a trigger has changed.
                yield Stream.of("23", "P0", "54", "27").anyMatch(state::startsWith) ? Rejection.Cause.RULE : null;
            }
        };
        return Optional.ofNullable(cause).map(found -> new Rejection(found, String.valueOf(said.getMessage())));
    }

    @Override
    public ProblemException failure(String doing, SQLException cause) {
        String failed = postgres.connection().describe() + ": could not " + doing;
        Optional<Problem> silence = watchdog.verdict(doing);
        if (silence.isPresent()) {
            return silence.get().exception(cause);
        }
        if (Sql.LOCK_NOT_AVAILABLE.equals(cause.getSQLState())) {
            return Problem.passing(
                            "target-locked",
                            failed + ": another transaction holds a lock that is needed",
                            "End that transaction. This names it: SELECT pid, usename, query FROM pg_stat_activity WHERE pid IN"
                                    + " (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity);")
                    .exception(cause);
        }
        return postgres.failure(doing, cause);
    }

    @Override
    public void close() {
        watchdog.close();
        try {
            connection.close();
        } catch (SQLException e) {
            Postgres.abort(connection);
        }
    }

    /** Returns whether foreign keys and triggers are bypassed. */
    private static boolean chooseRole(Connection connection, boolean mayBypass) throws SQLException {
        try {
            Sql.execute(connection, "SET session_replication_role = " + (mayBypass ? "replica" : "origin"));
            return mayBypass;
        } catch (SQLException e) {
            if (!NO_RIGHT.equals(e.getSQLState())) {
                throw e;
            }
            // Before version 15, a superuser can only give it as a default for the role.
            boolean bypasses = Sql.query(connection, "SHOW session_replication_role", row -> row.getString(1))
                    .contains("replica");
            if (bypasses && !mayBypass) {
                throw Problem.lasting(
                                "constraints-bypassed",
                                "the target's user always bypasses foreign keys and triggers, and this source's rows have been through none",
                                "Give this target a user for whom session_replication_role is not set to replica.")
                        .exception(e);
            }
            return bypasses;
        }
    }
}
