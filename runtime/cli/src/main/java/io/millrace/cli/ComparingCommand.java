package io.millrace.cli;

import io.millrace.compare.CompareOrder;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.engine.WrongCallException;
import io.millrace.model.TablePattern;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** A command that compares targets with their sources. */
abstract class ComparingCommand extends ReportCommand {
    @Option(names = "--target", paramLabel = "NAME", split = ",", description = "Only these targets.")
    List<String> targets = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "Names at most N rows of each table (default: 20).")
    int limit = CompareOrder.USUAL_LIMIT;

    @Option(
            names = "--wait",
            paramLabel = "DURATION",
            description = "How long a target that is behind may make no progress (default: 1m).")
    Duration patience = CompareOrder.USUAL_WAIT;

    /** The pipelines that have any of the targets. */
    List<Pipeline> chosen(Config config) {
        if (limit < 1 || limit > CompareOrder.MOST_NAMED) {
            throw new WrongCallException("--limit takes a number", List.of("1 to " + CompareOrder.MOST_NAMED));
        }
        List<Pipeline> chosen = pipelines.of(config);
        PipelineChoice.requireTargets(targets, chosen);
        StopSignal.listen();
        return chosen.stream()
                .filter(pipeline -> !targetsOf(pipeline).isEmpty())
                .toList();
    }

    List<Target> targetsOf(Pipeline pipeline) {
        return pipeline.targets().stream()
                .filter(target -> targets.isEmpty() || targets.contains(target.name()))
                .toList();
    }

    CompareOrder order(Pipeline pipeline, List<TablePattern> tables, boolean repair, boolean atRest) {
        return new CompareOrder(
                pipeline.name(),
                targetsOf(pipeline).stream().map(Target::name).toList(),
                tables.stream().map(TablePattern::toString).toList(),
                repair,
                atRest,
                limit,
                Math.max(1, patience.toSeconds()));
    }
}
