package io.millrace.bench.harness;

import io.millrace.bench.report.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Starts a contender and measures it from outside. Start-up lasts until {@link #begin}, the timed part until {@link #end}. */
public final class Watch implements AutoCloseable {
    private final Instant launched;
    private final Running running;
    private final Usage usage = new Usage();
    private Instant begun;
    private double cpuAtBegin;
    private double machineCpuAtBegin;

    private Watch(Instant launched, Running running) {
        this.launched = launched;
        this.running = running;
        begun = launched;
    }

    public static Watch start(Contender contender, Lane lane) throws Exception {
        awaitStartUpArchive();
        // Files copied for this run must not be flushed during it.
        new ProcessBuilder("sync", "--file-system", lane.state().toString())
                .inheritIO()
                .start()
                .waitFor();
        Watch watch = new Watch(Instant.now(), contender.start(lane));
        watch.machineCpuAtBegin = Usage.machineCpuSeconds();
        return watch;
    }

    /** The figure is the seconds from the launch until it has ended. */
    public static Sample toItsEnd(Contender contender, Lane lane) throws Exception {
        try (Watch watch = start(contender, lane)) {
            watch.untilFinished();
            return watch.end(watch.secondsUntil(Instant.now()));
        }
    }

    // After its first run Millrace's launcher builds a class-data archive in the background.
    private static void awaitStartUpArchive() throws Exception {
        Path cache = Files.createDirectories(Path.of(System.getenv("XDG_CACHE_HOME"), "millrace", "startup"));
        Waiting.until("the launcher's archive in " + cache, () -> {
            try (Stream<Path> entries = Files.list(cache)) {
                return entries.noneMatch(entry -> entry.toString().endsWith(".making"));
            }
        });
    }

    public void until(String what, Callable<Boolean> condition) throws Exception {
        Waiting.until(what, () -> {
            boolean finished = finished();
            if (condition.call()) {
                return true;
            }
            if (finished) {
                throw new IllegalStateException("it ended before " + what);
            }
            return false;
        });
    }

    public void untilFinished() throws Exception {
        Waiting.until("the contender to end", this::finished);
    }

    private boolean finished() throws Exception {
        readUsage();
        return running.finished();
    }

    private void readUsage() throws Exception {
        for (long processId : running.processIds()) {
            usage.read(processId);
        }
    }

    public long threads() throws Exception {
        try (Stream<Path> tasks =
                Files.list(Path.of("/proc", running.processIds().get(0).toString(), "task"))) {
            return tasks.count();
        }
    }

    public void begin() throws Exception {
        begun = Instant.now();
        readUsage();
        cpuAtBegin = usage.cpuSeconds();
        machineCpuAtBegin = Usage.machineCpuSeconds();
    }

    /** Counts from {@link #begin}, or without one from the launch. */
    public double secondsUntil(Instant end) {
        return Duration.between(begun, end).toNanos() / 1e9;
    }

    public Sample end(double figure) throws Exception {
        readUsage();
        return new Sample(
                figure,
                Math.abs(secondsUntil(launched)),
                usage.cpuSeconds() - cpuAtBegin,
                Usage.machineCpuSeconds() - machineCpuAtBegin,
                usage.peakMegabytes());
    }

    @Override
    public void close() throws IOException, SQLException {
        running.close();
    }
}
