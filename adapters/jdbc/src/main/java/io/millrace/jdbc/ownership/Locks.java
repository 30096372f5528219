package io.millrace.jdbc.ownership;

import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** One database's named locks, each of which lasts as long as the session that took it. Any thread may call. */
public interface Locks {
    /** A session in auto-commit mode that the server ends once it has been idle that long. Fails with a problem. */
    Connection connect(Duration silence);

    boolean tryLock(Connection session, String name) throws SQLException;

    void unlock(Connection session, String name) throws SQLException;

    /** Asks the server to end the session that holds the lock, which may take a moment. Returns whether there is one. */
    boolean endHolder(Connection session, String name) throws SQLException;

    /** @param doing completes "could not" */
    ProblemException failure(String doing, SQLException cause);
}
