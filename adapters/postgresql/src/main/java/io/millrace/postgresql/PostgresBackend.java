package io.millrace.postgresql;

import io.millrace.jdbc.dialect.Watchdog;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** A session's process on the server. */
public record PostgresBackend(Postgres postgres, Connection session, String identity) implements Watchdog.Backend {
    // With its start, since another server, or the same after a restart, may give the pid to someone else.
    private static final String IDENTITY = "concat(pid, ' ', backend_start)";
    private static final String OURS = " FROM pg_stat_activity WHERE " + IDENTITY + " = ?";
    // Each side waits for the other. Inside a COPY, a slow network looks the same for a while.
    private static final String WAITS_FOR_US =
            "SELECT wait_event_type = 'Client' AND state_change < now() - ? * interval '1 ms'"
                    + " * CASE state WHEN 'active' THEN 15 ELSE 3 END" + OURS;

    public static PostgresBackend of(Postgres postgres, Connection session) throws SQLException {
        String query = "SELECT " + IDENTITY + " FROM pg_stat_activity WHERE pid = pg_backend_pid()";
        return new PostgresBackend(
                postgres,
                session,
                Sql.query(session, query, row -> row.getString(1)).get(0));
    }

    @Override
    public String describe() {
        return postgres.connection().describe();
    }

    @Override
    public Connection connect() {
        return postgres.connect("watchdog");
    }

    @Override
    public boolean isAtWork(Connection other, Duration patience) throws SQLException {
        return Sql.query(other, WAITS_FOR_US, row -> row.getBoolean(1), patience.toMillis(), identity)
                .contains(false);
    }

    @Override
    public void terminate(Connection other) throws SQLException {
        Sql.query(other, "SELECT pg_terminate_backend(pid)" + OURS, row -> true, identity);
    }

    @Override
    public void hangUp() {
        Postgres.abort(session);
    }
}
