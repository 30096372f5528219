package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.Config;
import io.millrace.engine.CatchUp;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.LegReport;
import io.millrace.engine.Scheduler;
import io.millrace.leg.LegState;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Runs the pipelines until stopped.")
final class RunCommand extends ConfigCommand {
    private static final Duration LOOK = Duration.ofMillis(50);

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(
            names = "--until-idle",
            description = "Delivers everything that the sources had committed at the start, then exits.")
    boolean untilIdle;

    @Option(
            names = "--transactions",
            paramLabel = "N",
            description = "With --until-idle, takes at most that many transactions from each log.")
    @Nullable
    Long transactions;

    @Option(
            names = "--only",
            paramLabel = "LEG",
            split = ",",
            description =
                    "Runs only these legs: PIPELINE for all of its legs, PIPELINE/ for its capture, PIPELINE/TARGET for one delivery.")
    List<String> only = new ArrayList<>();

    @Override
    int call(Config config) throws IOException, InterruptedException {
        Engine engine = new Engine(config, LegIds.pick(config, only));
        if (transactions != null) {
            if (!untilIdle || transactions < 1) {
                throw new ParameterException(
                        requireNonNull(spec).commandLine(),
                        "--transactions takes a number from 1 up, and goes with --until-idle");
            }
            engine.limit(transactions);
        }
        Scheduler scheduler = engine.scheduler();
        CatchUp catchUp = engine.catchUp(Instant.now());
        StopSignal.listen();
        boolean signalled;
        List<LegReport> reports;
        try (Application application =
                        new Application(engine, untilIdle ? Scheduler.Mode.ONCE : Scheduler.Mode.SERVICE);
                ProgressDisplay progress = new ProgressDisplay(engine::reports)) {
            application.host().consoleLink().ifPresent(ConsoleCommand::announce);
            do {
                signalled = StopSignal.await(LOOK);
                progress.update();
            } while (!signalled
                    && !(untilIdle
                            ? scheduler.idle() && catchUp.finished()
                            : catchUp.refused() && scheduler.jobs().isEmpty()));
            reports = engine.reports();
            // Closing the application gives a leg only seconds, and a job must not end with its files still open.
            engine.stop();
            while (!signalled && engine.connected()) {
                signalled = StopSignal.await(LOOK);
            }
        }
        for (LegReport leg : reports) {
            String outcome = leg.healthy()
                    ? (leg.state() == LegState.PAUSED ? ", paused" : "")
                    : ", "
                            + leg.problems().stream()
                                    .map(Problem::code)
                                    .distinct()
                                    .collect(Collectors.joining(", "));
            Terminal.say(leg.id() + ": " + Terminal.count(leg.changes(), "change") + outcome);
        }
        if (signalled) {
            // A job that was cut short has not done what it was asked to.
            return untilIdle || reports.stream().anyMatch(leg -> leg.state() == LegState.STOPPED)
                    ? Main.PROBLEM
                    : Main.SUCCESS;
        }
        boolean finished =
                engine.legs().stream().allMatch(leg -> leg.status().problems().isEmpty());
        return finished
                        && !scheduler.anyFailed()
                        && reports.stream().allMatch(leg -> leg.problems().isEmpty())
                ? Main.SUCCESS
                : Main.PROBLEM;
    }
}
