package io.millrace.mysql.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.millrace.config.Secret;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.log.Relay;
import io.millrace.mysql.MySql;
import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SilenceTest {
    @ParameterizedTest
    @EnumSource
    void waitsForWorkButGivesUpASilentConnectionAndItsLocks(Flavor flavor) throws Exception {
        LocalDatabase database = SharedMySql.freshDatabase(flavor);
        database.execute("CREATE TABLE t (id int PRIMARY KEY)");
        int port = database.server().port();
        try (Relay relay = new Relay(port);
                Session session = new MySqlDialect(Duration.ofMillis(200))
                        .connect(
                                new DatabaseConnection(
                                        database.url().replace(":" + port, ":" + relay.port()),
                                        database.user(),
                                        new Secret(database.password())),
                                false)) {
            Queries.execute(session.connection(), "INSERT INTO t VALUES (1)");
            try (Session.Watch unused = session.watch()) {
                Queries.execute(session.connection(), "SELECT sleep(0.7)");
            }
            relay.silenceAll();

            try (Session.Watch unused = session.watch()) {
                SQLException failure =
                        assertThrows(SQLException.class, () -> Queries.execute(session.connection(), "SELECT 1"));
                assertThat(session.failure("write", failure).problem().code()).isEqualTo("connection-silent");
            }
            database.execute("INSERT INTO t VALUES (1)");
        }
    }

    @ParameterizedTest
    @EnumSource
    void connectsWhileAnotherSessionRunsAStatementWithBytesInIt(Flavor flavor) throws Exception {
        LocalDatabase database = SharedMySql.freshDatabase(flavor);
        DatabaseConnection connection =
                new DatabaseConnection(database.url(), database.user(), new Secret(database.password()));
        String waiting = "SELECT get_lock(database(), 60), length(?)";
        try (Connection holder = new MySql(connection).connect();
                Connection waiter = new MySql(connection).connect()) {
            Queries.execute(holder, "SELECT get_lock(database(), 0)");
            FutureTask<List<Integer>> waited = new FutureTask<>(
                    () -> Queries.query(waiter, waiting, row -> row.getInt(2), (Object) new byte[] {-98, 77, -37}));
            new Thread(waited).start();
            await().until(() -> Queries.query(
                            holder, "SHOW PROCESSLIST", row -> "User lock".equals(row.getString("State")))
                    .contains(true));

            new MySqlDialect().connect(connection, false).close();

            Queries.execute(holder, "SELECT release_lock(database())");
            assertThat(waited.get()).containsExactly(3);
        }
    }
}
