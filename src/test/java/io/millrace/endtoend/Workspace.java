package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.jdbc.local.ScratchDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** A user's directory, in which the packaged command is run. Closing it kills whatever was started. */
public final class Workspace implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("millrace.patience", 90));

    private static final Path CACHE = Path.of("target", "cache").toAbsolutePath();

    private final Path directory;
    private final Map<String, String> environment = new HashMap<>();
    private final List<Command> started = new ArrayList<>();

    /** One run of the command. */
    public record Command(Process process, Path out, Path error) {
        /** Waits for the end. */
        public int status() throws InterruptedException {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as(this::text)
                    .isTrue();
            return process.exitValue();
        }

        public Command expect(int status) throws InterruptedException {
            assertThat(status()).as(this::text).isEqualTo(status);
            return this;
        }

        /** Both streams so far. */
        public String text() {
            try {
                return Files.readString(out) + Files.readString(error);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        public JsonNode json() throws IOException {
            return new ObjectMapper().readTree(out.toFile());
        }

        public Command awaitText(String expected) {
            await().atMost(PATIENCE)
                    .pollInterval(Duration.ofMillis(30))
                    .until(() -> !process.isAlive() || text().contains(expected));
            assertThat(text()).contains(expected);
            return this;
        }

        public void kill() throws InterruptedException {
            process.destroyForcibly().waitFor();
        }

        /** Sends SIGTERM. */
        public Command terminate() {
            process.destroy();
            return this;
        }
    }

    public Workspace(Path directory) {
        this.directory = directory;
        // Tests are short, and share the processors with the databases.
        environment.put("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1 -Duser.timezone=America/St_Johns");
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("XDG_CACHE_HOME", CACHE.toString());
        if (CACHE.toFile().mkdir()) {
            warmUp();
        }
    }

    /** The first run decides which classes all later ones find archived, and the demo loads the most. */
    private static void warmUp() {
        try (Workspace first = new Workspace(CACHE)) {
            first.run(0, "demo", "--seconds", "1");
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public Path path(String name) {
        return directory.resolve(name);
    }

    public void export(String name, String value) {
        environment.put(name, value);
    }

    /** Writes millrace.yaml: a connection to each database, then the rest. */
    void configure(Map<String, ? extends ScratchDatabase> databases, String rest) throws IOException {
        StringBuilder text = new StringBuilder("connections:\n");
        new TreeMap<>(databases).forEach((name, database) -> {
            String variable = name.toUpperCase(Locale.ROOT) + "_PASSWORD";
            export(variable, database.password());
            text.append("  %s: {url: \"%s\", user: %s, password: \"${%s}\"}\n"
                    .formatted(name, database.url(), database.user(), variable));
        });
        Files.writeString(path("millrace.yaml"), text + rest);
    }

    public Command start(String... arguments) throws IOException {
        return launch(System.getProperty("millrace.command"), arguments);
    }

    /** Starts any other program. */
    public Command launch(String program, String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(program));
        line.addAll(List.of(arguments));
        Path out = Files.createTempFile(directory, arguments[0], ".out");
        Path error = Files.createTempFile(directory, arguments[0], ".error");
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(error.toFile());
        builder.environment().putAll(environment);
        Command command = new Command(builder.start(), out, error);
        started.add(command);
        return command;
    }

    /** Runs a command to its end and requires the exit status. */
    public Command run(int status, String... arguments) throws IOException, InterruptedException {
        return start(arguments).expect(status);
    }

    public Command drain() throws IOException, InterruptedException {
        return run(0, "run", "--until-idle");
    }

    @Override
    public void close() {
        // Waiting for one that ended long ago would wait for whoever has its id now.
        started.stream()
                .map(command -> command.process)
                .filter(Process::isAlive)
                .forEach(process -> process.destroyForcibly().onExit().join());
    }
}
