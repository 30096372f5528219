package io.millrace.postgresql.apply;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.jdbc.ownership.Locks;
import io.millrace.postgresql.AdvisoryLocks;
import io.millrace.postgresql.Postgres;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;

/** PostgreSQL 14 and later. */
public final class PostgresDialect implements Dialect {
    private final Duration patience;

    public PostgresDialect() {
        this(Duration.ofSeconds(20));
    }

    /** {@code patience} is how long a statement waits for a lock, and how often a slow one is looked into. */
    PostgresDialect(Duration patience) {
        this.patience = patience;
    }

    @Override
    public String urlPrefix() {
        return "jdbc:postgresql:";
    }

    @Override
    public Session connect(DatabaseConnection connection, boolean mayBypass) {
        Postgres postgres = new Postgres(connection);
        Properties properties = new Properties();
        properties.setProperty("prepareThreshold", "1");
        // Else each new table has every statement planned again. Values are read as text, so no result changes its
        // type.
        properties.setProperty("flushCacheOnDdl", "false");
        Connection session = postgres.connect("apply", properties);
        try {
            return Watchdog.briefly(session, () -> new PostgresSession(postgres, session, mayBypass, patience));
        } catch (ProblemException e) {
            Postgres.abort(session);
            throw e;
        } catch (SQLException e) {
            Postgres.abort(session);
            throw postgres.failure("prepare the session", e);
        }
    }

    @Override
    public boolean appliesAhead() {
        return true;
    }

    @Override
    public Optional<Locks> locks(DatabaseConnection connection) {
        return Optional.of(new AdvisoryLocks(new Postgres(connection)));
    }
}
