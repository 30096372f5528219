package io.millrace.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jdbc.ownership.Locks;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;

/** PostgreSQL's advisory locks, which belong to one database. */
public record AdvisoryLocks(Postgres postgres) implements Locks {
    private static final String END_HOLDER = """
            SELECT pg_terminate_backend(pid) FROM pg_locks
            WHERE locktype = 'advisory' AND granted AND objsubid = 1 AND (classid::int8 << 32 | objid::int8) = ?
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
            """;

    @Override
    public Connection connect(Duration silence) {
        Connection session = postgres.connect("lease");
        try {
            Sql.execute(session, "SET idle_session_timeout = " + silence.toMillis());
            return session;
        } catch (SQLException e) {
            Postgres.abort(session);
            throw failure("prepare the session", e);
        }
    }

    @Override
    public boolean tryLock(Connection session, String name) throws SQLException {
        return Sql.query(session, "SELECT pg_try_advisory_lock(" + key(name) + ")", row -> row.getBoolean(1))
                .contains(true);
    }

    @Override
    public void unlock(Connection session, String name) throws SQLException {
        Sql.execute(session, "SELECT pg_advisory_unlock(" + key(name) + ")");
    }

    @Override
    public boolean endHolder(Connection session, String name) throws SQLException {
        return !Sql.query(session, END_HOLDER, row -> true, key(name)).isEmpty();
    }

    @Override
    public ProblemException failure(String doing, SQLException cause) {
        return postgres.failure(doing, cause);
    }

    private static long key(String name) {
        return UUID.nameUUIDFromBytes(("millrace " + name).getBytes(UTF_8)).getMostSignificantBits() >>> 1;
    }
}
