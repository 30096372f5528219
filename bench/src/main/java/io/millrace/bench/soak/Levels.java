package io.millrace.bench.soak;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.partitioningBy;

import io.millrace.bench.soak.check.Failure;
import io.millrace.bench.soak.rig.Disk;
import io.millrace.bench.soak.rig.Servers;
import io.millrace.bench.soak.rig.Subject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Millrace uses at each quiet point, which must not grow. */
final class Levels {
    private static final long MEGABYTE = 1 << 20;
    private static final int RELEASE_SECONDS = 60;
    private static final Pattern HEAP = Pattern.compile("Total +\\d+ +(\\d+)");
    private static final Pattern THREAD = Pattern.compile("^\"([^\"]+)\"", Pattern.MULTILINE);
    private static final Pattern POOL = Pattern.compile("activemq|millrace-http");
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+)");

    private final List<Sample> samples = new ArrayList<>();

    private enum Gauge {
        HEAP("heap after GC, MB", true, 24),
        RESIDENT("resident, MB", true, 120),
        THREADS("own threads", true, 20),
        // A pool keeps the threads of the last fault's rush for a minute.
        POOLED("pooled threads", true, 80),
        FILES("open files", true, 40),
        STATE("other state, MB", false, 48),
        // The journal fills a pool of 32 files before it is at its level.
        BROKER("embedded broker, MB", false, 320),
        QUEUED("on external broker", false, 200),
        LOG("retained WAL, MB", false, 96),
        TRIGGERED("change table rows", false, 6000);

        final String label;
        final boolean ofProcess;
        final long allowance;

        Gauge(String label, boolean ofProcess, long allowance) {
            this.label = label;
            this.ofProcess = ofProcess;
            this.allowance = allowance;
        }
    }

    private record Sample(long processId, Map<Gauge, Long> values) {
        long of(Gauge gauge) {
            return requireNonNull(values.get(gauge));
        }
    }

    /** Throws if a gauge is further above its first reading than it may be. Those of a process begin anew with it. */
    void sample(Subject subject, Servers servers, Disk disk) throws IOException, SQLException, InterruptedException {
        Path process = Path.of("/proc", Long.toString(subject.processId()));
        Map<Gauge, Long> values = new EnumMap<>(Gauge.class);
        values.put(Gauge.HEAP, find(HEAP, subject.ask("GC.class_histogram")) / MEGABYTE);
        values.put(Gauge.RESIDENT, find(RESIDENT, Files.readString(process.resolve("status"))) / 1024);
        Map<Boolean, Long> threads = THREAD.matcher(subject.ask("Thread.print"))
                .results()
                .collect(partitioningBy(name -> POOL.matcher(name.group(1)).find(), counting()));
        values.put(Gauge.THREADS, requireNonNull(threads.get(false)));
        values.put(Gauge.POOLED, requireNonNull(threads.get(true)));
        values.put(Gauge.FILES, entries(process.resolve("fd")));
        long broker = bytes(disk.state().resolve("broker").toFile());
        values.put(Gauge.BROKER, broker / MEGABYTE);
        values.put(
                Gauge.STATE,
                (bytes(disk.state().toFile()) + bytes(disk.flatFiles().toFile()) - broker) / MEGABYTE);
        values.put(Gauge.QUEUED, servers.artemis.queuedMessages());
        values.put(Gauge.LOG, retainedLog(servers));
        values.put(
                Gauge.TRIGGERED,
                Long.parseLong(servers.shop.value("SELECT count(*) FROM millrace_stock.millrace_stock_changes")));
        Sample now = new Sample(subject.processId(), values);
        samples.add(now);
        for (Gauge gauge : Gauge.values()) {
            long first = samples.stream()
                    .filter(sample -> !gauge.ofProcess || sample.processId == now.processId)
                    .findFirst()
                    .orElseThrow()
                    .of(gauge);
            if (now.of(gauge) > first + gauge.allowance) {
                throw new Failure(gauge.label + " has grown from " + first + " to " + now.of(gauge));
            }
        }
    }

    /** A column for each quiet point. */
    @Override
    public String toString() {
        StringBuilder table = new StringBuilder(String.format("%-22s", "Process"));
        List<Long> processes =
                samples.stream().map(Sample::processId).distinct().toList();
        samples.forEach(sample -> table.append(String.format("%6d", processes.indexOf(sample.processId) + 1)));
        for (Gauge gauge : Gauge.values()) {
            table.append(String.format("%n  %-20s", gauge.label));
            samples.forEach(sample -> table.append(String.format("%6d", sample.of(gauge))));
        }
        return table.toString();
    }

    /** After a long fault the server lets go of its log only at its next marks, which come 15 seconds apart. */
    private static long retainedLog(Servers servers) throws SQLException, InterruptedException {
        for (int waited = 0; ; waited++) {
            long retained = Long.parseLong(servers.shop.value(
                            "SELECT max(pg_current_wal_lsn() - restart_lsn) FROM pg_replication_slots"))
                    / MEGABYTE;
            if (retained <= Gauge.LOG.allowance || waited == RELEASE_SECONDS) {
                return retained;
            }
            TimeUnit.SECONDS.sleep(1);
        }
    }

    private static long find(Pattern number, String text) {
        return Long.parseLong(
                number.matcher(text).results().findFirst().orElseThrow().group(1));
    }

    private static long entries(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.count();
        }
    }

    /** Unlike a walk, this does not mind files that go meanwhile. */
    private static long bytes(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(Levels::bytes).sum();
    }
}
