package io.millrace.compare;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.WrongCallException;
import io.millrace.model.Table;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.reading.Counterpart;
import io.millrace.reading.SourceRows;
import io.millrace.reading.TargetRows;
import io.millrace.step.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares a pipeline's targets with its source, and mends them if that is ordered. */
public final class Comparison {
    // A target that is further behind would only make suspects of rows that are on their way.
    private static final Duration CLOSE_BEHIND = Duration.ofSeconds(3);

    private final Pipeline pipeline;
    private final @Nullable Pipeline back;
    private final @Nullable Engine engine;
    private final CompareOrder order;
    private final Consumer<CompareEvent> events;
    private final Consumer<String> notes;

    /**
     * Both consumers are called on the thread of {@link #run}, and may end it by throwing.
     *
     * @param engine what runs the targets' legs; null if nothing does, and then nothing can be repaired
     */
    public Comparison(
            Config config,
            @Nullable Engine engine,
            CompareOrder order,
            Consumer<CompareEvent> events,
            Consumer<String> notes) {
        this.pipeline = LegIds.pipeline(config, order.pipeline());
        this.back = config.opposite(pipeline).orElse(null);
        this.engine = engine;
        this.order = order;
        this.events = events;
        this.notes = notes;
    }

    public void run() throws InterruptedException {
        List<String> known = pipeline.targets().stream().map(Target::name).toList();
        for (String name : order.targets()) {
            if (!known.contains(name)) {
                throw new WrongCallException("there is no target " + name, known);
            }
        }
        for (Target target : pipeline.targets()) {
            if (order.targets().isEmpty() || order.targets().contains(target.name())) {
                compare(target);
            }
        }
    }

    private void compare(Target target) throws InterruptedException {
        try (TargetRows held = target.definition().rows().orElse(null);
                SourceRows source =
                        held == null ? null : pipeline.source().rows().orElse(null);
                Work work = new Work(target.name(), events)) {
            if (held != null && source == null && order.atRest()) {
                throw Problem.lasting(
                                "cannot-compare",
                                "no tables can be read back from "
                                        + pipeline.source().describe() + ", so the target is not known to be equal",
                                "Leave it out with --pipeline. To cut it over unproven, use 'millrace run --until-idle' and 'millrace refresh --sequences'.")
                        .exception();
            }
            if (held == null || source == null) {
                String unread = held == null
                        ? target.definition().describe()
                        : pipeline.source().describe();
                tell(
                        target,
                        Outcome.said(
                                null, null, TableResult.Verdict.LEFT_OUT, "no tables can be read back from " + unread));
            } else {
                compare(target, source, held, work);
            }
        } catch (ProblemException e) {
            tell(target, Outcome.failed(null, null, e.problem()));
        }
    }

    private void compare(Target target, SourceRows source, TargetRows held, Work work) throws InterruptedException {
        Flow flow = new Flow(
                pipeline,
                target,
                back,
                engine == null ? List.of() : engine.legs(),
                Duration.ofSeconds(order.waitSeconds()),
                work);
        Steps steps = pipeline.steps().then(target.steps());
        // What has yet to arrive needs no repair, and a cut-over must have it.
        Runnable rest = order.repair() || order.atRest() ? flow.wake() : () -> {};
        try (Stillness stillness = new Stillness(flow, work)) {
            if (order.atRest()) {
                stillness.begin();
            }
            List<Table> tables = pipeline.source().tables();
            work.doing("waiting for the target to catch up");
            flow.catchUp(Instant.now().minus(CLOSE_BEHIND));
            compare(
                    target,
                    tables.stream().filter(this::isOrdered).toList(),
                    new TableComparison(steps, source, held, flow, work, order.limit()),
                    flow,
                    work);
            tellOfAdded(
                    target,
                    steps.shapes(tables).stream()
                            .skip(tables.size())
                            .filter(this::isOrdered)
                            .toList(),
                    held);
            if (order.atRest()) {
                stillness.require();
            }
        } finally {
            rest.run();
        }
    }

    private void compare(Target target, List<Table> tables, TableComparison comparison, Flow flow, Work work)
            throws InterruptedException {
        Map<Table, List<Outcome>> differing = new LinkedHashMap<>();
        for (int done = 0; done < tables.size(); done++) {
            work.beginTable(done, tables.size());
            for (Outcome outcome : comparison.of(tables.get(done), Map.of())) {
                if (order.repair() && outcome.verdict() == TableResult.Verdict.DIFFERENT) {
                    differing
                            .computeIfAbsent(tables.get(done), first -> new ArrayList<>())
                            .add(outcome);
                } else {
                    tell(target, outcome);
                }
            }
        }
        work.beginTable(tables.size(), tables.size());
        if (!differing.isEmpty()) {
            new Repair(requireNonNull(engine), pipeline, target, comparison, flow, work, notes)
                    .run(differing)
                    .forEach(outcome -> tell(target, outcome));
        }
    }

    private void tellOfAdded(Target target, List<Table> added, TargetRows held) {
        for (Table table : added) {
            for (Counterpart counterpart : held.of(table)) {
                tell(
                        target,
                        Outcome.said(
                                table.name(),
                                counterpart.name(),
                                TableResult.Verdict.LEFT_OUT,
                                "a step makes it of other tables"));
            }
        }
    }

    private boolean isOrdered(Table table) {
        return order.tables().isEmpty()
                || order.tables().stream().map(TablePattern::parse).anyMatch(pattern -> pattern.matches(table.name()));
    }

    private void tell(Target target, Outcome outcome) {
        events.accept(new CompareEvent(null, outcome.result(pipeline.name(), target.name(), order.limit())));
    }
}
