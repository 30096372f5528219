package io.millrace.configfile;

import io.millrace.config.TwoWay;
import io.millrace.configfile.yaml.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds pipelines that carry changes back to where another pipeline took them from. */
final class Loops {
    private final Connections connections;
    private final Map<String, Ends> pipelines = new HashMap<>();
    private final Map<String, String> opposites = new HashMap<>();

    /**
     * The systems that a pipeline reads and, by target, writes.
     *
     * @param writer the pipeline in whose name the targets write, which combined sources share
     */
    private record Ends(String source, String writer, Map<String, String> targets) {}

    Loops(Connections connections) {
        this.connections = connections;
    }

    void add(String pipeline, String writer, Value source, Map<String, Value> targets) {
        systemOf(source).ifPresent(system -> {
            Ends ends = new Ends(system, writer, new HashMap<>());
            targets.forEach((name, target) -> systemOf(target).ifPresent(written -> ends.targets.put(name, written)));
            pipelines.put(pipeline, ends);
        });
    }

    void pair(String pipeline, TwoWay twoWay) {
        opposites.put(pipeline, twoWay.opposite());
    }

    Optional<String> opposite(String pipeline) {
        return Optional.ofNullable(opposites.get(pipeline));
    }

    /** See {@link io.millrace.config.Surroundings#loops}. */
    Map<String, Set<String>> of(String pipeline) {
        Map<String, Set<String>> loops = new HashMap<>();
        Ends own = pipelines.get(pipeline);
        pipelines.values().forEach(other -> {
            if (own != null && other.targets.containsValue(own.source)) {
                own.targets.forEach((target, system) -> {
                    if (system.equals(other.source)) {
                        loops.computeIfAbsent(other.writer, first -> new HashSet<>())
                                .add(target);
                    }
                });
            }
        });
        return loops;
    }

    private Optional<String> systemOf(Value entry) {
        return entry instanceof Value.Keys keys && keys.get(SourceEntries.CONNECTION) instanceof Value.Text name
                ? connections.system(name.written())
                : Optional.empty();
    }
}
