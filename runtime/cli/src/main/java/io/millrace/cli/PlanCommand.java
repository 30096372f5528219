package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.engine.Inspection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "plan",
        description = "Shows the tables, types, DDL, slots and queues that run would create. Changes nothing.")
final class PlanCommand extends ReportCommand {
    @Override
    int call(Config config) {
        List<Inspection.Part> parts = Stream.concat(
                        pipelines.of(config).stream()
                                .flatMap(pipeline -> Inspection.plan(pipeline, config.broker()).stream()),
                        Inspection.statePlan(config))
                .toList();
        if (json) {
            Terminal.json(Map.of("parts", parts));
            return Main.SUCCESS;
        }
        for (Inspection.Part part : parts) {
            Terminal.say(part.id() + ": " + part.system());
            Terminal.say((part.lines().isEmpty() ? "Nothing to create." : String.join("\n", part.lines())).indent(2));
        }
        return Main.SUCCESS;
    }
}
