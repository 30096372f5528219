package io.millrace.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A program that the config names as an action. It runs with no shell between. */
public record Program(List<String> command, Path directory, Duration timeout) {
    private static final int OUTPUT_SHOWN = 400;

    /**
     * @param output a scratch file for what it prints
     * @throws IOException with a message that says what went wrong
     */
    public void run(Map<String, String> environment, Path output) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        environment.forEach((name, value) -> builder.environment().put(name, value.replace('\0', ' ')));
        Process process = builder.start();
        String program = command.get(0);
        try {
            process.getOutputStream().close();
            if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new IOException(program + " was ended after " + timeout.toSeconds() + " seconds");
            }
            if (process.exitValue() != 0) {
                throw new IOException(program + " exited with status " + process.exitValue() + ": " + end(output));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(program + " was interrupted", e);
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
    }

    private static String end(Path output) throws IOException {
        try (InputStream in = Files.newInputStream(output)) {
            in.skipNBytes(Math.max(0, Files.size(output) - OUTPUT_SHOWN));
            return new String(in.readNBytes(OUTPUT_SHOWN), UTF_8)
                    .replaceAll("[\\s\\p{Cntrl}]+", " ")
                    .strip();
        }
    }
}
