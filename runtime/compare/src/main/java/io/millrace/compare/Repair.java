package io.millrace.compare;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.engine.Engine;
import io.millrace.engine.PartialLoads;
import io.millrace.engine.RefreshOrder;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Mends the rows that differ by having the source load them, so that they reach the target in order with its changes.
 * Where rows cannot be chosen by key the whole table is loaded, of which a target writes only what differs.
 */
final class Repair {
    private final Engine engine;
    private final Pipeline pipeline;
    private final Target target;
    private final TableComparison comparison;
    private final Flow flow;
    private final Work work;
    private final Consumer<String> notes;

    Repair(
            Engine engine,
            Pipeline pipeline,
            Target target,
            TableComparison comparison,
            Flow flow,
            Work work,
            Consumer<String> notes) {
        this.engine = engine;
        this.pipeline = pipeline;
        this.target = target;
        this.comparison = comparison;
        this.flow = flow;
        this.work = work;
        this.notes = notes;
    }

    /** Returns the outcomes as they are afterwards. */
    List<Outcome> run(Map<Table, List<Outcome>> differing) throws InterruptedException {
        work.doing("repairing");
        try {
            requireMendable();
            Map<Table, List<Outcome>> byKey = new LinkedHashMap<>(differing);
            byKey.entrySet().removeIf(table -> !goesByKey(table.getKey(), table.getValue()));
            List<Outcome> outcomes = new ArrayList<>();
            Map<Table, List<Outcome>> mended = new LinkedHashMap<>();
            differing.forEach((table, found) -> {
                List<String> displaced = byKey.containsKey(table) ? List.of() : comparison.displacedByLoad(table);
                if (displaced.isEmpty()) {
                    mended.put(table, found);
                } else {
                    found.forEach(outcome ->
                            outcomes.add(outcome.with(outcome.verdict(), outcome.notes(), shared(table, displaced))));
                }
            });
            // An extra row may hold a unique value that another row needs.
            load(scopes(byKey, true), List.of());
            load(
                    scopes(byKey, false),
                    mended.keySet().stream()
                            .filter(table -> !byKey.containsKey(table))
                            .map(Table::name)
                            .toList());
            for (Map.Entry<Table, List<Outcome>> table : mended.entrySet()) {
                outcomes.addAll(verify(table.getKey(), table.getValue(), byKey.containsKey(table.getKey())));
            }
            return outcomes;
        } catch (ProblemException e) {
            return differing.values().stream()
                    .flatMap(List::stream)
                    .map(outcome -> outcome.with(outcome.verdict(), outcome.notes(), e.problem()))
                    .toList();
        }
    }

    private void requireMendable() {
        if (pipeline.origin().twoWay() != null) {
            throw Problem.lasting(
                            "cannot-repair",
                            "in two-way replication either side's row may be the right one",
                            "Update the rows on the side that is right, or make one side equal to the other with 'millrace refresh'.")
                    .exception();
        }
        if (flow.parked() > 0) {
            throw Problem.lasting(
                            "cannot-repair",
                            "parked transactions would undo a repair when they are replayed",
                            "Replay or discard them with 'millrace parked', and repair again.")
                    .exception();
        }
    }

    private boolean goesByKey(Table table, List<Outcome> outcomes) {
        if (outcomes.stream().anyMatch(outcome -> outcome.keys() == null)) {
            return false;
        }
        List<Row> keys = outcomes.stream()
                .flatMap(outcome -> requireNonNull(outcome.keys()).stream())
                .toList();
        return PartialLoads.ofKeys(pipeline, target, table, keys).isPresent();
    }

    private static List<LoadScope> scopes(Map<Table, List<Outcome>> tables, boolean extra) {
        List<LoadScope> scopes = new ArrayList<>();
        tables.forEach((table, outcomes) -> {
            List<Row> keys = outcomes.stream()
                    .flatMap(outcome -> IntStream.range(
                                    0, outcome.findings().kept().size())
                            .filter(index -> extra
                                    == (outcome.findings().kept().get(index).kind() == Difference.Kind.EXTRA))
                            .mapToObj(requireNonNull(outcome.keys())::get))
                    .distinct()
                    .toList();
            if (!keys.isEmpty()) {
                scopes.add(LoadScope.ofKeys(table, keys));
            }
        });
        return scopes;
    }

    private void load(List<LoadScope> scopes, List<TableName> whole) throws InterruptedException {
        if (scopes.isEmpty() && whole.isEmpty()) {
            return;
        }
        Queue<String> said = new ConcurrentLinkedQueue<>();
        RefreshOrder order = RefreshOrder.repairing(pipeline.name(), target.name(), scopes, whole);
        try {
            work.one(() -> {
                try {
                    engine.refresh(order, said::add);
                } catch (InterruptedException e) {
                    throw ProblemException.interrupted(e);
                }
                return order;
            });
        } finally {
            said.forEach(notes);
        }
    }

    private List<Outcome> verify(Table table, List<Outcome> before, boolean byKey) throws InterruptedException {
        Map<String, List<Row>> only = new HashMap<>();
        if (byKey) {
            before.forEach(outcome -> only.put(
                    outcome.targetTable(),
                    outcome.findings().kept().stream()
                            .map(Findings.Finding::identity)
                            .toList()));
        }
        List<Outcome> after = comparison.of(table, only);
        List<Outcome> outcomes = new ArrayList<>();
        for (Outcome was : before) {
            Outcome now = after.stream()
                    .filter(outcome -> outcome.targetTable() == null
                            || outcome.targetTable().equals(was.targetTable()))
                    .findFirst()
                    .orElseThrow();
            List<String> said = new ArrayList<>(was.measure() == null ? was.notes() : now.notes());
            if (!byKey) {
                said.add("the whole table was loaded");
            }
            outcomes.add(
                    now.verdict() == TableResult.Verdict.EQUAL
                            ? was.with(TableResult.Verdict.REPAIRED, said, null)
                            : was.with(was.verdict(), said, now.problem() == null ? unmended(now) : now.problem()));
        }
        return outcomes;
    }

    private static Problem shared(Table table, List<String> others) {
        return Problem.lasting(
                "cannot-repair",
                "only a load of the whole table can mend " + table.name() + ", and that would remove the rows of "
                        + String.join(", ", others),
                "Keep them with 'load: merge', and repair again.");
    }

    private static Problem unmended(Outcome now) {
        return Problem.lasting(
                "not-repaired",
                now.targetTable() + " still differs after the repair",
                "Look for a trigger or another program that writes to it, and for a column that does not give values back as they were.");
    }
}
