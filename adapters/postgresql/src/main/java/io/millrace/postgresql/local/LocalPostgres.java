package io.millrace.postgresql.local;

import static io.millrace.jdbc.local.Loopback.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jdbc.local.HostedDatabase;
import io.millrace.jdbc.local.Loopback;
import io.millrace.jdbc.local.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.postgresql.PGConnection;

/**
 * A throwaway PostgreSQL server on a free loopback port, with a random password and {@code wal_level=logical}. It and
 * its files are removed on {@link #close}, or when the JVM ends in any way. Any thread may call it.
 */
public final class LocalPostgres implements HostedDatabase.Server, AutoCloseable {
    /** How the server ends. */
    public enum Shutdown {
        /** Ends sessions and writes a checkpoint. */
        FAST,
        /** As in a crash: the next start recovers from the log. */
        IMMEDIATE
    }

    private static final String USER = "postgres";

    private final PostgresInstallation installation;
    private final String password;
    private final int port;
    private final ClusterDirectory directory;

    private LocalPostgres(PostgresInstallation installation, String password) throws IOException {
        this.installation = installation;
        this.password = password;
        port = Loopback.freePort();
        directory = new ClusterDirectory(installation, password);
    }

    /** Starts the newest installed version. {@code settings} are those of {@code postgresql.conf}. */
    public static LocalPostgres create(Map<String, String> settings) {
        return create(PostgresInstallation.newest(), settings);
    }

    /** Starts the given major version. */
    public static LocalPostgres create(int majorVersion, Map<String, String> settings) {
        return create(PostgresInstallation.version(majorVersion), settings);
    }

    /** Starts a copy of what {@link #saveTo} wrote, with the same password and settings, on a new port. */
    public static LocalPostgres restore(Path saved) throws IOException {
        int version = Integer.parseInt(
                Files.readString(saved.resolve("data/PG_VERSION")).strip());
        String password = Files.readString(saved.resolve("password"));
        return launch(
                PostgresInstallation.version(version),
                password,
                directory -> directory.files().copyFrom(saved),
                Map.of());
    }

    private static LocalPostgres create(PostgresInstallation installation, Map<String, String> settings) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("listen_addresses", HOST);
        all.put("unix_socket_directories", "");
        all.put("wal_level", "logical");
        all.putAll(settings);
        try {
            return launch(installation, UUID.randomUUID().toString(), directory -> directory.initialize(USER), all);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LocalPostgres launch(
            PostgresInstallation installation,
            String password,
            Consumer<ClusterDirectory> fill,
            Map<String, String> settings)
            throws IOException {
        LocalPostgres server = new LocalPostgres(installation, password);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "remove-postgresql-" + server.port));
        try {
            fill.accept(server.directory);
            server.directory.configure(settings);
            server.directory.configure(Map.of("port", Integer.toString(server.port)));
            server.start();
            return server;
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public int majorVersion() {
        return installation.majorVersion();
    }

    public String host() {
        return HOST;
    }

    public int port() {
        return port;
    }

    /** A superuser. */
    @Override
    public String user() {
        return USER;
    }

    @Override
    public String password() {
        return password;
    }

    /** The JDBC URL, without the login. The database {@code postgres} always exists. */
    @Override
    public String url(String database) {
        return "jdbc:postgresql://" + HOST + ":" + port + "/" + URLEncoder.encode(database, UTF_8);
    }

    public Path dataDirectory() {
        return directory.files().data();
    }

    public Path logFile() {
        return directory.files().log();
    }

    @Override
    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(url(database), USER, password);
    }

    public void createDatabase(String name) throws SQLException {
        try (Connection connection = connect("postgres");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE DATABASE " + connection.unwrap(PGConnection.class).escapeIdentifier(name));
        }
    }

    /** A client program such as {@code psql}, {@code pgbench} or {@code pg_dump}, logged in to {@code database}. */
    public ProcessBuilder client(String program, String database, String... arguments) {
        ProcessBuilder client = new ProcessBuilder(installation.program(program));
        client.command().addAll(List.of(arguments));
        Map<String, String> environment = client.environment();
        environment.keySet().removeIf(name -> name.startsWith("PG"));
        environment.put("PGHOST", HOST);
        environment.put("PGPORT", Integer.toString(port));
        environment.put("PGUSER", USER);
        environment.put("PGPASSWORD", password);
        environment.put("PGDATABASE", database);
        environment.put("PGCLIENTENCODING", "UTF8");
        return client;
    }

    /** Runs a {@link #client} to its end. Returns what it printed, or throws with that text if it fails. */
    public String run(String program, String database, String... arguments) {
        return Programs.run(client(program, database, arguments));
    }

    /** Starts the stopped server on the same port, and waits until it takes connections. */
    public synchronized void start() {
        directory.control("start");
    }

    public synchronized void stop(Shutdown shutdown) {
        directory.control("stop", "--mode=" + shutdown.name().toLowerCase(Locale.ROOT));
    }

    public synchronized void restart(Shutdown shutdown) {
        stop(shutdown);
        start();
    }

    /** Stops the server, copies it to a directory that does not exist yet, and starts it again. */
    public synchronized void saveTo(Path saved) {
        stop(Shutdown.FAST);
        directory.files().copyTo(saved);
        start();
    }

    @Override
    public synchronized void close() {
        directory.files().close();
    }
}
