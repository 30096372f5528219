package io.millrace.endtoend.schedules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.sun.net.httpserver.HttpServer;
import io.millrace.engine.PauseOrder;
import io.millrace.engine.Pausing;
import io.millrace.leg.LegState;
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
    void tellsOfLagOnlyWhileTheLegIsMeantToFlow() throws Exception {
        // With no folder to read, the leg retries for ever.
        drop("in", "a file in the folder's place");
        start(watched("{lag: 5m, stopped: false}", "notes"));
        PauseOrder order = new PauseOrder(List.of("notes/out"), false);
        new Pausing(engine, note -> {}).pause(order);
        passTime(Duration.ofHours(1));
        stop();
        assertThat(received).isEmpty();

        start(watched("{lag: 5m, stopped: false}", "notes"));
        new Pausing(engine, note -> {}).resume(order);
        soon().until(() -> {
            passTime(Duration.ofMinutes(1));
            return events().equals(List.of("lag"));
        });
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

    private List<String> events() {
        return received.stream()
                .map(body -> body.get("event").asText() + (body.get("recovered").asBoolean() ? " is over" : ""))
                .toList();
    }

    private String watched(String when, String table) {
        return """
                connections: {chat: {url: "http://127.0.0.1:%d/hook"}}
                alerts: {ops: {connection: chat, when: %s}}
                pipelines:
                  notes: {source: %s, targets: {out: %s}}
                """.formatted(
                webhook.getAddress().getPort(), when, drops("in").replace("notes", table), files("out", "via: direct"));
    }
}
