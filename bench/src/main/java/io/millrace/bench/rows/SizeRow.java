package io.millrace.bench.rows;

import io.millrace.bench.contenders.Command;
import io.millrace.bench.contenders.Millrace;
import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Contents;
import io.millrace.bench.harness.Database;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Options;
import io.millrace.bench.harness.Running;
import io.millrace.bench.harness.Stage;
import io.millrace.bench.harness.Watch;
import io.millrace.bench.report.Measure;
import io.millrace.bench.report.Report;
import io.millrace.bench.report.Results;
import io.millrace.bench.report.Sample;
import io.millrace.bench.workloads.Scripted;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The life of a process with many tables or pipelines, and with ten times as many. Runs once. */
public final class SizeRow implements Row {
    private static final int ROWS_A_TABLE = 500;
    private static final int IDLE_SECONDS = 5;
    private static final String PIPELINE = """
              p%1$d:
                source: {type: log, connection: source, tables: ["public.p%1$d_*"]}
                targets: {out: {type: database, connection: target}}
            """;

    private record Size(String name, int pipelines, int tablesEach) implements Contender {
        Millrace millrace() {
            String config = IntStream.rangeClosed(1, pipelines)
                    .mapToObj(PIPELINE::formatted)
                    .collect(Collectors.joining("", "pipelines:\n", ""));
            return new Millrace(name, config, "", List.of());
        }

        @Override
        public Running start(Lane lane) throws Exception {
            return millrace().start(lane);
        }

        /** The servers keep their limits, locks above all, unless the pipelines cannot do with them. */
        Map<String, String> serverSettings() {
            String slots = Integer.toString(2 * pipelines);
            return pipelines == 1
                    ? Map.of()
                    : Map.of("max_replication_slots", slots, "max_wal_senders", slots, "max_connections", "500");
        }
    }

    @Override
    public String name() {
        return "size";
    }

    @Override
    public void measure(Options options, Report report) throws Exception {
        long rows = Math.max(10, Math.round(ROWS_A_TABLE * options.scale()));
        for (Size size : options.choose(
                new Size("100-tables", 1, 100),
                new Size("1000-tables", 1, 1000),
                new Size("5-pipelines", 5, 4),
                new Size("50-pipelines", 50, 4))) {
            Results results =
                    new Results(List.of("check", "plan", "load", "drain", "restart", "idle", "status", "compare"));
            String held;
            try (Stage stage = Stage.create(name(), new Scripted("many"), options, size.serverSettings())) {
                stage.source().execute("CALL make_tables(%d, %d, %d)".formatted(size.pipelines, size.tablesEach, rows));
                stage.settle();
                held = stage.inEmptyLane(size, lane -> live(size, rows, lane, results));
            }
            report.add(
                    String.format(
                            Locale.ROOT,
                            "Size `%s`: %,d tables of %,d rows; %s",
                            size.name,
                            size.pipelines * size.tablesEach,
                            rows,
                            held),
                    Measure.SECONDS,
                    results);
        }
    }

    /** Returns what the idle process holds. */
    private static String live(Size size, long rows, Lane lane, Results results) throws Exception {
        Millrace untilIdle = size.millrace().untilIdle();
        untilIdle.writeConfig(lane);
        time("check", new Command(0, "check"), lane, results);
        time("plan", new Command(0, "plan"), lane, results);
        time("load", untilIdle, lane, results);
        Contents.of(lane.source()).verify(lane.target());
        lane.source().execute("CALL change_tables(%d, %d, %d)".formatted(size.pipelines, size.tablesEach, rows));
        time("drain", untilIdle, lane, results);
        Contents.of(lane.source()).verify(lane.target());
        time("restart", untilIdle, lane, results);
        try (Watch watch = Watch.start(size, lane)) {
            watch.until(
                    "every leg to run",
                    () -> Files.readAllLines(lane.log()).stream()
                                    .filter(line -> line.endsWith(": running"))
                                    .count()
                            >= 2L * size.pipelines);
            // The compiler is still at work on the start.
            TimeUnit.SECONDS.sleep(IDLE_SECONDS);
            watch.begin();
            TimeUnit.SECONDS.sleep(IDLE_SECONDS);
            results.add("idle", watch.end(watch.secondsUntil(Instant.now())));
            String held = "idle with %d threads, and %s connections to the source and %s to the target"
                    .formatted(watch.threads(), connections(lane.source()), connections(lane.target()));
            time("status", new Command(0, "status"), lane, results);
            time("compare", new Command(0, "compare"), lane, results);
            return held;
        }
    }

    private static void time(String phase, Contender command, Lane lane, Results results) throws Exception {
        Sample sample = Watch.toItsEnd(command, lane);
        System.err.printf(Locale.ROOT, "  %s, %s: %.2f%n", lane.name(), phase, sample.figure());
        results.add(phase, sample);
    }

    private static String connections(Database database) throws SQLException {
        return database.value("SELECT count(*) - 1 FROM pg_stat_activity WHERE client_addr IS NOT NULL");
    }
}
