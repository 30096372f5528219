package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "compare", description = "Proves that targets equal the source, or names the rows that differ.")
final class CompareCommand extends ComparingCommand {
    @Option(names = "--table", paramLabel = "PATTERN", split = ",", description = "Only these tables of the source.")
    List<TablePattern> tables = new ArrayList<>();

    @Option(names = "--repair", description = "Mends the rows that differ, in order with the changes.")
    boolean repair;

    @Override
    int call(Config config) throws IOException, InterruptedException {
        ComparisonReport report = new ComparisonReport(json);
        for (Pipeline pipeline : chosen(config)) {
            try (Comparer comparer = new Comparer(config, pipeline, repair)) {
                comparer.compare(order(pipeline, tables, repair, false), report);
            }
        }
        List<TablePattern> unmatched = report.unmatched(tables);
        if (!unmatched.isEmpty()) {
            throw Problem.lasting(
                            "no-such-table",
                            "no table that the targets get matches "
                                    + unmatched.stream()
                                            .map(TablePattern::toString)
                                            .collect(Collectors.joining(", ")),
                            "Use the source's names, which 'millrace plan' lists.")
                    .exception();
        }
        if (json) {
            Terminal.json(Map.of("equal", report.equal(), "tables", report.results()));
        } else {
            Terminal.say(report.summary(repair));
        }
        return report.equal() ? Main.SUCCESS : Main.PROBLEM;
    }
}
