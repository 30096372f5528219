package io.millrace.endtoend.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.sun.net.httpserver.HttpServer;
import io.millrace.engine.PauseOrder;
import io.millrace.engine.Pausing;
import io.millrace.leg.LegState;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AlertsTest extends HostedTestBase {
    private final List<JsonNode> received = new CopyOnWriteArrayList<>();
    private final AtomicInteger refused = new AtomicInteger();
    private volatile boolean down;
    private HttpServer webhook;

    @BeforeEach
    void listen() throws IOException {
        webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        webhook.createContext("/hook", exchange -> {
            try (exchange) {
                boolean refusing = down;
                if (refusing) {
                    refused.incrementAndGet();
                } else {
                    received.add(new ObjectMapper().readTree(exchange.getRequestBody()));
                }
                exchange.sendResponseHeaders(refusing ? 503 : 204, -1);
            }
        });
        webhook.start();
    }

    @AfterEach
    void close() {
        webhook.stop(0);
    }

    @Test
    void tellsOnceOfAStopAndOnceOfTheRecoveryThroughRestartsAndAnOutage() throws Exception {
        drop("in/a.csv", "id,note\n1,first\n");
        start(watched("{}", "notes"));
        soon().until(() -> report("notes/out").changes() == 1);
        stop();

        down = true;
        start(watched("{}", "renamed"));
        awaitState("notes/out", LegState.STOPPED);
        stop();
        assertThat(refused).hasPositiveValue();

        down = false;
        start(watched("{}", "renamed"));
        awaitState("notes/out", LegState.STOPPED);
        stop();
        assertThat(events()).containsExactly("stopped");
        assertThat(received.get(0).get("text").asText()).contains("notes/out has stopped", "config-changed");

        start(watched("{}", "notes"));
        soon().until(() -> events().equals(List.of("stopped", "stopped is over")));
    }

    @Test
    void tellsOfLagAndOfRetryingOnlyWhileTheLegIsMeantToFlow() throws Exception {
        // With no folder to read, the leg retries for ever.
        drop("in", "a file in the folder's place");
        start(watched("{lag: 5m}", "notes"));
        PauseOrder order = new PauseOrder(List.of("notes/out"), false);
        new Pausing(engine, note -> {}).pause(order);
        passTime(Duration.ofHours(1));
        stop();
        assertThat(received).isEmpty();

        start(watched("{lag: 5m}", "notes"));
        new Pausing(engine, note -> {}).resume(order);
        soon().until(() -> {
            passTime(Duration.ofMinutes(1));
            return events().stream().sorted().toList().equals(List.of("down", "lag"));
        });
    }

    @Test
    void tellsOnceOfRunsThatGoOnFailing() throws Exception {
        drop("in/a.csv", "id,note\n1,first\n");
        String config = hook("{}") + """
                pipelines:
                  notes:
                    source: %s
                    targets: {out: %s}
                    schedule: {every: 1h, until: {idle: 1h, elapsed: 1m}}
                    on-completion: {command: [test, -e, mended]}
                """.formatted(drops("in"), files("out", "via: direct"));
        start(config);
        awaitRest("notes/out", "2027-03-01T01:00:00Z");
        runAt("2027-03-01T01:00:00Z");
        stop();
        assertThat(events()).containsExactly("stopped");

        setClock("2027-03-01T02:00:00Z");
        start(config);
        awaitState("notes/out", LegState.RUNNING);
        await().during(Duration.ofMillis(1200)).until(() -> events().equals(List.of("stopped")));

        drop("mended", "");
        runAt("2027-03-01T02:30:00Z");
        stop();
        assertThat(events()).containsExactly("stopped", "stopped is over");
    }

    @Test
    void tellsOfParkedTransactionsAndOfTheLogThatAPausedCaptureHolds() throws Exception {
        TestDatabase shop = SharedPostgres.freshDatabase();
        TestDatabase dw = SharedPostgres.freshDatabase();
        shop.execute("CREATE TABLE orders (id int PRIMARY KEY, total int)");
        dw.execute("CREATE TABLE orders (id int PRIMARY KEY, total int CHECK (total > 0))");
        String config = hook("{parked: 1, source-log-held: 1MB}")
                + """
                  shop: {url: "%s", user: %s, password: "%s"}
                  dw: {url: "%s", user: %s, password: "%s"}
                pipelines:
                  %s:
                    source: {type: log, connection: shop, tables: [public.orders]}
                    targets: {dw: {type: database, connection: dw, via: direct, on-error: park}}
                """.formatted(
                        shop.url(), shop.user(), shop.password(), dw.url(), dw.user(), dw.password(), shop.name());
        String leg = shop.name() + "/dw";
        start(config);
        soon().until(() -> engine.leg(leg).status().caughtUpTo() != null);
        shop.execute("INSERT INTO orders VALUES (1, -1)");
        new Pausing(engine, note -> {}).pause(new PauseOrder(List.of(leg), true));
        stop();
        assertThat(events()).contains("parked");

        shop.execute("CREATE TABLE filler AS SELECT generate_series(1, 50000)");
        start(config);
        soon().until(() -> events().contains("source-log-held"));
        assertThat(events()).containsOnlyOnce("parked").doesNotContain("parked is over");
    }

    @Test
    void mailsTheOutcomeOfARun() throws Exception {
        GreenMail mail = new GreenMail(new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
        mail.start();
        try {
            drop("in/a.csv", "id,note\n1,private\n");
            start("""
                    connections: {mail: {url: "smtp://127.0.0.1:%d", from: millrace@example.com}}
                    alerts: {ops: {connection: mail, to: ops@example.com}}
                    pipelines:
                      notes: {source: %s, targets: {out: %s}, schedule: manual, on-completion: {notify: ops}}
                    """.formatted(mail.getSmtp().getPort(), drops("in"), files("out", "via: direct")));

            engine.scheduler().run("notes");
            stop();

            assertThat(mail.getReceivedMessages()).singleElement().satisfies(message -> {
                assertThat(message.getSubject()).isEqualTo("Millrace: notes has completed its run");
                assertThat(message.getContent().toString())
                        .contains("Changes: 1")
                        .doesNotContain("private");
            });
        } finally {
            mail.stop();
        }
    }

    private void runAt(String time) {
        setClock(time);
        awaitState("notes/out", LegState.RUNNING);
        passTime(Duration.ofMinutes(1));
        soon().until(engine.scheduler()::idle);
    }

    /** More connections may follow. */
    private String hook(String when) {
        return """
                alerts: {ops: {connection: chat, when: %s}}
                connections:
                  chat: {url: "http://127.0.0.1:%d/hook"}
                """.formatted(when, webhook.getAddress().getPort());
    }

    private List<String> events() {
        return received.stream()
                .map(body -> body.get("event").asText() + (body.get("recovered").asBoolean() ? " is over" : ""))
                .toList();
    }

    private String watched(String when, String table) {
        return hook(when)
                + "pipelines: {notes: {source: %s, targets: {out: %s}}}"
                        .formatted(drops("in").replace("notes", table), files("out", "via: direct"));
    }
}
