package io.millrace.mysql.local;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Secret;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.local.HostedDatabase;
import io.millrace.jdbc.local.Loopback;
import io.millrace.jdbc.local.Programs;
import io.millrace.jdbc.local.ServerDirectory;
import io.millrace.mysql.MySql;
import io.millrace.mysql.Quoting;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A throwaway MySQL or MariaDB server on a free loopback port, with a random password and a binary log that Millrace can
 * read. It and its files are removed on {@link #close}, or when the JVM ends in any way. Any thread may call it.
 */
public final class LocalMySql implements HostedDatabase.Server, AutoCloseable {
    /** How the server ends. */
    public enum Shutdown {
        CLEAN,
        CRASH
    }

    private static final String USER = "admin";
    private static final Duration START_PATIENCE = Duration.ofMinutes(2);
    private static final Duration START_NAP = Duration.ofMillis(50);

    private final Flavor flavor;
    private final List<String> options;
    private final String password;
    private final int port;
    private final ServerDirectory directory;
    private @Nullable Process process;

    private LocalMySql(Flavor flavor, List<String> options, String password) throws IOException {
        this.flavor = flavor;
        this.options = List.copyOf(options);
        this.password = password;
        port = Loopback.freePort();
        directory = new ServerDirectory("mysql", "kill -9 \"$(cat pid)\" && sleep 0.1");
        directory.write("password", password);
        directory.write("accounts.sql", """
                SET sql_log_bin = 0;
                CREATE USER IF NOT EXISTS %1$s@'%%' IDENTIFIED BY '%2$s';
                GRANT ALL ON *.* TO %1$s@'%%' WITH GRANT OPTION;
                DROP USER IF EXISTS root@localhost, root@'127.0.0.1', root@'::1';
                """.formatted(USER, password));
    }

    /** @param options the server's own, such as {@code --sync-binlog=0}; they override the defaults */
    public static LocalMySql create(Flavor flavor, List<String> options) {
        return launch(flavor, options, Secret.random().reveal(), LocalMySql::initialize);
    }

    /** Starts a copy of what {@link #saveTo} wrote, with the same password, on a new port. */
    public static LocalMySql restore(Flavor flavor, List<String> options, Path saved) throws IOException {
        return launch(
                flavor,
                options,
                Files.readString(saved.resolve("password")),
                server -> server.directory.copyFrom(saved));
    }

    private static LocalMySql launch(Flavor flavor, List<String> options, String password, Consumer<LocalMySql> fill) {
        LocalMySql server;
        try {
            server = new LocalMySql(flavor, options, password);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "remove-mysql-" + server.port));
        try {
            fill.accept(server);
            server.start();
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public Flavor flavor() {
        return flavor;
    }

    public String host() {
        return Loopback.HOST;
    }

    public int port() {
        return port;
    }

    /** An account with every right. */
    @Override
    public String user() {
        return USER;
    }

    @Override
    public String password() {
        return password;
    }

    /** The JDBC URL, without the login. The database may be empty. */
    @Override
    public String url(String database) {
        return "jdbc:" + flavor.name().toLowerCase(Locale.ROOT) + "://" + host() + ":" + port + "/" + database;
    }

    /** Holds the binary logs too, as {@code binlog.000001} and so on. */
    public Path dataDirectory() {
        return directory.data();
    }

    public long processId() {
        return requireNonNull(process).pid();
    }

    /** A session as {@link MySql#connect} makes it, which also takes several statements at once. */
    @Override
    public Connection connect(String database) {
        Properties several = new Properties();
        several.setProperty("allowMultiQueries", "true");
        return new MySql(new DatabaseConnection(url(database), USER, new Secret(password))).connect(several);
    }

    public LocalDatabase createDatabase(String name) throws SQLException {
        new LocalDatabase(this, "").execute("CREATE DATABASE " + Quoting.identifier(name) + " CHARACTER SET utf8mb4");
        return new LocalDatabase(this, name);
    }

    /** Starts the stopped server on the same port, and waits until it takes connections. */
    public synchronized void start() {
        ProcessBuilder server = program(
                flavor.server(),
                "--bind-address=" + host(),
                "--port=" + port,
                "--socket=" + directory.root().resolve("socket"),
                "--tmpdir=" + directory.root(),
                "--init-file=" + directory.root().resolve("accounts.sql"),
                "--skip-name-resolve",
                "--server-id=1",
                "--log-bin=binlog",
                "--binlog-format=ROW",
                "--binlog-row-metadata=FULL",
                "--max-allowed-packet=1G");
        if (flavor == Flavor.MYSQL) {
            server.command()
                    .addAll(List.of(
                            "--mysqlx=OFF", "--tls-version=", "--gtid-mode=ON", "--enforce-gtid-consistency=ON"));
        }
        server.command().addAll(options);
        try {
            Process started = server.redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(directory.log().toFile()))
                    .start();
            process = started;
            directory.write("pid", Long.toString(started.pid()));
            awaitLogin(started);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized void stop(Shutdown shutdown) {
        Process running = process;
        if (running == null) {
            return;
        }
        if (shutdown == Shutdown.CLEAN) {
            running.destroy();
        } else {
            running.destroyForcibly();
        }
        running.onExit().join();
        process = null;
        try {
            Files.delete(directory.root().resolve("pid"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized void restart(Shutdown shutdown) {
        stop(shutdown);
        start();
    }

    /** Stops the server, copies it to a directory that does not exist yet, and starts it again. */
    public synchronized void saveTo(Path saved) {
        stop(Shutdown.CLEAN);
        directory.copyTo(saved);
        start();
    }

    @Override
    public synchronized void close() {
        stop(Shutdown.CRASH);
        directory.close();
    }

    private void initialize() {
        Programs.run(
                flavor == Flavor.MYSQL
                        ? program(
                                flavor.server(),
                                "--initialize-insecure",
                                "--innodb-flush-method=nosync",
                                "--innodb-doublewrite=0",
                                "--skip-log-bin",
                                "--performance-schema=0",
                                "--auto-generate-certs=0")
                        : program(
                                flavor.program("mariadb-install-db"),
                                "--skip-name-resolve",
                                "--skip-test-db",
                                "--auth-root-authentication-method=normal"));
    }

    private ProcessBuilder program(String path, String... arguments) {
        ProcessBuilder program = directory.asOwner(path, "--no-defaults", "--datadir=" + directory.data());
        program.command().addAll(List.of(arguments));
        return program;
    }

    private void awaitLogin(Process server) {
        Instant deadline = Instant.now().plus(START_PATIENCE);
        while (true) {
            try {
                connect("").close();
                return;
            } catch (ProblemException | SQLException e) {
                if (!server.isAlive() || Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException("The server did not start:\n" + directory.endOfLog(), e);
                }
                LockSupport.parkNanos(START_NAP.toNanos());
            }
        }
    }
}
