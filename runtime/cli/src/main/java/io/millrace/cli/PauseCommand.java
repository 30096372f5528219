package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.Census;
import io.millrace.console.Processes;
import io.millrace.console.Reply;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.PauseOrder;
import io.millrace.engine.Pausing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "pause", description = "Stops legs between transactions, and returns once they have let go.")
final class PauseCommand extends ConfigCommand {
    @Mixin
    LegChoice choice = new LegChoice();

    @Option(names = "--when-caught-up", description = "First delivers everything that the sources have committed.")
    boolean whenCaughtUp;

    @Override
    int call(Config config) throws IOException, InterruptedException {
        List<String> legs = choice.of(config);
        Processes processes = new Processes(config);
        List<String> unstarted = new ArrayList<>(legs);
        List<ApiClient> running = new ArrayList<>(processes.running(legs));
        List<String> heads = config.pipelines().stream().map(LegIds::head).toList();
        running.sort(Comparator.comparing(process -> !process.runsAny(heads)));
        Census census = new Census(running);
        for (ApiClient process : running) {
            // With no owner in reach a standby will do: it leaves the pause where the owner may see it.
            List<String> owned = legs.stream()
                    .filter(leg -> census.of(leg).stream()
                            .limit(1)
                            .anyMatch(copy -> copy.process().equals(process)))
                    .toList();
            if (owned.isEmpty()) {
                continue;
            }
            process.ask(Calls.PAUSE, new PauseOrder(owned, whenCaughtUp), Reply.of(nothing -> {}, Terminal::warn));
            unstarted.removeAll(owned);
        }
        if (!unstarted.isEmpty()) {
            if (whenCaughtUp) {
                catchUp(config, unstarted, processes);
            } else {
                new Pausing(new Engine(config, Set.copyOf(unstarted)), Terminal::warn).pauseUnstarted(unstarted);
            }
        }
        legs.forEach(leg -> Terminal.say(leg + ": paused."));
        return Main.SUCCESS;
    }

    /** Runs the legs, and the capture that feeds them, for as long as it takes. */
    private static void catchUp(Config config, List<String> legs, Processes processes)
            throws IOException, InterruptedException {
        Set<String> needed = new HashSet<>(legs);
        for (Pipeline pipeline : config.pipelines()) {
            String head = LegIds.head(pipeline);
            if (!Collections.disjoint(LegIds.all(pipeline), legs)
                    && processes.running(List.of(head)).isEmpty()) {
                needed.add(head);
            }
        }
        Engine engine = new Engine(config, needed);
        try (Application unused = new Application(engine)) {
            new Pausing(engine, Terminal::warn).pause(new PauseOrder(legs, true));
        }
    }
}
