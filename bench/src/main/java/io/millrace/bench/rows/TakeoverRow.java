package io.millrace.bench.rows;

import io.millrace.bench.contenders.Millrace;
import io.millrace.bench.harness.Directories;
import io.millrace.bench.harness.Options;
import io.millrace.bench.report.Goal;
import io.millrace.bench.report.Measure;
import io.millrace.bench.report.Report;
import io.millrace.bench.report.Results;
import io.millrace.bench.report.Sample;
import io.millrace.postgresql.local.LocalPostgres;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.rig.Fault;
import io.millrace.rig.Rig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** From killing or freezing a Millrace or a broker until a change made after that is in the targets. */
public final class TakeoverRow implements Row {
    private static final double GOAL_SECONDS = 15;

    @Override
    public String name() {
        return "takeover";
    }

    @Override
    public void measure(Options options, Report report) throws Exception {
        if (options.choose(Millrace.queued()).isEmpty()) {
            return;
        }
        List<String> faults = Stream.of(Fault.values()).map(Fault::label).toList();
        Results results = new Results(faults);
        for (int round = 0; round < options.rounds(); round++) {
            measureEach(results);
        }
        report.addGoals(
                "Seconds until changes flow again",
                Measure.SECONDS,
                results,
                faults.stream()
                        .map(fault -> new Goal.Under(fault, GOAL_SECONDS))
                        .toArray(Goal[]::new));
    }

    private static void measureEach(Results results) throws Exception {
        Path directory = Files.createTempDirectory("millrace-takeover");
        try (LocalPostgres server = LocalPostgres.create(Map.of());
                Rig rig = new Rig(
                        directory,
                        System.getProperty("millrace.command"),
                        "takeover",
                        SharedPostgres.freshDatabase(server),
                        SharedPostgres.freshDatabase(server))) {
            rig.start();
            for (Fault fault : Fault.values()) {
                results.add(fault.label(), new Sample(rig.suffer(fault).toMillis() / 1000.0, 0, 0, 0, 0));
            }
            rig.verify();
        } finally {
            Directories.delete(directory);
        }
    }
}
