package io.millrace.bench.soak.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.bench.contenders.Millrace;
import io.millrace.bench.soak.check.Failure;
import io.millrace.jdbc.local.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The packaged command, and a watch on what it logs. */
public final class Subject implements AutoCloseable {
    private static final Duration COMMAND_PATIENCE = Duration.ofMinutes(3);
    private static final int REFRESH_SECONDS = 6;
    private static final Pattern PROBLEM = Pattern.compile(" (retrying|stopped|standby): .*\\(([a-z-]+)\\)$");

    private final Path directory;
    private final Map<String, String> environment;
    private final Timeline timeline;
    private final Tally problems = new Tally();
    private final List<Process> launched = new CopyOnWriteArrayList<>();
    private volatile @Nullable Process process;
    private volatile boolean flowing;
    private volatile @Nullable String trouble;

    /** @param directory holds millrace.yaml */
    public Subject(Path directory, Map<String, String> environment, Timeline timeline) {
        this.directory = directory;
        this.environment = environment;
        this.timeline = timeline;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public synchronized void start() throws IOException {
        flowing = false;
        process = launch("run");
    }

    /** @param end {@link #kill} or {@link #terminate} */
    public synchronized void restart(Runnable end) throws IOException {
        end.run();
        start();
    }

    public synchronized void kill() {
        Process running = process;
        process = null;
        if (running != null) {
            // Process.destroyForcibly would also close the stream, and lose the last words.
            running.toHandle().destroyForcibly();
            running.onExit().join();
        }
    }

    /** Sends SIGTERM, and requires an end. */
    public synchronized void terminate() {
        Process running = requireNonNull(process);
        process = null;
        running.toHandle().destroy();
        awaitEnd(running, "SIGTERM");
    }

    public synchronized void freezeFor(Duration time) throws InterruptedException {
        freeze(processId(), time);
    }

    public static void freeze(long processId, Duration time) throws InterruptedException {
        Programs.run(new ProcessBuilder("sh", "-c", "kill -STOP " + processId));
        try {
            Thread.sleep(time.toMillis());
        } finally {
            Programs.run(new ProcessBuilder("sh", "-c", "kill -CONT " + processId));
        }
    }

    /** Asks the running process for a reload, which may go on after this returns. False if it is too early to ask. */
    public synchronized boolean refresh(String pipeline, String target) throws IOException, InterruptedException {
        if (!flowing) {
            return false;
        }
        Process command = launch("refresh", "--pipeline", pipeline, "--target", target);
        command.waitFor(REFRESH_SECONDS, TimeUnit.SECONDS);
        command.destroyForcibly().waitFor();
        return true;
    }

    /** Requires that {@code run --until-idle} succeeds. */
    public void drain() throws IOException {
        Process command = launch("run", "--until-idle");
        awaitEnd(command, "run --until-idle");
        if (command.exitValue() != 0) {
            throw new Failure("run --until-idle exited with " + command.exitValue());
        }
    }

    /** Throws if the process has ended by itself, or needs a person. */
    public void requireHealth() {
        Process running = process;
        if (trouble != null) {
            throw new Failure("a leg has stopped: " + trouble);
        }
        // A process is forgotten before it is ended.
        if (running != null && !running.isAlive() && running.equals(process)) {
            throw new Failure("Millrace exited by itself with " + running.exitValue());
        }
    }

    public long processId() {
        return requireNonNull(process).pid();
    }

    /** What legs retried, by its code. */
    public Tally problems() {
        return problems;
    }

    /** What a diagnostic command of the JDK prints. */
    public String ask(String command) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return Programs.run(new ProcessBuilder(
                "timeout", "60", jcmd, "-J-XX:TieredStopAtLevel=1", Long.toString(processId()), command));
    }

    /** What {@code millrace status} prints. The threads' stacks go to a file. */
    public String diagnose(Path stacks) throws IOException {
        Process running = process;
        if (running != null && running.isAlive()) {
            Files.writeString(stacks, ask("Thread.print"));
        }
        ProcessBuilder status = program("status");
        status.command().addAll(0, List.of("timeout", "60"));
        return new String(status.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Override
    public void close() {
        process = null;
        // Waiting for one that ended long ago would wait for whoever has its id now.
        launched.stream()
                .filter(Process::isAlive)
                .forEach(command -> command.destroyForcibly().onExit().join());
    }

    synchronized void forbidWritesFor(Duration time) throws InterruptedException {
        Programs.run(new ProcessBuilder("prlimit", "--pid=" + processId(), "--fsize=0:"));
        Thread.sleep(time.toMillis());
        Programs.run(new ProcessBuilder("prlimit", "--pid=" + processId(), "--fsize=unlimited:"));
    }

    private static void awaitEnd(Process command, String what) {
        if (command.onExit()
                .completeOnTimeout(command, COMMAND_PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            throw new Failure(what + " did not end Millrace within " + COMMAND_PATIENCE.toMinutes() + " minutes");
        }
    }

    private ProcessBuilder program(String... arguments) {
        ProcessBuilder program = new ProcessBuilder(Millrace.command()).directory(directory.toFile());
        program.command().addAll(List.of(arguments));
        program.environment().putAll(environment);
        return program.redirectErrorStream(true);
    }

    private Process launch(String... arguments) throws IOException {
        Process started = program(arguments).start();
        launched.add(started);
        Thread reader = new Thread(() -> {
            try (BufferedReader lines = started.inputReader(UTF_8)) {
                for (String line; (line = lines.readLine()) != null; ) {
                    timeline.add("  " + arguments[0] + "| " + line);
                    if (started.equals(process)) {
                        watch(line);
                    }
                }
            } catch (IOException e) {
                timeline.add(arguments[0] + " was ended");
            }
        });
        reader.setDaemon(true);
        reader.start();
        return started;
    }

    private void watch(String line) {
        flowing |= line.endsWith(": running");
        Matcher problem = PROBLEM.matcher(line);
        if (problem.find()) {
            problems.count(problem.group(2));
            if (problem.group(1).equals("stopped")) {
                trouble = line;
            }
        }
    }
}
