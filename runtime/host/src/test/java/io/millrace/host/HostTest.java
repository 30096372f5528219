package io.millrace.host;

import static io.millrace.host.Running.DROP;
import static io.millrace.host.Running.PATIENCE;
import static io.millrace.host.Running.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.engine.Scheduler;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostTest {
    @TempDir
    Path directory;

    @Test
    void closeWaitsForASlowBatch() throws Exception {
        AtomicBoolean inHand = new AtomicBoolean();
        Leg leg;
        try (Running running = new Running(directory, DROP)) {
            leg = running.engine.leg("notes/db");
            leg.watch(batch -> {
                if (!inHand.getAndSet(true)) {
                    await().pollDelay(Duration.ofMillis(1500)).until(() -> true);
                }
            });
            running.drop("a.csv", "id,note\n1,a\n");
            await().atMost(PATIENCE).untilTrue(inHand);
        }

        assertThat(leg.status().state()).isEqualTo(LegState.NOT_RUNNING);
    }

    @Test
    void isNotReadyAfterAFailedRun() throws Exception {
        try (Running running = new Running(directory, DROP + "    schedule: manual\n")) {
            eventually(() -> assertThat(running.get("/health/ready").body()).isEqualTo("up\n"));
            running.drop("a.csv", "id,note\nnone,a\n");

            assertThat(running.post("/api/start", "{\"job\": \"notes\"}", "Authorization", running.bearer())
                            .body())
                    .contains("problems");

            assertThat(running.get("/health/ready").body()).isEqualTo("down\n");
            assertThat(running.get("/metrics", "Authorization", running.bearer())
                            .body())
                    .contains("millrace_ready{leg=\"notes/db\",pipeline=\"notes\"} 0.0");
        }
    }

    @Test
    void commandsOwnProcessLeavesTheConsolesPortAlone() throws Exception {
        try (Running service = new Running(directory.resolve("service"), DROP);
                Running errand = new Running(
                        directory.resolve("errand"),
                        DROP + "console: {listen: \"" + service.link().getAuthority() + "\"}",
                        Scheduler.Mode.ERRAND)) {
            assertThat(errand.host.consoleLink()).isEmpty();
        }
    }

    @Test
    void tailThatNamesNoLegShowsAll() throws Exception {
        try (Running running = new Running(directory, DROP)) {
            URLConnection tail = running.link().resolve("/api/tail").toURL().openConnection();
            tail.setRequestProperty("Authorization", running.bearer());
            tail.setDoOutput(true);
            tail.getOutputStream().close();
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(tail.getInputStream(), UTF_8))) {
                assertThat(lines.readLine()).isEqualTo("{}");
                running.drop("a.csv", "id,note\n1,rye\n");

                await().atMost(PATIENCE)
                        .untilAsserted(() -> assertThat(lines.readLine()).contains("\"note\":\"rye\""));
            }
        }
    }
}
