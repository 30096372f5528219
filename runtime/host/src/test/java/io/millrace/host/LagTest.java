package io.millrace.host;

import static io.millrace.host.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.engine.LegReport;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LagTest {
    private static final List<String> CASES = List.of("frozen-source", "frozen-target", "stopped-capture", "quiet");
    /** Over twice what a quiet pipeline reads between two heartbeats. */
    private static final long BEHIND = 5000;

    @Test
    void growsOnEveryKindOfStallButNotOnAQuietPipeline(@TempDir Path directory) throws Exception {
        TestDatabase shop = SharedPostgres.freshDatabase();
        TestDatabase dw = SharedPostgres.freshDatabase();
        StringBuilder config = new StringBuilder("""
                connections:
                  shop: {url: "%s?password=%s", user: %s}
                  dw: {url: "%s", password: "%2$s", user: %3$s}
                pipelines:
                """.formatted(shop.url(), shop.password(), shop.user(), dw.url()));
        for (String name : CASES) {
            shop.execute("CREATE TABLE \"" + name + "\" (id int PRIMARY KEY)");
            config.append("""
                      %s:
                        source: {type: log, connection: shop, tables: ["public.%1$s"]}
                        targets: {dw: {type: database, connection: dw}}
                    """.formatted(name));
        }
        try (Running running = new Running(directory, config.toString());
                Connection locker = dw.connect();
                Statement lock = locker.createStatement()) {
            eventually(() -> assertThat(lags(running).values()).hasSize(8).allMatch(lag -> lag < BEHIND));
            eventually(
                    () -> assertThat(running.get("/health/ready").statusCode()).isEqualTo(200));
            assertThat(running.call("pipelines", "").toString()).doesNotContain(shop.password());

            locker.setAutoCommit(false);
            lock.execute("LOCK TABLE \"frozen-target\"");
            shop.execute("INSERT INTO \"frozen-target\" VALUES (1)");
            running.engine.leg("stopped-capture").stop();
            String sender = shop.rows(
                            "SELECT active_pid FROM pg_replication_slots WHERE slot_name LIKE '%frozen_source%'")
                    .get(0);
            signal("STOP", sender);
            try {
                // Through this, the log moves on while the slots of two pipelines do not.
                shop.execute("CREATE TABLE filler AS SELECT generate_series(1, 20000)");
                eventually(() -> assertThat(lags(running).entrySet())
                        .filteredOn(lag -> lag.getValue() > BEHIND)
                        .extracting(Map.Entry::getKey)
                        .containsExactlyInAnyOrder(
                                "frozen-source",
                                "frozen-source/dw",
                                "frozen-target/dw",
                                "stopped-capture",
                                "stopped-capture/dw"));
                assertThat(running.get("/health/ready").statusCode()).isEqualTo(503);
                eventually(() -> assertThat(running.get("/metrics", "Authorization", running.bearer())
                                .body())
                        .containsPattern("millrace_source_log_held_bytes\\{leg=\"stopped-capture\".* [1-9]"));
                JsonNode past = running.call("history", "{'legs': ['frozen-target/dw'], 'points': 2}")
                        .get(0);
                assertThat(past.get("lagMillis")).hasSize(2).anyMatch(lag -> lag.asLong() > BEHIND / 2);
            } finally {
                signal("CONT", sender);
                locker.rollback();
            }
        }
    }

    private static Map<String, Long> lags(Running running) {
        return running.engine.reports().stream()
                .filter(report -> report.lagMillis() != null)
                .collect(Collectors.toMap(LegReport::id, LegReport::lagMillis));
    }

    private static void signal(String name, String process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + Long.parseLong(process))
                        .start()
                        .waitFor())
                .isZero();
    }
}
