package io.millrace.configfile;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Broker;
import io.millrace.config.BrokerType;
import io.millrace.config.Plugin;
import io.millrace.config.Surroundings;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.operations.Operations;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.Place;
import io.millrace.configfile.yaml.Value;
import io.millrace.configfile.yaml.YamlFile;
import io.millrace.state.SharedState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a config file. */
public final class ConfigFile {
    private ConfigFile() {}

    /** Throws one {@link ProblemException} with every problem of the file, in the order of their lines. */
    public static Config read(Path file, Map<String, String> environment) {
        return read(file, environment, Plugins.installed());
    }

    public static Config read(Path file, Map<String, String> environment, Plugins plugins) {
        return read(file, () -> Files.newInputStream(file), environment, plugins, Beans.NONE);
    }

    /** @param file what problems call the content, and where its relative paths start */
    public static Config read(
            Path file, YamlFile.Content content, Map<String, String> environment, Plugins plugins, Beans beans) {
        Findings findings = new Findings(file);
        Config config = findings.attempt(() -> {
            Value root = YamlFile.read(content, findings);
            return assemble(file, root, new Binder(file, environment, findings), plugins, beans);
        });
        findings.throwIfAny();
        return requireNonNull(config);
    }

    private static Config assemble(Path file, Value root, Binder binder, Plugins plugins, Beans beans) {
        Findings findings = binder.findings();
        Value.Keys keys = binder.keys(root).without(key -> key.startsWith(Layout.EXTENSION));
        Binder.Parts top = binder.parts(keys, Layout.Top.class);
        // A wrong state directory must not hide the problems of the pipelines.
        Path stateDirectory = top.get("state-directory", Path.class).orElse(file);
        BeanEntries entries = new BeanEntries(beans, binder);
        Connections connections = new Connections(top.named("connections"), plugins.connections(), binder, entries);
        Broker broker = top.get("broker", Value.class)
                .map(value -> findings.attempt(() -> broker(entries.expand(value), stateDirectory, binder, plugins)))
                .orElse(null);
        SharedState shared = top.get("state", Layout.StateKeys.class)
                .map(state -> findings.attempt(() -> sharedState(state, keys.placeOf("state"), connections, findings)))
                .orElse(null);
        Map<Value.Keys, Surroundings> placed = new HashMap<>();
        Map<Class<?>, Object> common = new HashMap<>();
        Loops loops = new Loops(connections);
        PipelineReader reader = new PipelineReader(
                binder,
                plugins,
                new SourceEntries(binder, connections.names()),
                loops,
                entry -> placed.computeIfAbsent(
                        entry,
                        first -> new PlacedSurroundings(
                                entry, connections, loops, broker, file, stateDirectory, shared, common, findings)));
        List<Pipeline> pipelines = reader.readAll(top.named("pipelines"));
        Operations operations =
                new OperationsReader(binder, connections, top.named("alerts")).read(top.named("pipelines"), pipelines);
        if (broker == null) {
            throw new Findings.Reported();
        }
        ConsoleSettings console = top.get("console", ConsoleSettings.class).orElseThrow(Findings.Reported::new);
        return new Config(file, stateDirectory, shared, broker, console, pipelines, operations);
    }

    private static SharedState sharedState(
            Layout.StateKeys state, Place place, Connections connections, Findings findings) {
        return connections
                .get(state.connection(), SharedState.Place.class, place)
                .sharedState()
                .orElseThrow(() -> findings.problem(
                        place,
                        "wrong-connection",
                        "connection '" + state.connection() + "' cannot hold shared state",
                        "Name a PostgreSQL, MySQL or MariaDB database."));
    }

    private static Broker broker(Value value, Path stateDirectory, Binder binder, Plugins plugins) {
        Value.Keys keys = binder.typed(value);
        BrokerType<?> type = keys.get(Binder.TYPE) == null
                ? binder.pick(Value.Text.of(keys.place(), Layout.DEFAULT_BROKER), plugins.brokers(), Plugin::name)
                : binder.pickByType(keys, plugins.brokers(), Plugin::name);
        return define(type, keys, stateDirectory, binder);
    }

    private static <S extends Record> Broker define(
            BrokerType<S> type, Value.Keys keys, Path stateDirectory, Binder binder) {
        S settings = binder.variant(keys, type.settings());
        return binder.findings().placing(keys.place(), () -> type.define(settings, stateDirectory));
    }
}
