package io.millrace.engine;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.configfile.Via;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A capture leg is named after its pipeline, and a leg that writes to a target is {@code PIPELINE/TARGET}. */
public final class LegIds {
    private LegIds() {}

    public static String of(Pipeline pipeline, Target target) {
        return pipeline.name() + "/" + target.name();
    }

    /** The leg that reads the pipeline's source. */
    public static String head(Pipeline pipeline) {
        return isDirect(pipeline) ? of(pipeline, pipeline.targets().get(0)) : pipeline.name();
    }

    /** The head first. */
    public static List<String> all(Pipeline pipeline) {
        return Stream.concat(
                        Stream.of(head(pipeline)), pipeline.targets().stream().map(target -> of(pipeline, target)))
                .distinct()
                .toList();
    }

    /**
     * The legs that the names pick, or every leg if there are none. A pipeline's name picks all its legs, and {@code
     * PIPELINE/} its capture leg alone. The name of a config entry stands for all its sources.
     */
    public static Set<String> pick(Config config, List<String> names) {
        Map<String, List<String>> choices = new LinkedHashMap<>();
        for (Pipeline pipeline : config.pipelines()) {
            for (String name : new LinkedHashSet<>(List.of(pipeline.origin().entry(), pipeline.name()))) {
                choices.computeIfAbsent(name, first -> new ArrayList<>()).addAll(all(pipeline));
                choices.computeIfAbsent(name + "/", first -> new ArrayList<>()).add(head(pipeline));
                for (Target target : pipeline.targets()) {
                    choices.computeIfAbsent(name + "/" + target.name(), first -> new ArrayList<>())
                            .add(of(pipeline, target));
                }
            }
        }
        Set<String> picked = new LinkedHashSet<>();
        for (String name : names.isEmpty() ? choices.keySet() : names) {
            List<String> legs = choices.get(name);
            if (legs == null) {
                throw new WrongCallException("there is no leg " + name, choices.keySet());
            }
            picked.addAll(legs);
        }
        return picked;
    }

    /** The pipeline that a call names. */
    public static Pipeline pipeline(Config config, String name) {
        return config.pipelines().stream()
                .filter(pipeline -> pipeline.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new WrongCallException(
                        "there is no pipeline " + name,
                        config.pipelines().stream().map(Pipeline::name).toList()));
    }

    static boolean isDirect(Pipeline pipeline) {
        return pipeline.targets().stream().anyMatch(target -> target.via() == Via.DIRECT);
    }
}
