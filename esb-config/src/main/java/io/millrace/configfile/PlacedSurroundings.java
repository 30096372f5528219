package io.millrace.configfile;

import io.millrace.config.Broker;
import io.millrace.config.Surroundings;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.Place;
import io.millrace.configfile.yaml.Value;
import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rest of the config as seen from one source or target, so that its problems get its lines. */
final class PlacedSurroundings implements Surroundings {
    private final Value.Keys entry;
    private final Connections connections;
    private final Loops loops;
    private final @Nullable Broker broker;
    private final Path configFile;
    private final Path stateDirectory;
    private final @Nullable SharedState sharedState;
    private final Findings findings;
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final Map<Class<?>, Object> common;

    PlacedSurroundings(
            Value.Keys entry,
            Connections connections,
            Loops loops,
            @Nullable Broker broker,
            Path configFile,
            Path stateDirectory,
            @Nullable SharedState sharedState,
            Map<Class<?>, Object> common,
            Findings findings) {
        this.common = common;
        this.entry = entry;
        this.connections = connections;
        this.loops = loops;
        this.broker = broker;
        this.configFile = configFile;
        this.stateDirectory = stateDirectory;
        this.sharedState = sharedState;
        this.findings = findings;
    }

    @Override
    public <C> C connection(String name, Class<C> kind) {
        return connections.get(name, kind, mention(entry, name).orElse(entry.place()));
    }

    @Override
    public Broker broker() {
        if (broker == null) {
            throw new Findings.Reported();
        }
        return broker;
    }

    @Override
    public Path configDirectory() {
        return configFile.toAbsolutePath().resolveSibling("");
    }

    @Override
    public Map<String, Set<String>> loops(String pipeline) {
        return loops.of(pipeline);
    }

    @Override
    public Optional<String> opposite(String pipeline) {
        return loops.opposite(pipeline);
    }

    @Override
    public Path stateDirectory() {
        return stateDirectory;
    }

    @Override
    public @Nullable SharedState sharedState() {
        return sharedState;
    }

    @Override
    public <T> T shared(Class<T> kind, Supplier<T> first) {
        return kind.cast(shared.computeIfAbsent(kind, missing -> first.get()));
    }

    @Override
    public <T> T common(Class<T> kind, Supplier<T> first) {
        return kind.cast(common.computeIfAbsent(kind, missing -> first.get()));
    }

    @Override
    public ProblemException invalid(String key, String cause, String fix) {
        Value deepest = entry;
        for (String step : key.split("\\.")) {
            Value next = deepest instanceof Value.Keys keys ? keys.get(step) : null;
            if (next == null) {
                break;
            }
            deepest = next;
        }
        return findings.problem(deepest.place(), "invalid-value", cause, fix);
    }

    private static Optional<Place> mention(Value value, String name) {
        if (value instanceof Value.Keys keys
                && keys.get("connection") instanceof Value.Text text
                && text.written().equals(name)) {
            return Optional.of(text.place());
        }
        return value.children().stream()
                .flatMap(child -> mention(child, name).stream())
                .findFirst();
    }
}
