package io.millrace.mysql.apply;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.jdbc.ownership.Locks;
import io.millrace.jdbc.redo.Ability;
import io.millrace.jdbc.standard.CatalogReader;
import io.millrace.jdbc.standard.StandardSession;
import io.millrace.mysql.MySql;
import io.millrace.mysql.UserLocks;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.mariadb.jdbc.Configuration;

/** MySQL 8.0.19 and later, and MariaDB 10.6 and later, under either's URL. */
public class MySqlDialect implements Dialect {
    private static final Pattern NAMES_DATABASE = Pattern.compile(".*//[^/]*/.+");

    // A trigger may look at @millrace to leave replicated rows alone.
    private static final String SETTINGS = """
            SET innodb_lock_wait_timeout = 20, lock_wait_timeout = 20, unique_checks = 1, sql_auto_is_null = 0,
                completion_type = 0, @millrace = 1, foreign_key_checks =\s""";

    private final Duration patience;

    public MySqlDialect() {
        this(Duration.ofSeconds(20));
    }

    /** @param patience how long a call may take before the server is asked after its session */
    MySqlDialect(Duration patience) {
        this.patience = patience;
    }

    /** The same for URLs that name MariaDB. */
    public static final class MariaDb extends MySqlDialect {
        @Override
        public String urlPrefix() {
            return "jdbc:mariadb:";
        }
    }

    @Override
    public String urlPrefix() {
        return "jdbc:mysql:";
    }

    /** A schema is a database here, and the one that the URL names is the one that is meant. */
    @Override
    public boolean keepsSchemas(DatabaseConnection connection) {
        return !NAMES_DATABASE.matcher(connection.describe()).matches();
    }

    @Override
    public Session connect(DatabaseConnection connection, boolean mayBypass) {
        MySql server = new MySql(connection);
        Properties properties = new Properties();
        properties.setProperty("useCatalogTerm", "SCHEMA");
        return StandardSession.open(
                () -> server.connect(properties),
                new MySqlFailures(server),
                raw -> Watchdog.briefly(raw, () -> setUp(server, raw, mayBypass)));
    }

    @Override
    public Optional<Locks> locks(DatabaseConnection connection) {
        return Optional.of(new UserLocks(new MySql(connection)));
    }

    private StandardSession.Parts setUp(MySql server, Connection raw, boolean mayBypass) throws SQLException {
        Configuration driver =
                raw.unwrap(org.mariadb.jdbc.Connection.class).getContext().getConf();
        if (driver.useAffectedRows() || driver.useBulkStmts()) {
            throw Problem.lasting(
                            "bad-url",
                            server.connection().describe()
                                    + ": the url keeps the driver from counting the rows that an update finds",
                            "Take useAffectedRows and useBulkStmts out of it.")
                    .exception();
        }
        boolean mariaDb = MySql.isMariaDb(raw);
        int packet;
        try (Statement statement = raw.createStatement()) {
            // A process that froze inside a transaction must not keep the bookmark's lock for ever.
            statement.execute(
                    SETTINGS + (mayBypass ? 0 : 1) + (mariaDb ? ", idle_write_transaction_timeout = 120" : ""));
            ResultSet setting = statement.executeQuery("SELECT @@max_allowed_packet");
            setting.next();
            packet = setting.getInt(1);
        }
        // The bookmark is read after its lock has been waited for, and must then be the newest.
        raw.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        MySqlStatements sql = new MySqlStatements(raw, new MySqlTypes(mariaDb));
        MySqlCatalog catalog = new MySqlCatalog(raw, sql, mayBypass, packet);
        Reader reader = new CatalogReader(raw, sql, catalog);
        return new StandardSession.Parts(
                Set.of(Ability.SAVEPOINTS, Ability.RELEASE),
                sql,
                catalog,
                reader,
                new MySqlWriter(raw, sql, reader, mariaDb, packet),
                Watchdog.start(MySqlBackend.of(server, raw), patience));
    }
}
