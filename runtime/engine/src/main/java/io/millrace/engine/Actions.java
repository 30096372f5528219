package io.millrace.engine;

import io.millrace.config.Program;
import io.millrace.configfile.operations.RunAction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Carries out what follows a run. */
final class Actions {
    private static final Duration RETRY = Duration.ofSeconds(2);

    private final Path stateDirectory;
    private final Clock clock;
    private final BiConsumer<String, RunOutcome> notifier;
    private final Consumer<String> starter;

    Actions(Path stateDirectory, Clock clock, BiConsumer<String, RunOutcome> notifier, Consumer<String> starter) {
        this.stateDirectory = stateDirectory;
        this.clock = clock;
        this.notifier = notifier;
        this.starter = starter;
    }

    /** Returns why it has failed. A passing problem is waited out for a while. */
    List<Problem> carryOut(RunAction action, RunOutcome outcome) throws InterruptedException {
        Instant deadline = clock.instant().plus(Pursuit.PATIENCE);
        while (true) {
            try {
                attempt(action, outcome);
                return List.of();
            } catch (ProblemException e) {
                // An action that a stop has cut short is still owed.
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (e.lasting() || clock.instant().isAfter(deadline)) {
                    return e.problems();
                }
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    private void attempt(RunAction action, RunOutcome outcome) {
        if (action instanceof RunAction.Notify notify) {
            notifier.accept(notify.alert(), outcome);
        } else if (action instanceof RunAction.Call call) {
            call.database().call(call.procedure());
        } else if (action instanceof RunAction.Start start) {
            starter.accept(start.job());
        } else if (action instanceof RunAction.Command command) {
            run(command.program(), outcome);
        }
    }

    private void run(Program program, RunOutcome outcome) {
        try {
            Path output = stateDirectory.resolve(Board.name("runs", outcome.job()) + ".output");
            Files.createDirectories(output.resolveSibling(""));
            program.run(
                    Map.of(
                            "MILLRACE_PIPELINE", outcome.job(),
                            "MILLRACE_CHANGES", Long.toString(outcome.changes()),
                            "MILLRACE_PROBLEM", outcome.explanation()),
                    output);
        } catch (IOException e) {
            throw Problem.lasting(
                            "action-failed", String.valueOf(e.getMessage()), "Correct the action or what it calls.")
                    .exception(e);
        }
    }
}
