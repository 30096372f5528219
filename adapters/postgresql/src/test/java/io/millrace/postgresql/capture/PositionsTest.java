package io.millrace.postgresql.capture;

import static io.millrace.jdbc.log.DrivenSource.assertRefused;
import static io.millrace.jdbc.log.DrivenSource.changes;
import static io.millrace.jdbc.log.DrivenSource.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.config.Secret;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.log.Relay;
import io.millrace.jdbc.log.StartPoint;
import io.millrace.jdbc.log.StartPoints;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.LoadEnd;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.postgresql.local.LocalPostgres;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PositionsTest extends CaptureFixture {
    @BeforeEach
    void run() {
        createItems(1);
        pipeline.catchUp();
    }

    @Test
    void confirmsNothingThatWasNotAcknowledged() throws SQLException {
        long acknowledged = LogPosition.of(pipeline.position).place();
        pipeline.execute("INSERT INTO items VALUES (2)");
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .during(Duration.ofMillis(1200))
                .until(() -> {
                    pipeline.source.poll(Duration.ofMillis(20));
                    return confirmed() <= acknowledged;
                });
        pipeline.start();
        pipeline.catchUp();
        pipeline.assertEqual("public.items");
    }

    @Test
    void advancesTheSlotWhileOnlyOtherTablesAreBusy() throws SQLException {
        pipeline.execute("CREATE SCHEMA other; CREATE TABLE other.busy AS SELECT generate_series(1, 1000)");
        long written = SourceDatabase.place(
                database.rows("SELECT pg_current_wal_lsn()").get(0));
        await().pollInSameThread().until(() -> pipeline.catchUp().isEmpty() && confirmed() >= written);
    }

    @Test
    void refusesASlotThatIsGoneAndStartsAnewWhenTold() throws SQLException {
        pipeline.stop();
        pipeline.definition().remove();
        pipeline.execute("DELETE FROM items");
        assertRefused("position-gone", pipeline::start);

        pipeline.position = null;
        pipeline.request(Reason.REFRESH, Audience.EVERYONE);
        pipeline.start();
        pipeline.catchUp();
        pipeline.assertEqual("public.items");
    }

    @Test
    void refusesASlotThatHasMovedPastTheBookmark() {
        Position old = pipeline.position;
        after("INSERT INTO items VALUES (2)");
        await().pollInSameThread()
                .until(() -> pipeline.catchUp().isEmpty()
                        && confirmed() > LogPosition.of(old).place());
        pipeline.position = old;
        assertRefused("position-gone", pipeline::start);
    }

    @Test
    void refusesAPublicationThatLeavesChangesOut() {
        pipeline.execute("ALTER PUBLICATION " + pipeline.slot + " SET (publish = 'insert')");
        assertRefused("position-gone", pipeline::catchUp);
    }

    @Test
    void refusesAPublicationThatLeftChangesOutForAWhile() throws SQLException {
        String alter = "ALTER PUBLICATION " + pipeline.slot;
        after("CREATE TABLE added (id int PRIMARY KEY)", "VACUUM (FULL, FREEZE) pg_publication");
        after(alter + " OWNER TO pg_monitor");
        pipeline.stop();
        pipeline.execute(
                alter + " SET (publish = 'insert')",
                "DELETE FROM items",
                alter + " SET (publish = 'insert, update, delete, truncate')");

        assertThatThrownBy(pipeline::start).hasMessageContainingAll("position-gone", "options", "millrace refresh");

        pipeline.position = null;
        pipeline.request(Reason.REFRESH, Audience.EVERYONE);
        pipeline.start();
        pipeline.catchUp();
        pipeline.assertEqual("public.items");
    }

    @Test
    void refusesALogThatEndsBeforeTheBookmark() {
        String lsn = LogPosition.of(pipeline.position).lsn();
        pipeline.position = new Position(pipeline.position.text().replace(lsn, "FF/0"));
        assertThatThrownBy(pipeline::start).hasMessageContaining("was restored");
    }

    @Test
    void refusesANewerFormat() {
        pipeline.position = new Position(pipeline.position.text().replace("\"format\":1", "\"format\":2"));
        assertRefused("newer-format", pipeline::start);
    }

    @Test
    void waitsForASlotThatAnotherProcessHolds() {
        try (Source second = pipeline.definition().source()) {
            assertPassing(() -> second.open(Start.at(pipeline.position)));
        }
    }

    @Test
    void sharesOneLeaseConnectionWithOtherPipelines() throws SQLException {
        try (TestPipeline other = new TestPipeline(database)) {
            other.leases = pipeline.leases;
            other.catchUp();
            pipeline.start();

            assertThat(
                            database.rows(
                                    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'millrace lease'"))
                    .hasSize(1);
        }
    }

    @Test
    void outlivesACrashButRefusesAnotherServerAndAnInvalidatedSlot() throws SQLException {
        Map<String, String> settings = Map.of("fsync", "off", "max_slot_wal_keep_size", "1MB");
        try (LocalPostgres server = LocalPostgres.create(version(), settings)) {
            TestPipeline other = new TestPipeline(SharedPostgres.freshDatabase(server));
            pipeline.connection = other.connection;
            assertThatThrownBy(pipeline::start).hasMessageContaining("is another server");

            other.execute("CREATE TABLE items (id int PRIMARY KEY)");
            other.catchUp();
            other.execute("INSERT INTO items VALUES (1)");
            other.catchUp();
            other.execute("INSERT INTO items VALUES (2)");
            server.restart(LocalPostgres.Shutdown.IMMEDIATE);
            assertPassing(other::catchUp);
            other.start();
            other.catchUp();
            other.assertEqual("public.items");

            other.stop();
            for (int segment = 0; segment < 3; segment++) {
                other.execute("UPDATE items SET id = id", "SELECT pg_switch_wal()", "CHECKPOINT");
            }
            assertThatThrownBy(other::start).hasMessageContaining("invalidated");
        }
    }

    @Test
    void letsTheServerShutDownWhileChangesAreUnconfirmed() throws Exception {
        try (LocalPostgres server = LocalPostgres.create(version(), Map.of("fsync", "off"));
                TestPipeline other = new TestPipeline(SharedPostgres.freshDatabase(server))) {
            other.execute("CREATE TABLE items (id int PRIMARY KEY)");
            other.catchUp();
            other.acknowledges = false;
            // Neither a look at the catalog nor the server's own time limit comes to help.
            other.pace = new Pace(Duration.ofMinutes(5), Duration.ZERO, Duration.ofMinutes(5));
            other.start();
            other.execute("INSERT INTO items VALUES (1)");
            other.runUntil(batch -> batch.changeCount() > 0);

            CompletableFuture<Void> reading =
                    CompletableFuture.runAsync(() -> assertPassing(() -> other.runUntil(batch -> false)));
            server.restart(LocalPostgres.Shutdown.FAST);
            reading.get();
        }
    }

    @Test
    void noticesThatTheLogsConnectionHasDiedSilently() throws IOException {
        try (Relay relay = new Relay(database.server().port())) {
            connectThrough(relay);
            pipeline.pace = new Pace(Duration.ofMillis(40), Duration.ZERO, Duration.ofSeconds(2));
            pipeline.start();
            pipeline.catchUp();
            relay.silenceLatest();
            pipeline.execute("INSERT INTO items VALUES (2)");
            assertThatThrownBy(pipeline::catchUp).hasMessageContaining("log-silent");
        }
    }

    @Test
    void givesUpASnapshotWhoseConnectionHasDiedSilently() throws Exception {
        try (Relay relay = new Relay(database.server().port());
                Connection open = openTransaction("SELECT txid_current()")) {
            connectThrough(relay);
            pipeline.pace = new Pace(Duration.ofMillis(40), Duration.ZERO, Duration.ofSeconds(1));
            pipeline.request(Reason.REFRESH, Audience.EVERYONE);
            pipeline.start();
            String exporter =
                    " FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'";
            await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> {
                pipeline.runUntil(batch -> true);
                return !database.rows("SELECT pid" + exporter).isEmpty();
            });
            relay.silenceLatest();
            pipeline.execute("SELECT pg_terminate_backend(pid)" + exporter);
            open.commit();

            assertThat(only(LoadEnd.class, pipeline.catchUp())).hasSize(1);
        }
    }

    @Test
    void refusesAServerPutBackFromACopyOfItsDiskEvenAfterItsLogHasGrown(@TempDir Path directory)
            throws SQLException, IOException {
        Path saved = directory.resolve("saved");
        TestPipeline other;
        try (LocalPostgres server =
                LocalPostgres.create(version(), Map.of("fsync", "off", "max_prepared_transactions", "2"))) {
            other = new TestPipeline(SharedPostgres.freshDatabase(server));
            other.execute("CREATE TABLE items (id int PRIMARY KEY)");
            other.catchUp();
            other.stop();
            server.saveTo(saved);
            other.execute(
                    "BEGIN; INSERT INTO items VALUES (1); PREPARE TRANSACTION 'kept'",
                    "BEGIN; INSERT INTO items VALUES (2); PREPARE TRANSACTION 'undone'",
                    "ROLLBACK PREPARED 'undone'",
                    "COMMIT PREPARED 'kept'");
            other.catchUp();
            assertThat(other.mirror.rows("public.items")).containsExactly("1");
            other.stop();
        }
        try (LocalPostgres server = LocalPostgres.restore(saved)) {
            TestDatabase restored = new TestDatabase(server, other.database.name());
            restored.execute("CREATE SCHEMA other; CREATE TABLE other.filler AS SELECT generate_series(1, 20000)");
            other.connection = new TestPipeline(restored).connection;
            for (int attempt = 0; attempt < 2; attempt++) {
                other.start();
                assertThatThrownBy(other::catchUp).hasMessageContaining("is not the log that Millrace read");
                other.stop();
            }
        }
    }

    @Test
    void goesOnFromABookmarkThatIsAheadOfTheSlot() throws SQLException {
        pipeline.acknowledges = false;
        after("INSERT INTO items VALUES (2)", "INSERT INTO items VALUES (3)");
        pipeline.start();
        assertThat(changes(after("DELETE FROM items WHERE id = 2"))).hasSize(1);
        pipeline.assertEqual("public.items");
    }

    @Test
    void missesNothingWhenRestartedBeforeTheFirstChange() {
        try (TestPipeline fresh = new TestPipeline(database)) {
            fresh.starts = new StartPoints(StartPoint.NOW, Map.of());
            fresh.runUntil(batch -> true);
            fresh.stop();
            fresh.execute("INSERT INTO items VALUES (2, 'first')");
            fresh.catchUp();
            assertThat(fresh.mirror.rows("public.items")).containsExactly("2|first");
        }
    }

    @Test
    void doesNotStartAnewWhileAnotherProcessReadsTheSlot() {
        assertThat(pipeline.definition().obstaclesToStartingAnew())
                .extracting(Problem::code)
                .containsExactly("slot-in-use");
        pipeline.stop();
        assertThat(pipeline.definition().obstaclesToStartingAnew()).isEmpty();
    }

    private void connectThrough(Relay relay) {
        pipeline.connection = new DatabaseConnection(
                database.url().replace(":" + database.server().port() + "/", ":" + relay.port() + "/"),
                database.user(),
                new Secret(database.password()));
    }

    private long confirmed() throws SQLException {
        return SourceDatabase.place(
                database.rows("SELECT confirmed_flush_lsn FROM pg_replication_slots WHERE slot_name = '" + pipeline.slot
                                + "'")
                        .get(0));
    }

    private static void assertPassing(Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        failure -> assertThat(failure.lasting())
                                .as(failure.getMessage())
                                .isFalse());
    }
}
