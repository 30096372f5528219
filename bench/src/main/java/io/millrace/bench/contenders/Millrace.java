package io.millrace.bench.contenders;

import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Running;
import io.millrace.bench.harness.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The packaged command, as a user runs it.
 *
 * @param config the config file after its connections {@code source} and {@code target}; {@code PIPELINE} stands for the pipeline's name
 * @param javaOptions added to the caller's {@code JAVA_OPTS}
 * @param arguments what follows {@code run FILE}
 */
public record Millrace(String name, String config, String javaOptions, List<String> arguments) implements Contender {
    public static final String QUEUED = "millrace";
    public static final String DIRECT = "millrace-direct";

    private static final String CONNECTIONS = """
            connections:
              source: {url: "${SOURCE_URL}", user: "${SOURCE_USER}", password: "${SOURCE_PASSWORD}"}
              target: {url: "${TARGET_URL}", user: "${TARGET_USER}", password: "${TARGET_PASSWORD}"}
            """;

    /** Reads the log of every table into {@code target}, the keys of one target in YAML's flow style. */
    public static Millrace fromLog(String name, String target) {
        String config = """
                pipelines:
                  PIPELINE:
                    source: {type: log, connection: source, tables: ["public.*"]}
                    targets:
                      out: {%s}
                """.formatted(target);
        return new Millrace(name, config, "", List.of());
    }

    /** Mirrors through the embedded broker into a target that already equals the source. */
    public static Millrace queued() {
        return fromLog(QUEUED, "type: database, connection: target, load: none");
    }

    public static Millrace direct() {
        return fromLog(DIRECT, "type: database, connection: target, load: none, via: direct");
    }

    public static Contender help() {
        return new Program(QUEUED, List.of(command(), "--help"));
    }

    public Millrace withConfig(String topLevelKeys) {
        return new Millrace(name, config + topLevelKeys + "\n", javaOptions, arguments);
    }

    public Millrace withJavaOptions(String options) {
        return new Millrace(name, config, options, arguments);
    }

    public Millrace untilIdle() {
        return new Millrace(name, config, javaOptions, List.of("--until-idle"));
    }

    @Override
    public void prepare(Lane lane) throws Exception {
        try (Running running = untilIdle().start(lane)) {
            Waiting.until("the first run of " + name, running::finished);
        }
    }

    @Override
    public Running start(Lane lane) throws Exception {
        Path file = writeConfig(lane);
        ProcessBuilder program = Logins.give(new ProcessBuilder(command(), "run", file.toString()), lane);
        program.command().addAll(arguments);
        program.environment().merge("JAVA_OPTS", javaOptions, (callers, ours) -> callers + " " + ours);
        return new Processes(lane.log(), program);
    }

    public Path writeConfig(Lane lane) throws IOException {
        return Files.writeString(configFile(lane), CONNECTIONS + config.replace("PIPELINE", lane.name()));
    }

    static Path configFile(Lane lane) {
        return lane.state().resolve("millrace.yaml");
    }

    public static String command() {
        return System.getProperty("millrace.command");
    }
}
