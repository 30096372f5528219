package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.local.ScratchDatabase;
import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwoWayTest {
    private static final String CONFIG = """
            pipelines:
              quotes:
                two-way: {between: [front, back], tables: [quotes], schemas: {front: public, back: %s}, load-from: back}
                conflicts: {largest: version}
            """;
    private static final String TABLE =
            "CREATE TABLE quotes (id int PRIMARY KEY, version int NOT NULL, note varchar(20))";
    private static final String ROWS = "SELECT * FROM quotes ORDER BY id";
    private static final String CONFLICTS = "SELECT count(*) FROM millrace_conflict";

    @TempDir
    Path directory;

    @Test
    void convergesThroughClashesAndAKillAndThenGoesQuiet() throws Exception {
        TestDatabase front = SharedPostgres.freshDatabase();
        LocalDatabase back = SharedMySql.freshDatabase(Flavor.MARIADB);
        front.execute(TABLE);
        back.execute(TABLE, "INSERT INTO quotes SELECT seq, 1, 'loaded' FROM seq_1_to_30");
        AtomicBoolean writing = new AtomicBoolean(true);
        try (Workspace workspace = new Workspace(directory)) {
            workspace.configure(Map.of("front", front, "back", back), CONFIG.formatted(back.name()));
            assertThat(workspace.run(1, "check").text()).contains("REPLICA IDENTITY FULL");
            front.execute("ALTER TABLE quotes REPLICA IDENTITY FULL");
            Workspace.Command run = workspace.start("run");
            awaitIn(run, () -> front.rows(ROWS).size() == 30);
            front.execute("INSERT INTO quotes SELECT n, 1, 'large' FROM generate_series(1001, 13000) n");
            awaitIn(run, () -> back.rows(ROWS).size() == 12_030);
            CompletableFuture<Void> writers =
                    CompletableFuture.allOf(clash(front, 1, writing), clash(back, 2, writing));
            awaitIn(run, () -> !back.rows(CONFLICTS + " HAVING count(*) > 20").isEmpty());
            run.kill();
            writing.set(false);
            writers.join();

            // The rules alone leave keys 25 and 26 on one side only.
            front.execute("DELETE FROM quotes WHERE id = 25", "INSERT INTO quotes VALUES (25, 2, 'again é')");
            back.execute("DELETE FROM quotes WHERE id = 25");
            back.execute("DELETE FROM quotes WHERE id = 26", "INSERT INTO quotes VALUES (26, 2, 'again')");
            front.execute("DELETE FROM quotes WHERE id = 26");
            front.execute("UPDATE quotes SET version = 9, note = 'front' WHERE id = 27");
            back.execute("UPDATE quotes SET version = 5, note = 'back' WHERE id = 27");
            back.execute("DELETE FROM quotes WHERE id > 1001");
            run = workspace.start("run");
            awaitIn(run, () -> front.rows(ROWS).equals(back.rows(ROWS)));
            assertThat(front.rows(ROWS)).contains("25|2|again é", "27|9|front", "1001|1|large");
            assertThat(front.rows(CONFLICTS + " WHERE row_key LIKE '%1___\"%'")).containsExactly("0");
            assertThat(back.rows(CONFLICTS + " WHERE row_key LIKE '%1___\"%'")).containsExactly("0");

            back.execute("TRUNCATE quotes");
            front.execute("INSERT INTO quotes VALUES (50, 1, 'meanwhile')");
            awaitIn(run, () -> front.rows(ROWS).equals(back.rows(ROWS)));
            assertThat(front.rows("SELECT id FROM quotes WHERE id <> 50")).isEmpty();

            // Heartbeats move a bookmark every second or two. A loop would move it all the time.
            AtomicLong seen = new AtomicLong(-100);
            await().atMost(Workspace.PATIENCE)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() -> {
                        long commits = commits(front) + commits(back);
                        return commits - seen.getAndSet(commits) <= 6;
                    });
            assertThat(front.rows(ROWS)).isEqualTo(back.rows(ROWS));
            assertThat(run.text()).doesNotContain(" stopped: ");
        } finally {
            writing.set(false);
        }
    }

    @Test
    void loadsNothingUntilTheLoadedSideIsCaptured() throws Exception {
        TestDatabase front = SharedPostgres.freshDatabase();
        TestDatabase back = SharedPostgres.freshDatabase();
        front.execute(TABLE, "ALTER TABLE quotes REPLICA IDENTITY FULL");
        back.execute(TABLE, "ALTER TABLE quotes REPLICA IDENTITY FULL", "INSERT INTO quotes VALUES (1, 1, 'loaded')");
        try (Workspace workspace = new Workspace(directory)) {
            // Slots are named for pipelines, and the server is shared.
            String config = CONFIG.formatted("public").replace("quotes:", "early:");
            workspace.configure(Map.of("front", front, "back", back), config);
            workspace
                    .start("run", "--only", "early-back")
                    .awaitText("nothing is loaded until early-front has begun")
                    .kill();
            assertThat(front.rows(ROWS)).isEmpty();

            front.execute("INSERT INTO quotes VALUES (2, 1, 'early')");
            assertThat(workspace.run(1, "run", "--until-idle").text()).contains("quotes already holds rows");
            assertThat(front.rows("SELECT 1 FROM pg_replication_slots WHERE database = current_database()"))
                    .isEmpty();
        }
    }

    @Test
    void twoPostgresDatabasesWithAForeignKeySettleClashesAndAddUpAroundNulls() throws Exception {
        TestDatabase front = SharedPostgres.freshDatabase();
        TestDatabase back = SharedPostgres.freshDatabase();
        for (TestDatabase side : List.of(front, back)) {
            side.execute(
                    "CREATE TABLE quotes (id int PRIMARY KEY, stock int, note text, parent int REFERENCES quotes)",
                    "ALTER TABLE quotes REPLICA IDENTITY FULL");
        }
        back.execute("INSERT INTO quotes SELECT n, nullif(10, 2 * n), 'old', 1 FROM generate_series(1, 5) n");
        try (Workspace workspace = new Workspace(directory);
                Connection one = front.connect();
                Connection other = back.connect()) {
            workspace.configure(Map.of("front", front, "back", back), """
                    pipelines:
                      alike:
                        two-way: {between: [front, back], tables: [public.quotes], load-from: back}
                        conflicts: {winner: front, add: [stock]}
                    """);
            Workspace.Command run = workspace.start("run");
            awaitIn(run, () -> front.rows(ROWS).size() == 5);

            // Neither commits before both have written, so every row clashes.
            Queries.execute(one, """
                    BEGIN;
                    UPDATE quotes SET stock = (ARRAY[8, NULL, 8, 0, 1])[id], note = 'front' WHERE id <> 4;
                    DELETE FROM quotes WHERE id = 4""");
            Queries.execute(other, "BEGIN; UPDATE quotes SET stock = (ARRAY[7, 7, NULL, 7, 2])[id], note = 'back'");
            Queries.execute(one, "COMMIT");
            Queries.execute(other, "COMMIT");

            List<String> settled = List.of("1|5|front|1", "2|null|front|1", "3|8|front|1", "5|1|front|1");
            awaitIn(
                    run,
                    () -> front.rows(ROWS).equals(settled) && back.rows(ROWS).equals(settled));
        }
    }

    @Test
    void refreshMendsRowsAndUndoesNoWriteOfTheLoadedSide() throws Exception {
        LocalDatabase front = SharedMySql.freshDatabase(Flavor.MARIADB);
        LocalDatabase back = SharedMySql.freshDatabase(Flavor.MARIADB);
        String table = "CREATE TABLE quotes (id int PRIMARY KEY, stock int NOT NULL, code varchar(20) UNIQUE)";
        front.execute(table, "INSERT INTO quotes VALUES (1, 0, 'stale'), (9, 0, 'c2')");
        back.execute(table, "INSERT INTO quotes SELECT seq, 100, concat('c', seq) FROM seq_1_to_5");
        AtomicBoolean writing = new AtomicBoolean(true);
        try (Workspace workspace = new Workspace(directory)) {
            workspace.configure(Map.of("front", front, "back", back), """
        pipelines:
          stock:
            two-way: {between: [front, back], tables: ["*"], schemas: {front: %s, back: %s}, load-from: back, load: replace}
            conflicts: {add: [stock], log: clashes}
        """.formatted(front.name(), back.name()));
            Workspace.Command run = workspace.start("run");
            awaitIn(run, () -> front.rows(ROWS).equals(back.rows(ROWS)));
            assertThat(front.rows(ROWS)).hasSize(5);
            front.execute("SET sql_log_bin = 0", "DELETE FROM quotes WHERE id = 3", "SET sql_log_bin = 1");

            CompletableFuture<Integer> sold =
                    CompletableFuture.supplyAsync(() -> sell(front, writing), task -> new Thread(task).start());
            for (int count = 0; count < 10; count++) {
                back.execute("UPDATE quotes SET stock = stock - 1 WHERE id = 2");
            }
            Workspace.Command refresh = workspace.start("refresh", "--pipeline", "stock-back");
            awaitIn(run, () -> !front.rows("SELECT 1 FROM quotes WHERE id = 3").isEmpty());
            writing.set(false);
            int count = sold.join();
            awaitIn(run, () -> front.rows(ROWS).equals(back.rows(ROWS)));
            refresh.awaitText("refreshed");

            assertThat(back.rows("SELECT stock FROM quotes WHERE id < 4 ORDER BY id"))
                    .containsExactly(Integer.toString(100 - count), Integer.toString(90 - count), "100");
            assertThat(
                            front.rows(
                                    "SELECT DISTINCT row_key FROM clashes WHERE source_before IS NULL AND conflict_type = 'row-missing'"))
                    .contains("{\"id\":\"3\"}");
        } finally {
            writing.set(false);
        }
    }

    /** Returns how often it has sold. It always reads its own last write. */
    private static int sell(ScratchDatabase side, AtomicBoolean writing) {
        int sold = 0;
        try (Connection session = side.connect();
                Statement statement = session.createStatement()) {
            for (; writing.get(); sold++) {
                assertThat(statement.executeUpdate(
                                "UPDATE quotes SET stock = stock - 1 WHERE id = 1 AND stock = " + (100 - sold)))
                        .isOne();
                statement.execute("UPDATE quotes SET stock = stock - 1 WHERE id = 2");
                statement.execute("DO SLEEP(0.002)");
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return sold;
    }

    private static void awaitIn(Workspace.Command run, Callable<Boolean> condition) {
        await().atMost(Workspace.PATIENCE).pollInterval(Duration.ofMillis(100)).until(() -> {
            assertThat(run.text()).doesNotContain(" stopped: ");
            assertThat(run.process().isAlive()).as(run::text).isTrue();
            return condition.call();
        });
    }

    private static long commits(ScratchDatabase side) throws SQLException {
        return Long.parseLong(side.rows("SELECT version FROM millrace_bookmark").get(0));
    }

    private static CompletableFuture<Void> clash(ScratchDatabase side, int seed, AtomicBoolean writing) {
        Random random = new Random(seed);
        List<String> statements = List.of(
                "UPDATE quotes SET version = version + 1, note = '%2$s' WHERE id = %1$s",
                "UPDATE quotes SET note = '%2$s' WHERE id = %1$s",
                "UPDATE quotes SET id = %2$s WHERE id = %1$s",
                "DELETE FROM quotes WHERE id = %1$s",
                "INSERT INTO quotes VALUES (%1$s, %2$s, 'new')");
        Runnable writer = () -> {
            try (Connection session = side.connect()) {
                while (writing.get()) {
                    String statement = statements.get(random.nextInt(statements.size()));
                    tryTo(session, statement.formatted(1 + random.nextInt(12), 1 + random.nextInt(12)));
                    Queries.execute(
                            session, side instanceof LocalDatabase ? "DO SLEEP(0.004)" : "SELECT pg_sleep(0.004)");
                }
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
        };
        return CompletableFuture.runAsync(writer, task -> new Thread(task).start());
    }

    /** A key may be taken, and a deadlock may choose this session. */
    private static void tryTo(Connection session, String statement) throws SQLException {
        try {
            Queries.execute(session, statement);
        } catch (SQLException e) {
            if (!String.valueOf(e.getSQLState()).matches("(23|40).*")) {
                throw e;
            }
        }
    }
}
