package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.operations.Job;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.Census;
import io.millrace.console.Processes;
import io.millrace.engine.Engine;
import io.millrace.engine.JobLegs;
import io.millrace.engine.RunOutcome;
import io.millrace.engine.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "start", description = "Has a scheduled pipeline or target run now, and waits for the run's end.")
final class StartCommand extends ConfigCommand {
    private static final Duration LOOK = Duration.ofMillis(50);

    @Option(names = "--pipeline", paramLabel = "NAME", required = true, description = "The pipeline.")
    String pipeline = "";

    @Option(names = "--target", paramLabel = "NAME", description = "A target of it that has a schedule of its own.")
    @Nullable
    String target;

    @Override
    int call(Config config) throws IOException, InterruptedException {
        Job job = Scheduler.job(config, target == null ? pipeline : pipeline + "/" + target);
        Processes processes = new Processes(config);
        Set<String> running = JobLegs.running(config, job);
        Census census = processes.census(running);
        Optional<ApiClient> owner =
                running.stream().flatMap(leg -> census.owner(leg).stream()).findFirst();
        if (owner.isPresent()) {
            owner.get().answers(Calls.START, new Calls.StartCall(job.name())).forEach(StartCommand::show);
            return Main.SUCCESS;
        }
        Set<String> legs = JobLegs.needed(config, job);
        for (ApiClient process : processes.running(legs)) {
            legs.removeIf(leg -> process.runsAny(List.of(leg)));
        }
        Engine engine = new Engine(config, legs);
        try (Application unused = new Application(engine)) {
            try {
                show(engine.scheduler().run(job.name()));
            } finally {
                // No other process is there for the runs that this one has started.
                while (!engine.scheduler().idle()) {
                    Thread.sleep(LOOK.toMillis());
                }
            }
        }
        return engine.scheduler().anyFailed() ? Main.PROBLEM : Main.SUCCESS;
    }

    private static void show(RunOutcome run) {
        Terminal.say(run.job() + ": completed, with " + Terminal.count(run.changes(), "change") + ".");
    }
}
