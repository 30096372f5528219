package io.millrace.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.local.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A program with a directory of its own, as on a machine of its own. */
public final class Node implements AutoCloseable {
    private final Path directory;
    private final ProcessBuilder program;
    private volatile @Nullable Process process;
    private long logStart;

    Node(Path directory, ProcessBuilder program) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.program = program.directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()));
        Files.createFile(log());
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public Path directory() {
        return directory;
    }

    /** What it has printed since it was last started. */
    public String output() throws IOException {
        try (InputStream in = Files.newInputStream(log())) {
            in.skipNBytes(logStart);
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    boolean isAlive() {
        return process != null && process.isAlive();
    }

    void start() throws IOException {
        logStart = Files.size(log());
        process = program.start();
    }

    void freeze() {
        signal("STOP");
    }

    void thaw() {
        signal("CONT");
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private Path log() {
        return directory.resolve("log");
    }

    private void signal(String name) {
        Programs.run(new ProcessBuilder(
                "sh", "-c", "kill -" + name + " " + requireNonNull(process).pid()));
    }
}
