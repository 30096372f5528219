package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.postgresql.local.LocalPostgres;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
    private static final int BRANCHES = 4;
    private static final int KILLS = 30;
    private static final Pattern FIELD = Pattern.compile("<v name=\"(\\w+)\">([^<]*)</v>");
    private static final Pattern SEQUENCE = Pattern.compile(" sequence=\"(\\d+)\"");

    private final Random random = new Random(Long.getLong("seed", 1));

    @TempDir
    Path directory;

    @Test
    @Timeout(value = 8, unit = TimeUnit.MINUTES)
    void deliversEachChangeOnceThroughKillsAndDatabaseRestarts() throws Exception {
        try (LocalPostgres sourceServer = LocalPostgres.create(SharedPostgres.OLDEST, SharedPostgres.SETTINGS);
                LocalPostgres targetServer = LocalPostgres.create(SharedPostgres.NEWEST, SharedPostgres.SETTINGS);
                Workspace workspace = new Workspace(directory)) {
            TestDatabase source = SharedPostgres.freshDatabase(sourceServer);
            TestDatabase target = SharedPostgres.freshDatabase(targetServer);
            int port = Workspace.freePort();
            Bank.create(source, BRANCHES);
            workspace.configure(Map.of("bank", source, "copy", target), """
                    broker: {type: embedded, listen: "127.0.0.1:%d", user: crm, password: throwaway}
                    pipelines:
                      bank:
                        source: {type: log, connection: bank, tables: ["public.*"]}
                        targets:
                          dw: {type: database, connection: copy}
                          crm: {type: queue, queue: CRM.BANK}
                    """.formatted(port));

            try (Bank unused = Bank.open(source)) {
                int kills = killDuringTheLoad(workspace, target);
                assertThat(kills).as("kills during the load").isGreaterThanOrEqualTo(2);
                workspace.drain();
                while (kills++ < KILLS) {
                    Workspace.Command run = workspace.start("run");
                    watchTotals(target, run, random.nextInt(4) == 0 ? 0 : 1);
                    if (kills % 5 == 0) {
                        (kills % 10 == 0 ? sourceServer : targetServer)
                                .restart(
                                        kills % 15 == 0
                                                ? LocalPostgres.Shutdown.FAST
                                                : LocalPostgres.Shutdown.IMMEDIATE);
                        watchTotals(target, run, 3);
                    }
                    run.process().waitFor(random.nextInt(1500), TimeUnit.MILLISECONDS);
                    assertThat(run.text()).doesNotContain(" stopped: ");
                    run.kill();
                }
            }
            workspace.drain();
            Contents.assertEqual(source, target);

            workspace.start("run").awaitText("bank/crm: running");
            assertEachChangeOnceInOrder(port, source);
        }
    }

    /** Kills each run as soon as it has added accounts, while some are still missing. */
    private static int killDuringTheLoad(Workspace workspace, TestDatabase target) throws Exception {
        int kills = 0;
        for (long accounts = 0; kills < 5; kills++) {
            long before = accounts;
            Workspace.Command run = workspace.start("run");
            await().alias("more accounts")
                    .atMost(Workspace.PATIENCE)
                    .pollInterval(Duration.ofMillis(20))
                    .ignoreExceptionsInstanceOf(SQLException.class)
                    .until(() ->
                            accounts(target) > before + 20_000 || run.text().contains("dw: loaded"));
            run.kill();
            accounts = accounts(target);
            if (accounts == (long) BRANCHES * Bank.ACCOUNTS_PER_BRANCH) {
                break;
            }
        }
        return kills;
    }

    private static long accounts(TestDatabase target) throws SQLException {
        return Long.parseLong(
                target.rows("SELECT count(*) FROM pgbench_accounts").get(0));
    }

    /** Reads the target's totals until they have changed so many times. They must always agree. */
    private static void watchTotals(TestDatabase target, Workspace.Command run, int changes) {
        Set<String> seen = new HashSet<>();
        await().atMost(Workspace.PATIENCE).pollInterval(Duration.ofMillis(200)).until(() -> {
            List<String> totals = Bank.totals(target);
            assertThat(totals).containsOnly(totals.get(0));
            assertThat(run.text()).doesNotContain(" stopped: ");
            seen.add(totals.get(0));
            return seen.size() > changes;
        });
    }

    /** A lost, repeated or overtaken change would break the chain from each branch balance to the next. */
    private static void assertEachChangeOnceInOrder(int port, TestDatabase source) throws Exception {
        List<String> tables = List.of("pgbench_accounts", "pgbench_tellers", "pgbench_branches", "pgbench_history");
        Map<Integer, Long> balances = new TreeMap<>();
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port);
                JMSContext session = factory.createContext("crm", "throwaway", JMSContext.DUPS_OK_ACKNOWLEDGE)) {
            JMSConsumer consumer = session.createConsumer(session.createQueue("CRM.BANK"));
            long count = 0;
            long balance = 0;
            for (String body = consumer.receiveBody(String.class, 20_000);
                    body != null;
                    body = consumer.receiveBody(String.class, 3000)) {
                String table = tables.get((int) (count++ % tables.size()));
                assertThat(body).contains("table=\"public." + table + "\"");
                assertThat(SEQUENCE.matcher(body).results().map(found -> found.group(1)))
                        .containsExactly(Long.toString(count));
                Map<String, String> row = FIELD.matcher(body)
                        .results()
                        .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));
                if (table.equals("pgbench_branches")) {
                    balance = Long.parseLong(row.get("bbalance"));
                } else if (table.equals("pgbench_history")) {
                    Long previous = balances.put(Integer.valueOf(row.get("bid")), balance);
                    assertThat(balance)
                            .isEqualTo(previous == null ? balance : previous + Long.parseLong(row.get("delta")));
                }
            }
            assertThat(count % tables.size()).isZero();
        }
        assertThat(balances.entrySet().stream().map(branch -> branch.getKey() + "|" + branch.getValue()))
                .containsExactlyElementsOf(source.rows("SELECT bid, bbalance FROM pgbench_branches ORDER BY bid"));
    }
}
