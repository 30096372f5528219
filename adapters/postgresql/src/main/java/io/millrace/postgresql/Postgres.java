package io.millrace.postgresql;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Secret;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** One PostgreSQL database, and the sessions that Millrace opens on it. Any thread may call. */
public record Postgres(DatabaseConnection connection) {
    /** The {@link Table#dialect} of PostgreSQL's tables. */
    public static final String DIALECT = "postgresql";

    public static final String URL_PREFIX = "jdbc:postgresql:";

    private static final int LOGIN_SECONDS = 20;

    // Under lc_monetary C a money value's text stands for the same stored integer on every server.
    private static final String SETTINGS = """
            SET DateStyle = 'ISO, YMD'; SET IntervalStyle = iso_8601; SET TimeZone = 'UTC';
            SET extra_float_digits = 3; SET bytea_output = hex; SET lc_monetary = 'C';
            SET xmloption = content; SET array_nulls = on; SET standard_conforming_strings = on;
            SET quote_all_identifiers = off; SET search_path = pg_catalog; SET row_security = off;
            SET default_transaction_isolation = 'read committed';
            SET statement_timeout = 0; SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0;
            SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4;
            SELECT set_config(name, '0', false) FROM pg_settings
            WHERE name IN ('idle_session_timeout', 'transaction_timeout')
            """;

    public static boolean accepts(String url) {
        return url.startsWith(URL_PREFIX);
    }

    /**
     * A session in auto-commit mode whose text forms depend on no setting of the server, the role or the JVM. Its
     * search path holds only {@code pg_catalog}, and row-level security raises an error rather than hide rows.
     *
     * @param purpose follows "millrace" in {@code pg_stat_activity.application_name}
     */
    public Connection connect(String purpose) {
        return connect(purpose, new Properties());
    }

    /** As {@link #connect(String)}, with more properties for the driver. */
    public Connection connect(String purpose, Properties extra) {
        Properties properties = new Properties();
        PGProperty.APPLICATION_NAME.set(properties, "millrace " + purpose);
        PGProperty.ASSUME_MIN_SERVER_VERSION.set(properties, "10");
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        PGProperty.LOGIN_TIMEOUT.set(properties, LOGIN_SECONDS);
        PGProperty.USER.set(properties, connection.user());
        Secret password = connection.password();
        PGProperty.PASSWORD.set(properties, password == null ? null : password.reveal());
        properties.putAll(extra);
        try {
            Connection session = requireNonNull(new Driver().connect(checkedUrl(), properties));
            return Watchdog.briefly(session, () -> prepared(session));
        } catch (SQLException e) {
            throw failure("connect", e);
        }
    }

    /** A session that takes replication commands. */
    public Connection connectForReplication(String purpose, Properties extra) {
        Properties properties = new Properties();
        PGProperty.REPLICATION.set(properties, "database");
        PGProperty.PREFER_QUERY_MODE.set(properties, "simple");
        properties.putAll(extra);
        return connect(purpose, properties);
    }

    /**
     * The problem behind a driver's exception.
     *
     * @param doing completes "could not", as in "read table public.orders"
     */
    public ProblemException failure(String doing, SQLException cause) {
        return Failures.problem(connection, doing, cause).exception(cause);
    }

    /** Ends a session at once, from any thread, also one that is waiting for the server. */
    public static void abort(@Nullable Connection session) {
        try {
            if (session != null) {
                session.abort(Runnable::run);
            }
        } catch (SQLException e) {
            // Nothing more can be done for a session that is being given up.
        }
    }

    // The driver logs a URL that it cannot parse, password included, so it first sees the part without secrets.
    private String checkedUrl() {
        String url = connection.url();
        if (!url.startsWith(connection.describe())
                || Driver.parseURL(connection.describe(), null) == null
                || Driver.parseURL(url, null) == null) {
            throw Problem.lasting(
                            "bad-url",
                            connection.describe() + ": PostgreSQL's driver cannot read this URL",
                            "Write jdbc:postgresql://HOST:PORT/DATABASE, and give the login as user and password.")
                    .exception();
        }
        return url;
    }

    // The driver sends the JVM's time zone when it logs in, so these cannot go as start-up options.
    private static Connection prepared(Connection session) throws SQLException {
        try (Statement statement = session.createStatement()) {
            statement.execute(SETTINGS);
            return session;
        } catch (SQLException e) {
            abort(session);
            throw e;
        }
    }
}
