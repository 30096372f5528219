package io.millrace.configfile;

import static java.util.Objects.requireNonNull;

import io.millrace.combined.CombinedDefinition;
import io.millrace.config.Broker;
import io.millrace.config.LoadMode;
import io.millrace.config.Origin;
import io.millrace.config.Plugin;
import io.millrace.config.SourceDefinition;
import io.millrace.config.SourceType;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.config.TargetType;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.operations.Schedule;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.Value;
import io.millrace.model.Table;
import io.millrace.step.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the entries under {@code pipelines} into defined sources and targets. */
final class PipelineReader {
    private static final List<String> QUEUE_KEYS = List.of("max-backlog", "on-full");

    private final Binder binder;
    private final Findings findings;
    private final Plugins plugins;
    private final Function<Value.Keys, Surroundings> surroundings;
    private final SourceEntries sources;
    private final StepReader steps;
    private final Loops loops;
    private final Feeders feeders = new Feeders();

    PipelineReader(
            Binder binder,
            Plugins plugins,
            SourceEntries sources,
            Loops loops,
            Function<Value.Keys, Surroundings> surroundings) {
        this.binder = binder;
        this.findings = binder.findings();
        this.plugins = plugins;
        this.sources = sources;
        this.steps = new StepReader(binder, plugins.steps(), surroundings);
        this.loops = loops;
        this.surroundings = surroundings;
    }

    /** One pipeline for each source. Leaves out what has a problem. */
    List<Pipeline> readAll(Map<String, Value> entries) {
        List<Map.Entry<String, Value>> names = new ArrayList<>(entries.entrySet());
        List<Pipeline> pipelines = new ArrayList<>();
        entries.forEach((name, value) -> findings.check(() -> {
            Value.Keys keys = binder.keys(value);
            if (keys.get(TwoWayEntry.KEY) != null) {
                for (TwoWayEntry.Direction direction :
                        binder.beside(keys, TwoWayEntry.class).directions(name, keys.placeOf(TwoWayEntry.KEY))) {
                    names.add(Map.entry(direction.origin().pipeline(), direction.source()));
                    pipelines.add(pipeline(direction));
                }
                return;
            }
            Binder.Parts parts = binder.parts(keys, Layout.PipelineKeys.class, OperationsReader.JobKeys.class);
            boolean hasRuns = hasRuns(keys);
            Map<Origin, Value.Keys> found = findings.attempt(() -> sources.of(name, keys, parts));
            if (found == null || found.isEmpty()) {
                // The targets may have problems of their own.
                pipeline(Origin.only(name), List.of(), null, parts, hasRuns);
                return;
            }
            boolean combines = parts.get("combine", Boolean.class).orElse(false);
            found.forEach((origin, source) -> {
                if (origin.named()) {
                    names.add(Map.entry(origin.pipeline(), source));
                }
                findings.check(() -> loops.add(
                        origin.pipeline(), combines ? name : origin.pipeline(), source, parts.named("targets")));
            });
            if (combines) {
                pipelines.add(pipeline(Origin.only(name), List.of(name), combined(found), null, parts, hasRuns));
                return;
            }
            List<String> all = found.keySet().stream().map(Origin::source).toList();
            found.forEach((origin, source) ->
                    findings.check(() -> pipelines.add(pipeline(origin, all, source, parts, hasRuns))));
        }));
        Names.check(names, "pipeline", findings);
        return pipelines;
    }

    private Pipeline pipeline(TwoWayEntry.Direction direction) {
        Origin origin = direction.origin();
        loops.pair(origin.pipeline(), requireNonNull(origin.twoWay()));
        return pipeline(
                origin,
                List.of(origin.source()),
                direction.source(),
                new Binder.Parts(Map.of("targets", direction.targets())),
                false);
    }

    private Pipeline pipeline(
            Origin origin,
            List<String> allSources,
            Value.@Nullable Keys sourceKeys,
            Binder.Parts parts,
            boolean hasRuns) {
        SourceDefinition source = sourceKeys == null ? null : source(origin, sourceKeys);
        return pipeline(origin, allSources, source, connection(sourceKeys), parts, hasRuns);
    }

    private Pipeline pipeline(
            Origin origin,
            List<String> allSources,
            @Nullable SourceDefinition source,
            @Nullable String connection,
            Binder.Parts parts,
            boolean hasRuns) {
        Map<String, Value> entries = parts.named("targets");
        Names.check(entries.entrySet(), "target", findings);
        StepReader.Feed feed = new StepReader.Feed(
                origin, allSources, source == null || source.exact(), connection, Steps.NONE, null, false);
        Steps shared = steps.read(parts.get("steps", Value.class).orElse(null), feed);
        Siblings siblings = new Siblings(origin, source, feed.after(shared), entries.size(), hasRuns);
        List<Target> targets = new ArrayList<>();
        entries.forEach((target, entry) -> findings.check(() -> {
            Value.Keys keys = binder.typed(entry);
            targets.add(target(binder.pickByType(keys, plugins.targets(), Plugin::name), keys, target, siblings));
        }));
        if (source == null) {
            throw new Findings.Reported();
        }
        Pipeline pipeline = new Pipeline(origin, source, shared, targets);
        feeders.add(pipeline, entries);
        return pipeline;
    }

    /** Null if any of them has a problem. */
    private @Nullable SourceDefinition combined(Map<Origin, Value.Keys> entries) {
        Map<String, SourceDefinition> parts = new HashMap<>();
        entries.forEach((origin, keys) -> parts.compute(origin.source(), (name, none) -> source(origin, keys)));
        Map<String, Supplier<List<Table>>> sent = new HashMap<>();
        entries.forEach((origin, keys) -> sent.put(origin.source(), feeders.tablesOf(keys)));
        return parts.size() < entries.size() ? null : new CombinedDefinition(parts, sent);
    }

    private @Nullable SourceDefinition source(Origin origin, Value.Keys keys) {
        return findings.attempt(
                () -> source(binder.pickByType(keys, plugins.sources(), Plugin::name), keys, origin.pipeline()));
    }

    private @Nullable String connection(Value.@Nullable Keys keys) {
        return keys != null && keys.get(SourceEntries.CONNECTION) instanceof Value.Text name
                ? findings.attempt(() -> binder.text(name))
                : null;
    }

    /** What a target needs to know of its pipeline. The source is null if it has a problem. */
    private record Siblings(
            Origin origin, @Nullable SourceDefinition source, StepReader.Feed feed, int targets, boolean hasRuns) {}

    private <S extends Record> SourceDefinition source(SourceType<S> type, Value.Keys keys, String pipeline) {
        S settings = binder.variant(keys, type.settings());
        return findings.placing(keys.place(), () -> type.define(settings, pipeline, surroundings.apply(keys)));
    }

    private <S extends Record> Target target(TargetType<S> type, Value.Keys keys, String name, Siblings siblings) {
        Layout.TargetKeys common = findings.attempt(() -> binder.some(keys, Layout.TargetKeys.class));
        if (common != null && common.via() == Via.DIRECT) {
            checkDirect(keys, siblings);
        }
        Steps own = steps.read(keys.get("steps"), siblings.feed().of(name, siblings.hasRuns() || hasRuns(keys)));
        S settings = binder.variant(keys, type.settings(), Layout.TargetKeys.class, OperationsReader.JobKeys.class);
        SourceDefinition source = siblings.source();
        LoadMode load = load(common == null ? null : common.load(), type, source, keys);
        if (common != null && common.onFull() == Broker.OnFull.DETACH && source != null && !source.canLoadAll()) {
            findings.add(
                    keys.placeOf("on-full"),
                    "invalid-value",
                    "a detached target could never catch up, because a source of this pipeline cannot be read again",
                    "Leave 'on-full' out.");
        }
        // With no first load to come, rows that the target holds are no obstacle.
        boolean skipsLoad = load == LoadMode.INITIAL && source != null && !source.loadsNewTargets();
        TargetRole role = new TargetRole(
                siblings.origin().pipeline(),
                name,
                skipsLoad ? LoadMode.NONE : load,
                siblings.feed().after(own).fidelity().tellsEveryChange(),
                source != null && source.unordered(),
                siblings.origin());
        TargetDefinition definition =
                findings.placing(keys.place(), () -> type.define(settings, role, surroundings.apply(keys)));
        if (common == null) {
            throw new Findings.Reported();
        }
        return new Target(
                name,
                own,
                definition,
                common.via(),
                load,
                new Broker.TargetQueue(name, common.maxBacklog(), common.onFull()),
                common.onError(),
                common.maxParked());
    }

    private boolean hasRuns(Value.Keys keys) {
        Schedule schedule = findings.attempt(
                () -> binder.some(keys, OperationsReader.JobKeys.class).schedule());
        return schedule != null && schedule.hasRuns();
    }

    private LoadMode load(
            @Nullable LoadMode written, TargetType<?> type, @Nullable SourceDefinition source, Value.Keys keys) {
        if (source == null || source.canLoad()) {
            return written == null ? type.defaultLoad() : written;
        }
        if (written != null && written != LoadMode.NONE) {
            findings.add(
                    keys.placeOf("load"),
                    "invalid-value",
                    "this pipeline's source has no existing rows to load",
                    "Leave 'load' out.");
        }
        return LoadMode.NONE;
    }

    private void checkDirect(Value.Keys keys, Siblings siblings) {
        if (siblings.targets() > 1) {
            findings.add(
                    keys.placeOf("via"),
                    "invalid-value",
                    "'direct' needs a pipeline with one target, and this one has " + siblings.targets(),
                    "Leave 'via' out, or give this target a pipeline of its own.");
        }
        for (String key : QUEUE_KEYS) {
            if (keys.get(key) != null) {
                findings.add(
                        keys.placeOf(key), "invalid-value", "a direct target has no queue", "Leave '" + key + "' out.");
            }
        }
    }
}
