package io.millrace.endtoend.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.LegReport;
import io.millrace.engine.Scheduler;
import io.millrace.host.Host;
import io.millrace.leg.LegState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs a config of drop folders and flat files in this process. */
@Timeout(120)
abstract class HostedTestBase {
    @TempDir
    Path home;

    Engine engine;
    private Host host;
    private volatile Instant now = Instant.parse("2027-03-01T00:00:00Z");

    @AfterEach
    void stop() {
        if (host != null) {
            host.close();
            engine.config().broker().close();
            host = null;
        }
    }

    /** A source that reads the folder of that name. */
    static String drops(String folder) {
        return "{type: files, directory: %s, table: notes, key: [id], format: csv, settle: 0s, poll: 50ms}"
                .formatted(folder);
    }

    /** A target that writes to the folder of that name, and hardens nothing by the clock. */
    static String files(String folder, String more) {
        return "{type: flat-file, directory: %s, format: csv, harden: {every: 1h}, %s}".formatted(folder, more);
    }

    /** An action that adds a line to the file {@code log}. */
    static String logging(String shellText) {
        return "{command: [sh, -c, 'echo %s >> log']}".formatted(shellText);
    }

    Config read(String yaml) throws IOException {
        return ConfigFile.read(Files.writeString(home.resolve("millrace.yaml"), yaml), Map.of());
    }

    void start(String yaml) throws IOException {
        start(yaml, Scheduler.Mode.SERVICE);
    }

    void start(String yaml, Scheduler.Mode mode) throws IOException {
        Config config = read(yaml);
        engine = new Engine(config, LegIds.pick(config, List.of()), new SetClock());
        engine.scheduler().mode(mode);
        host = new Host(engine);
    }

    void setClock(String time) {
        now = Instant.parse(time);
    }

    void passTime(Duration time) {
        now = now.plus(time);
    }

    void drop(String name, String content) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        Files.move(Files.writeString(home.resolve("incoming"), content), file);
    }

    /** The lines of the folder's hardened files. */
    String hardened(String folder) throws IOException {
        StringBuilder text = new StringBuilder();
        if (Files.exists(home.resolve(folder))) {
            try (Stream<Path> files = Files.walk(home.resolve(folder))) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".csv")).toList()) {
                    text.append(Files.readString(file));
                }
            }
        }
        return text.toString();
    }

    List<String> log() throws IOException {
        return Files.exists(home.resolve("log")) ? Files.readAllLines(home.resolve("log")) : List.of();
    }

    LegReport report(String leg) {
        return engine.reports().stream()
                .filter(report -> report.id().equals(leg))
                .findFirst()
                .orElseThrow();
    }

    void awaitState(String leg, LegState state) {
        soon().untilAsserted(() ->
                assertThat(report(leg).state()).as("%s", report(leg)).isEqualTo(state));
    }

    void awaitRest(String leg, String until) {
        soon().untilAsserted(() -> assertThat(report(leg).resumesAt()).isEqualTo(until));
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(Long.getLong("millrace.patience", 60)))
                .pollInterval(Duration.ofMillis(20));
    }

    private final class SetClock extends Clock {
        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }
}
