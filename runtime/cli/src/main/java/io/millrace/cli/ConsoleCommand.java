package io.millrace.cli;

import io.millrace.config.Secret;
import io.millrace.configfile.Config;
import io.millrace.console.Processes;
import io.millrace.engine.LegIds;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "console", description = "Prints the link to the web console of each running process.")
final class ConsoleCommand extends ConfigCommand {
    /** What a service prints goes into a log that others read, so only a terminal gets the token. */
    static void announce(Secret link) {
        Terminal.warn("Console: "
                + (Terminal.watched()
                        ? link.reveal()
                        : link.reveal().replaceFirst("#.*", " ('millrace console' prints the link with its token)")));
    }

    @Override
    int call(Config config) throws IOException {
        List<Secret> links = new Processes(config.stateDirectory())
                .running(LegIds.pick(config, List.of())).stream()
                        .flatMap(process -> process.consoleLink().stream())
                        .toList();
        if (links.isEmpty()) {
            throw Problem.lasting(
                            "no-console",
                            "no process with a console runs " + file,
                            "Start 'millrace run', and leave 'enabled: false' out of the config's console.")
                    .exception();
        }
        links.forEach(link -> Terminal.say(link.reveal()));
        return Main.SUCCESS;
    }
}
