package io.millrace.mysql;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Secret;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

/** One MySQL or MariaDB server, and the sessions that Millrace opens on it. Any thread may call. */
public record MySql(DatabaseConnection connection) {
    /** The {@link Table#dialect} of both servers' tables. */
    public static final String DIALECT = "mysql";

    public static final List<String> URL_PREFIXES = List.of("jdbc:mysql:", "jdbc:mariadb:");

    private static final String LOGIN_MILLISECONDS = "20000";
    private static final Pattern CHOOSES_TLS = Pattern.compile("[?&](sslMode|useSsl)=", Pattern.CASE_INSENSITIVE);
    private static final Pattern PREFERS_TLS = Pattern.compile("(?<=[?&])sslMode=PREFERRED", Pattern.CASE_INSENSITIVE);

    private static final String SETTINGS = """
            SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION',
                wait_timeout = 2147483, net_write_timeout = 3600, sql_select_limit = DEFAULT, sql_big_selects = 1,
                sql_safe_updates = 0, sql_quote_show_create = 1, autocommit = 1
            """;

    public static boolean accepts(String url) {
        return URL_PREFIXES.stream().anyMatch(url::startsWith);
    }

    /** A session in auto-commit mode, in UTC and utf8mb4, with a strict {@code sql_mode} that allows zero dates. */
    public Connection connect() {
        return connect(new Properties());
    }

    /** As {@link #connect()}, with more properties for the driver. Those in the URL win. */
    public Connection connect(Properties extra) {
        Properties properties = new Properties();
        properties.setProperty("connectTimeout", LOGIN_MILLISECONDS);
        properties.setProperty("tcpKeepIdle", "20");
        properties.setProperty("tcpKeepInterval", "5");
        properties.setProperty("tcpKeepCount", "4");
        properties.setProperty("allowLocalInfile", "false");
        properties.setProperty("tinyInt1isBit", "false");
        properties.setProperty("yearIsDateType", "false");
        Secret password = connection.password();
        if (connection.user() != null) {
            properties.setProperty("user", connection.user());
        }
        if (password != null) {
            properties.setProperty("password", password.reveal());
        }
        properties.putAll(extra);
        Connection session;
        try {
            session = logIn(properties);
        } catch (SQLException e) {
            throw Failures.ofLogin(connection, e).exception(e);
        }
        try {
            return Watchdog.briefly(session, () -> prepared(session));
        } catch (SQLException e) {
            throw failure("connect", e);
        }
    }

    /** Whether the session's server is MariaDB, whatever the URL says. */
    public static boolean isMariaDb(Connection session) throws SQLException {
        return session.unwrap(org.mariadb.jdbc.Connection.class)
                .getContext()
                .getVersion()
                .isMariaDBServer();
    }

    /**
     * The problem behind a driver's exception.
     *
     * @param doing completes "could not", as in "read table shop.orders"
     */
    public ProblemException failure(String doing, SQLException cause) {
        return Failures.problem(connection, doing, cause).exception(cause);
    }

    // With no choice in the URL, TLS is used where the server has it, as MySQL's own clients do.
    private Connection logIn(Properties properties) throws SQLException {
        String url = PREFERS_TLS.matcher(connection.url()).replaceAll("").replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        if (CHOOSES_TLS.matcher(url).find()) {
            return Driver.connect(configuration(url, properties));
        }
        try {
            properties.setProperty("sslMode", "trust");
            return Driver.connect(configuration(url, properties));
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                throw e;
            }
            properties.setProperty("sslMode", "disable");
            properties.setProperty("allowPublicKeyRetrieval", "true");
            return Driver.connect(configuration(url, properties));
        }
    }

    // The driver's complaints about a URL quote parts of it, so none is passed on.
    private Configuration configuration(String url, Properties properties) {
        ProblemException bad = Problem.lasting(
                        "bad-url",
                        connection.describe() + ": the driver for MySQL and MariaDB cannot read this URL",
                        "Write jdbc:mysql://HOST:PORT/DATABASE, and give the login as user and password.")
                .exception();
        if (!connection.url().startsWith(connection.describe())) {
            throw bad;
        }
        try {
            return requireNonNull(Configuration.parse(url, (Properties) properties.clone()));
        } catch (SQLException | RuntimeException e) {
            throw bad;
        }
    }

    private static Connection prepared(Connection session) throws SQLException {
        try (Statement statement = session.createStatement()) {
            statement.execute(SETTINGS);
            statement.execute(isMariaDb(session) ? "SET max_statement_time = 0" : "SET max_execution_time = 0");
            return session;
        } catch (SQLException e) {
            session.close();
            throw e;
        }
    }
}
