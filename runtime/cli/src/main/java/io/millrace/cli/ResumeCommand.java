package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.Processes;
import io.millrace.engine.Engine;
import io.millrace.engine.PauseOrder;
import io.millrace.engine.Pausing;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "resume", description = "Lets paused legs go on.")
final class ResumeCommand extends ConfigCommand {
    @Mixin
    LegChoice choice = new LegChoice();

    @Override
    int call(Config config) throws IOException {
        List<String> legs = choice.of(config);
        new Pausing(new Engine(config, Set.copyOf(legs)), note -> {}).resume(new PauseOrder(legs, false));
        List<ApiClient> running = new Processes(config).running(legs);
        for (String leg : legs) {
            List<ApiClient> owners = running.stream()
                    .filter(process -> process.runsAny(List.of(leg)))
                    .toList();
            owners.forEach(process -> process.answers(Calls.RESUME, new PauseOrder(List.of(leg), false)));
            Terminal.say(leg + (owners.isEmpty() ? ": resumed; it goes on with 'millrace run'." : ": resumed."));
        }
        return Main.SUCCESS;
    }
}
