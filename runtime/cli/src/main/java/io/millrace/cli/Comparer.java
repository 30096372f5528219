package io.millrace.cli;

import io.millrace.compare.CompareEvent;
import io.millrace.compare.CompareOrder;
import io.millrace.compare.Comparison;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.Census;
import io.millrace.console.Processes;
import io.millrace.console.Reply;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.leg.LegState;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has each target of a pipeline compared by the process that delivers to it, or by this one if there is none. */
final class Comparer implements AutoCloseable {
    private final Config config;
    private final Pipeline pipeline;
    private final List<ApiClient> processes;
    private final @Nullable Engine engine;
    private final @Nullable Application application;

    /** @param runs whether this process runs the pipeline meanwhile, if no other does */
    Comparer(Config config, Pipeline pipeline, boolean runs) throws IOException {
        this.config = config;
        this.pipeline = pipeline;
        List<String> legs = LegIds.all(pipeline);
        this.processes = new Processes(config).running(legs);
        this.engine = runs && processes.isEmpty() ? new Engine(config, Set.copyOf(legs)) : null;

        this.application = engine == null ? null : new Application(engine);
    }

    void compare(CompareOrder order, ComparisonReport report) throws InterruptedException {
        try (CompareProgress progress = new CompareProgress(pipeline.name())) {
            Reply<CompareEvent> reply = Reply.of(
                    event -> {
                        StopSignal.requireNone("the comparison has not finished", "Run it again.");
                        Optional.ofNullable(event.progress()).ifPresent(progress::show);
                        Optional.ofNullable(event.result()).ifPresent(result -> {
                            progress.close();
                            report.add(result);
                        });
                    },
                    Terminal::warn);
            for (String target : order.targets()) {
                compare(order.of(target), reply);
            }
        }
    }

    @Override
    public void close() {
        if (application != null) {
            application.close();
        }
    }

    private void compare(CompareOrder order, Reply<CompareEvent> reply) throws InterruptedException {
        String leg = pipeline.name() + "/" + order.targets().get(0);
        Optional<ApiClient> owner = new Census(processes)
                .of(leg).stream()
                        .filter(copy -> copy.report().state() != LegState.STANDBY)
                        .map(Census.Copy::process)
                        .findFirst();
        if (owner.isPresent()) {
            owner.get().ask(Calls.COMPARE, order, reply);
        } else if ((order.repair() || order.atRest()) && engine == null) {
            throw Problem.passing(
                            "not-running",
                            "other legs of " + pipeline.name() + " are running, but " + leg + " is not",
                            "Start it, or stop the others, and try again.")
                    .exception();
        } else {
            new Comparison(config, engine, order, reply::answer, reply::note).run();
        }
    }
}
