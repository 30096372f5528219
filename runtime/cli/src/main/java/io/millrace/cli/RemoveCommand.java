package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.console.LastReports;
import io.millrace.console.Processes;
import io.millrace.engine.LegIds;
import io.millrace.engine.Removal;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "remove",
        description = "Drops the slots, publications, queues and bookmarks that a pipeline made. Delivered data stays.")
final class RemoveCommand extends ReportCommand {
    @Override
    int call(Config config) throws IOException {
        List<Pipeline> chosen = pipelines.of(config);
        List<String> legs = chosen.stream()
                .flatMap(pipeline -> LegIds.all(pipeline).stream())
                .toList();
        if (!new Processes(config).running(legs).isEmpty()) {
            throw Problem.lasting(
                            "running", file + " is running, and would make it all again", "Stop 'millrace run' first.")
                    .exception();
        }
        Removal all = new Removal(new ArrayList<>(), new ArrayList<>());
        for (Pipeline pipeline : chosen) {
            Removal removal = Removal.of(pipeline, config);
            all.dropped().addAll(removal.dropped());
            all.problems().addAll(removal.problems());
        }
        for (String leg : legs) {
            new LastReports(config.stateDirectory()).forget(leg);
        }
        if (json) {
            Terminal.json(all);
        } else {
            if (!all.dropped().isEmpty()) {
                Terminal.say("Removed:\n  " + String.join("\n  ", all.dropped()));
            }
            all.problems().forEach(problem -> Terminal.warn(problem.toString()));
            if (all.dropped().isEmpty() && all.problems().isEmpty()) {
                Terminal.say("There was nothing to remove.");
            }
        }
        return all.problems().isEmpty() ? Main.SUCCESS : Main.PROBLEM;
    }
}
