package io.millrace.bench.rows;

import io.millrace.bench.contenders.Command;
import io.millrace.bench.contenders.Millrace;
import io.millrace.bench.contenders.SourceClient;
import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Contents;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Options;
import io.millrace.bench.harness.Probe;
import io.millrace.bench.harness.Rounds;
import io.millrace.bench.harness.Running;
import io.millrace.bench.harness.Stage;
import io.millrace.bench.harness.Waiting;
import io.millrace.bench.harness.Watch;
import io.millrace.bench.report.Goal;
import io.millrace.bench.report.Measure;
import io.millrace.bench.report.Report;
import io.millrace.bench.report.Results;
import io.millrace.bench.report.Sample;
import io.millrace.bench.workloads.Scripted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Finding one changed, one missing and one extra row while the table is written, beside copying the table out. */
public final class CompareRow implements Row {
    private static final int ROWS = 10_000_000;
    private static final int WRITES_PER_SECOND = 500;
    private static final String COPY = "psql-copy-out";

    // Only even keys are written, and so the odd ones that are damaged stay so.
    private static final String WRITES = """
            \\set id 2 * random(1, %d)
            UPDATE orders SET status = 'shipped', total = total + 1 WHERE id = :id;
            """;

    @Override
    public String name() {
        return "compare";
    }

    @Override
    public void measure(Options options, Report report) throws Exception {
        List<Contender> contenders = options.choose(
                new Command(1, "compare"),
                new SourceClient(COPY, "psql", List.of("--no-psqlrc", "--command=\\copy orders TO '/dev/null'")));
        if (contenders.isEmpty()) {
            return;
        }
        long rows = Math.max(100, Math.round(ROWS * options.scale()));
        Millrace pipeline = Millrace.fromLog(Millrace.QUEUED, "type: database, connection: target");
        System.err.println("compare: writing and loading the rows");
        try (Stage stage = Stage.create(name(), new Scripted("bulk"), options)) {
            stage.source().execute("CALL place_orders(1, " + rows + ")");
            stage.settle();
            report.add(
                    String.format(
                            Locale.ROOT,
                            "Compare: 3 wrong rows among %,d, under %d updates a second",
                            rows,
                            WRITES_PER_SECOND),
                    Measure.SECONDS,
                    stage.inEmptyLane(pipeline, lane -> {
                        pipeline.prepare(lane);
                        lane.target().execute("VACUUM ANALYZE", "CHECKPOINT");
                        try (Running unused = pipeline.start(lane)) {
                            return underWrites(stage, lane, rows, options, contenders);
                        }
                    }),
                    new Goal.Ratio(Millrace.QUEUED, COPY, 0.5));
        }
    }

    private static Results underWrites(Stage stage, Lane lane, long rows, Options options, List<Contender> contenders)
            throws Exception {
        Path script = Files.writeString(stage.scratch("writes.sql"), WRITES.formatted(rows / 2));
        Contender writer = new SourceClient(
                "compare-writes",
                "pgbench",
                List.of("--no-vacuum", "--rate=" + WRITES_PER_SECOND, "--time=86400", "--file=" + script));
        Results results;
        try (Running writing = writer.start(lane);
                Probe flowing = new Probe(lane.target(), "SELECT FROM orders WHERE status = 'shipped' LIMIT 1")) {
            Waiting.until("the first update", () -> writing.finished() || flowing.call());
            results = Rounds.alternate(
                    options.rounds(),
                    contenders,
                    contender -> contender instanceof Command
                            ? findAndRepair(contender, lane, rows)
                            : Watch.toItsEnd(contender, lane));
            Watch.toItsEnd(new Command(0, "compare"), lane);
            if (writing.finished()) {
                throw new IllegalStateException("the writes ended early");
            }
        }
        stage.markEnd();
        try (Probe arrived = lane.arrived()) {
            Waiting.until("the last update", arrived);
        }
        Contents.of(lane.source()).verify(lane.target());
        return results;
    }

    private static Sample findAndRepair(Contender contender, Lane lane, long rows) throws Exception {
        long changed = rows / 7 | 1;
        long missing = rows / 2 | 1;
        long extra = rows + 1;
        lane.target()
                .execute(
                        "UPDATE orders SET total = total + 0.01 WHERE id = " + changed,
                        "DELETE FROM orders WHERE id = " + missing,
                        "INSERT INTO orders VALUES (" + extra
                                + ", 1, 'new', 1, 'EUR', now(), NULL, false, gen_random_uuid())");
        List<String> expected =
                List.of("changed id=" + changed + " in total", "missing id=" + missing, "extra id=" + extra);
        Sample sample = Watch.toItsEnd(contender, lane);
        requireNamed(expected, lane);
        double repairing =
                Watch.toItsEnd(new Command(0, "compare", "--repair"), lane).figure();
        requireNamed(expected, lane);
        System.err.printf(Locale.ROOT, "(with --repair, %.2f) ", repairing);
        return sample;
    }

    private static void requireNamed(List<String> expected, Lane lane) throws IOException {
        List<String> named = Files.readAllLines(Command.report(lane)).stream()
                .filter(line -> line.startsWith("  "))
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
        if (!named.equals(expected)) {
            throw new IllegalStateException("it named " + named + " in place of " + expected);
        }
    }
}
