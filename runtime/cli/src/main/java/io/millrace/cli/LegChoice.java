package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.engine.LegIds;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that pick legs to pause or to resume. */
final class LegChoice {
    @Mixin
    PipelineChoice pipelines = new PipelineChoice();

    @Option(names = "--target", paramLabel = "NAME", split = ",", description = "Only the legs of these targets.")
    List<String> targets = new ArrayList<>();

    @Option(names = "--capture", description = "Only the legs that read the sources.")
    boolean capture;

    /** The ids, with each pipeline's capture before its targets. */
    List<String> of(Config config) {
        List<Pipeline> chosen = pipelines.of(config);
        PipelineChoice.requireTargets(targets, chosen);
        boolean all = !capture && targets.isEmpty();
        Set<String> legs = new LinkedHashSet<>();
        for (Pipeline pipeline : chosen) {
            if (all || capture) {
                legs.add(LegIds.head(pipeline));
            }
            pipeline.targets().stream()
                    .filter(target -> all || targets.contains(target.name()))
                    .forEach(target -> legs.add(LegIds.of(pipeline, target)));
        }
        return List.copyOf(legs);
    }
}
