package io.millrace.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.ownership.Locks;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.regex.Pattern;

/** The locks of {@code GET_LOCK}. They belong to the whole server, so a name takes in the URL's database. */
public record UserLocks(MySql server) implements Locks {
    private static final int NO_SUCH_SESSION = 1094;
    private static final Pattern SERVER = Pattern.compile(".*//[^/]*/?");

    @Override
    public Connection connect(Duration silence) {
        Connection session = server.connect();
        try {
            try {
                Queries.execute(session, "SET wait_timeout = " + silence.toSeconds());
                return session;
            } catch (SQLException e) {
                session.close();
                throw e;
            }
        } catch (SQLException e) {
            throw failure("prepare the session", e);
        }
    }

    @Override
    public boolean tryLock(Connection session, String name) throws SQLException {
        return number(session, "GET_LOCK(?, 0)", name) == 1;
    }

    @Override
    public void unlock(Connection session, String name) throws SQLException {
        number(session, "RELEASE_LOCK(?)", name);
    }

    @Override
    public boolean endHolder(Connection session, String name) throws SQLException {
        long holder = number(session, "IS_USED_LOCK(?)", name);
        try {
            if (holder != 0) {
                Queries.execute(session, "KILL CONNECTION " + holder);
            }
        } catch (SQLException e) {
            if (e.getErrorCode() != NO_SUCH_SESSION) {
                throw e;
            }
        }
        return holder != 0;
    }

    @Override
    public ProblemException failure(String doing, SQLException cause) {
        return server.failure(doing, cause);
    }

    private long number(Connection session, String function, String name) throws SQLException {
        String database = SERVER.matcher(server.connection().describe()).replaceFirst("");
        String key = "millrace " + UUID.nameUUIDFromBytes((database + "\n" + name).getBytes(UTF_8));
        return Queries.query(session, "SELECT " + function, row -> row.getLong(1), key)
                .get(0);
    }
}
