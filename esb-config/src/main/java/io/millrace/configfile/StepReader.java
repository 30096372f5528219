package io.millrace.configfile;

import io.millrace.config.Origin;
import io.millrace.config.Surroundings;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.binding.Spelling;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.Place;
import io.millrace.configfile.yaml.Value;
import io.millrace.step.Fidelity;
import io.millrace.step.PlacedStep;
import io.millrace.step.StepDefinition;
import io.millrace.step.StepRole;
import io.millrace.step.StepType;
import io.millrace.step.Steps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the items under {@code steps} into defined steps. */
final class StepReader {
    private final Binder binder;
    private final Findings findings;
    private final List<StepType<?>> types;
    private final Function<Value.Keys, Surroundings> surroundings;

    /**
     * What the first of some steps is given.
     *
     * @param sources the names of all the sources of the config's entry
     * @param target whose steps they are; null for the pipeline's
     * @param inRuns see {@link StepRole#inRuns}
     */
    record Feed(
            Origin origin,
            List<String> sources,
            boolean exact,
            @Nullable String sourceConnection,
            Steps earlier,
            @Nullable String target,
            boolean inRuns) {
        Feed after(Steps steps) {
            return new Feed(origin, sources, exact, sourceConnection, earlier.then(steps), target, inRuns);
        }

        Feed of(String name, boolean hasRuns) {
            return new Feed(origin, sources, exact, sourceConnection, earlier, name, hasRuns);
        }

        Fidelity fidelity() {
            return earlier.fidelity(exact ? Fidelity.EXACT : Fidelity.UPSERT);
        }
    }

    StepReader(Binder binder, List<StepType<?>> types, Function<Value.Keys, Surroundings> surroundings) {
        this.binder = binder;
        this.findings = binder.findings();
        this.types = types;
        this.surroundings = surroundings;
    }

    /** Leaves out what has a problem. */
    Steps read(@Nullable Value list, Feed feed) {
        List<PlacedStep> steps = new ArrayList<>();
        List<Place> places = new ArrayList<>();
        if (list instanceof Value.Items items) {
            for (Value item : items.items()) {
                findings.check(() -> {
                    Value.Keys keys = binder.keys(item);
                    if (isFor(feed, keys)) {
                        steps.add(step(type(keys), keys, feed, new Steps(steps)));
                        places.add(keys.place());
                    }
                });
            }
            refuseEarlyParking(new Steps(steps), places, feed);
        } else if (list != null && !(list instanceof Value.Nothing)) {
            findings.add(
                    list.place(),
                    "invalid-value",
                    "steps run in order, so they are a list",
                    "Put '- ' in front of each, as in - filter: row.total > 100");
        }
        return new Steps(steps);
    }

    private boolean isFor(Feed feed, Value.Keys keys) {
        Value written = keys.get("sources");
        if (written == null || feed.sources().isEmpty()) {
            return true;
        }
        Collection<Value> names =
                written instanceof Value.Items && !written.children().isEmpty() ? written.children() : List.of(written);
        return names.stream()
                .map(name -> binder.pick(name, feed.sources(), Function.identity()))
                .toList()
                .contains(feed.origin().source());
    }

    private StepType<?> type(Value.Keys keys) {
        List<StepType<?>> named =
                types.stream().filter(type -> keys.get(type.name()) != null).toList();
        if (named.size() > 1) {
            throw findings.report(
                    keys.place(),
                    "invalid-value",
                    "this item is both " + named.get(0).name() + " and "
                            + named.get(1).name(),
                    "Make each step an item of its own, with '- ' in front.");
        }
        if (named.isEmpty()) {
            String word = keys.entries().keySet().stream()
                    .filter(key -> !List.of("sources", "tables", "when").contains(key))
                    .findFirst()
                    .orElse("");
            throw findings.report(
                    keys.place(),
                    "unknown-key",
                    word.isEmpty() ? "this item names no step" : "'" + word + "' is not a step",
                    Spelling.advice(word, types.stream().map(StepType::name).toList(), "steps"));
        }
        return named.get(0);
    }

    private <S extends Record> PlacedStep step(StepType<S> type, Value.Keys keys, Feed feed, Steps earlier) {
        Layout.StepKeys common = findings.attempt(() -> binder.some(keys, Layout.StepKeys.class));
        S settings = binder.beside(keys, type.settings(), Layout.StepKeys.class);
        if (common == null) {
            throw new Findings.Reported();
        }
        StepRole role = new StepRole(
                feed.origin(),
                common.tables(),
                common.when(),
                feed.after(earlier).fidelity(),
                feed.sourceConnection(),
                feed.target(),
                feed.after(earlier).earlier(),
                feed.inRuns());
        long number = earlier.all().stream()
                        .filter(step -> step.kind().equals(type.name()))
                        .count()
                + 1;
        return new PlacedStep(
                type.name(),
                (feed.target() == null ? "" : feed.target() + "/") + type.name() + " " + number,
                role,
                findings.placing(keys.place(), () -> type.define(settings, role, surroundings.apply(keys))),
                findings.locator(keys.place()));
    }

    private void refuseEarlyParking(Steps steps, List<Place> places, Feed feed) {
        for (int index = 0; feed.target() == null && index < steps.all().size(); index++) {
            if (steps.all().get(index).definition().parks() == StepDefinition.Parks.UNASKED
                    && !steps.concealingFrom(index).isEmpty()) {
                findings.add(
                        places.get(index),
                        "invalid-value",
                        "this step would park rows on disk with the values that a later step drops or masks",
                        "Move it after the last 'mask' and 'columns' step, or have it stop rather than park.");
            }
        }
    }
}
