package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.engine.WrongCallException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The {@code --pipeline} option. */
final class PipelineChoice {
    @Option(names = "--pipeline", paramLabel = "NAME", split = ",", description = "Only these pipelines.")
    List<String> names = new ArrayList<>();

    List<Pipeline> of(Config config) {
        requireAmong(
                "pipeline",
                names,
                config.pipelines().stream()
                        .flatMap(pipeline -> Stream.of(pipeline.origin().entry(), pipeline.name()))
                        .distinct()
                        .toList());
        return config.pipelines().stream()
                .filter(pipeline -> names.isEmpty()
                        || names.contains(pipeline.name())
                        || names.contains(pipeline.origin().entry()))
                .toList();
    }

    static void requireTargets(List<String> names, List<Pipeline> pipelines) {
        requireAmong(
                "target",
                names,
                pipelines.stream()
                        .flatMap(pipeline -> pipeline.targets().stream())
                        .map(Target::name)
                        .distinct()
                        .toList());
    }

    private static void requireAmong(String what, List<String> names, List<String> known) {
        for (String name : names) {
            if (!known.contains(name)) {
                throw new WrongCallException("there is no " + what + " " + name, known);
            }
        }
    }
}
