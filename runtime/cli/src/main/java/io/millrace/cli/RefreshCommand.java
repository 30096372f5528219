package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.Processes;
import io.millrace.console.Reply;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.LegReport;
import io.millrace.engine.RefreshOrder;
import io.millrace.leg.LegState;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "refresh",
        description = "Reloads targets while changes keep flowing, and mends a leg that has stopped.")
final class RefreshCommand extends ConfigCommand {
    private static final Duration LOOK = Duration.ofMillis(50);
    private static final int MOST_OWNERS = 5;

    @Mixin
    PipelineChoice pipelines = new PipelineChoice();

    @Option(
            names = "--target",
            paramLabel = "NAME",
            split = ",",
            description = "Only these targets, whether or not they ask for loads.")
    List<String> targets = new ArrayList<>();

    @Option(names = "--table", paramLabel = "PATTERN", description = "Only these tables. May be repeated.")
    List<TablePattern> tables = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "Only the rows that meet this condition, such as \"row.region == 'EU'\".")
    @Nullable
    String where;

    @Option(
            names = "--accept-loss",
            description = "Lets a stopped leg start over although a target will miss changes that no load brings.")
    boolean acceptLoss;

    @Option(
            names = "--sequences",
            description = "Loads nothing; moves the targets' sequences past the values in their tables.")
    boolean sequences;

    @Override
    int call(Config config) throws IOException, InterruptedException {
        List<Pipeline> chosen = pipelines.of(config);
        PipelineChoice.requireTargets(targets, chosen);
        StopSignal.listen();
        for (Pipeline pipeline : chosen) {
            List<Target> named = pipeline.targets().stream()
                    .filter(target -> targets.isEmpty() || targets.contains(target.name()))
                    .toList();
            if (sequences) {
                named.forEach(target -> target.definition()
                        .advanceSequences()
                        .forEach(line -> Terminal.say(LegIds.of(pipeline, target) + ": " + line)));
            } else if (!named.isEmpty()) {
                refreshAtOwner(config, pipeline);
                Terminal.say(pipeline.name() + ": refreshed.");
            }
        }
        return Main.SUCCESS;
    }

    /** Capture reconnects for a refresh, and a standby may take it over in that moment. */
    private void refreshAtOwner(Config config, Pipeline pipeline) throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                refresh(config, pipeline);
                return;
            } catch (ProblemException e) {
                if (attempt == MOST_OWNERS || !e.problem().code().equals(LegState.STANDBY_CODE)) {
                    throw e;
                }
            }
        }
    }

    /** Goes through the process that runs the pipeline, or runs it for as long as it takes. */
    private void refresh(Config config, Pipeline pipeline) throws IOException, InterruptedException {
        RefreshOrder order = new RefreshOrder(
                pipeline.name(),
                targets,
                tables.stream().map(TablePattern::toString).toList(),
                acceptLoss,
                where,
                List.of());
        List<String> legs = LegIds.all(pipeline);
        Processes processes = new Processes(config);
        ApiClient owner = processes.owner(LegIds.head(pipeline)).orElse(null);
        if (owner != null) {
            follow(
                    new FutureTask<>(
                            () -> owner.ask(Calls.REFRESH, order, Reply.of(nothing -> {}, Terminal::say)), order),
                    owner::status);
            return;
        }
        // The two directions of two-way replication mend rows together.
        Engine engine = new Engine(
                config,
                pipeline.origin().twoWay() == null
                        ? Set.copyOf(legs)
                        : LegIds.pick(config, List.of(pipeline.origin().entry())));
        try (Application unused = new Application(engine)) {
            follow(
                    new FutureTask<>(() -> {
                        engine.refresh(order, Terminal::say);
                        return order;
                    }),
                    engine::reports);
        }
    }

    private static void follow(FutureTask<RefreshOrder> work, Supplier<List<LegReport>> reports)
            throws InterruptedException {
        Thread worker = new Thread(work, "refresh");
        worker.setDaemon(true);
        worker.start();
        try (ProgressDisplay progress = new ProgressDisplay(reports)) {
            while (!work.isDone()) {
                if (StopSignal.await(LOOK)) {
                    throw Problem.passing(
                                    "interrupted",
                                    "the refresh has not finished",
                                    "A load that has begun goes on whenever the pipeline runs; 'millrace status' shows it.")
                            .exception();
                }
                progress.update();
            }
            ProblemException.resultOf(work);
        }
    }
}
