package io.millrace.cli;

import io.millrace.compare.Numbering;
import io.millrace.compare.TableResult;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.engine.LegIds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "cut-over",
        description = "Ends a migration: drains, compares, and brings the targets' sequences up to date.")
final class CutOverCommand extends ComparingCommand {
    @Option(names = "--repair", description = "Mends the rows that differ, and goes on.")
    boolean repair;

    @Override
    int call(Config config) throws IOException, InterruptedException {
        List<Pipeline> chosen = chosen(config);
        ComparisonReport report = new ComparisonReport(json);
        for (Pipeline pipeline : chosen) {
            try (Comparer comparer = new Comparer(config, pipeline, true)) {
                comparer.compare(order(pipeline, List.of(), repair, true), report);
            }
        }
        // Only a table that is known to be equal can take its source's place.
        boolean ready = report.equal() && report.results().stream().noneMatch(CutOverCommand::isUnproven);
        List<String> sequences = new ArrayList<>();
        for (Pipeline pipeline : ready ? chosen : List.<Pipeline>of()) {
            for (Target target : targetsOf(pipeline)) {
                Numbering.handOver(pipeline, target)
                        .forEach(line -> sequences.add(LegIds.of(pipeline, target) + ": " + line));
            }
        }
        if (json) {
            Terminal.json(Map.of("ready", ready, "tables", report.results(), "sequences", sequences));
        } else {
            sequences.forEach(Terminal::say);
            Terminal.say(report.summary(repair));
            Terminal.say(
                    ready
                            ? "Ready. Stop the pipeline, and point the applications at the target."
                            : "Not ready. No sequence was moved."
                                    + (report.equal() ? " A table that is left out is not known to be equal." : ""));
        }
        return ready ? Main.SUCCESS : Main.PROBLEM;
    }

    private static boolean isUnproven(TableResult result) {
        return result.verdict() == TableResult.Verdict.LEFT_OUT && result.table() != null;
    }
}
