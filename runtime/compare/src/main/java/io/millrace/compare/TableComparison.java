package io.millrace.compare;

import io.millrace.model.Column;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.reading.Ancestry;
import io.millrace.reading.Counterpart;
import io.millrace.reading.SourceRows;
import io.millrace.reading.TargetRows;
import io.millrace.step.Lineage;
import io.millrace.step.PlacedStep;
import io.millrace.step.Steps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares source tables with what one target keeps for them. */
final class TableComparison {
    private final Steps steps;
    private final SourceRows source;
    private final TargetRows target;
    private final Flow flow;
    private final Work work;
    private final int named;

    /** @param named how many differences of a table will be named */
    TableComparison(Steps steps, SourceRows source, TargetRows target, Flow flow, Work work, int named) {
        this.steps = steps;
        this.source = source;
        this.target = target;
        this.flow = flow;
        this.work = work;
        this.named = named;
    }

    /**
     * An outcome for each of the target's tables.
     *
     * @param only by the target's table, the identities to look at; a table that it leaves out is searched whole
     */
    List<Outcome> of(Table table, Map<String, List<Row>> only) throws InterruptedException {
        List<Outcome> outcomes = new ArrayList<>();
        try {
            Lineage lineage = Lineage.of(steps, table);
            List<Counterpart> counterparts = target.of(lineage.shape());
            // A table or a column that is new in the source may be on its way.
            if (counterparts.stream().anyMatch(Counterpart.Lacking.class::isInstance) && flow.catchUp(Instant.now())) {
                counterparts = target.of(lineage.shape());
            }
            for (Counterpart counterpart : counterparts) {
                outcomes.add(compare(lineage, counterpart, only.get(counterpart.name())));
            }
        } catch (ProblemException e) {
            outcomes.add(Outcome.failed(table.name(), null, e.problem()));
        }
        return outcomes;
    }

    /** See {@link TargetRows#displacedByLoad}. */
    List<String> displacedByLoad(Table table) {
        return target.displacedByLoad(steps.shape(table));
    }

    private Outcome compare(Lineage lineage, Counterpart counterpart, @Nullable List<Row> only)
            throws InterruptedException {
        TableName name = lineage.source().name();
        PlacedStep obstacle = lineage.obstacle();
        if (counterpart instanceof Counterpart.Incomparable incomparable) {
            return leftOut(lineage, counterpart, incomparable.why());
        }
        if (obstacle != null) {
            return leftOut(
                    lineage,
                    counterpart,
                    "what its " + obstacle.kind() + " step lets through does not follow from the present rows");
        }
        if (counterpart instanceof Counterpart.Lacking lacking) {
            return Outcome.said(name, lacking.name(), TableResult.Verdict.DIFFERENT, lacking.what());
        }
        Counterpart.Held held = (Counterpart.Held) counterpart;
        Table shape = held.rows().shape();
        Map<Boolean, List<String>> columns = shape.columns().stream()
                .collect(Collectors.partitioningBy(
                        column -> repeats(lineage, held, column),
                        Collectors.mapping(Column::name, Collectors.toList())));
        List<String> compared = columns.getOrDefault(true, List.of());
        if (compared.isEmpty() || !compared.containsAll(shape.key())) {
            return leftOut(lineage, held, "what identifies its rows does not follow from the source's");
        }
        try (Derivation derivation = new Derivation(lineage)) {
            Pairing pairing = new Pairing(
                    lineage,
                    new ExpectedRows(source.of(lineage.source()), lineage, derivation, held),
                    held,
                    new Measure(shape, compared, held.spellings()));
            Findings findings = new Findings(Math.max(named, LoadScope.MOST_KEYS));
            if (only == null) {
                new Search(pairing, flow, work).run(findings);
            } else {
                new Recheck(pairing, flow, work).settle(only, findings);
            }
            return outcome(pairing, findings, columns.getOrDefault(false, List.of()));
        }
    }

    private Outcome outcome(Pairing pairing, Findings findings, List<String> uncompared) {
        TableName name = pairing.lineage().source().name();
        boolean differs = findings.count() > 0;
        if (!differs && !findings.complete()) {
            throw Problem.passing(
                            "too-busy",
                            "too many rows of " + name + " were being changed to compare them all",
                            "Compare it again when the source is quieter.")
                    .exception();
        }
        List<String> notes = new ArrayList<>();
        if (!pairing.countsExtraRows()) {
            notes.add("rows that the source lacks are not counted, as "
                    + pairing.held().othersRows());
        }
        if (differs) {
            flow.halt().ifPresent(why -> notes.add(why + ", so changes that have yet to arrive count as differences"));
        }
        if (differs && flow.parked() > 0) {
            notes.add("transactions are parked, and their changes count as differences");
        }
        return new Outcome(
                name,
                pairing.held().name(),
                differs ? TableResult.Verdict.DIFFERENT : TableResult.Verdict.EQUAL,
                findings,
                pairing.measure(),
                keys(pairing, findings),
                uncompared,
                notes,
                null);
    }

    private static @Nullable List<Row> keys(Pairing pairing, Findings findings) {
        // Rows that are written by key would leave a second one with that key.
        if (findings.count() > findings.kept().size()
                || !findings.complete()
                || findings.kept().stream().anyMatch(Findings.Finding::repeated)) {
            return null;
        }
        return new Ancestry(pairing.lineage(), pairing.held())
                .mendingPlaces()
                .map(places -> findings.kept().stream()
                        .map(finding -> finding.label().project(places))
                        .toList())
                .orElse(null);
    }

    /** The source need not send a generated column. */
    private static boolean repeats(Lineage lineage, Counterpart.Held held, Column column) {
        return !lineage.whole().unrepeatable().contains(held.origins().get(column.name()))
                && (column.generated() == null || held.rows().shape().key().contains(column.name()));
    }

    private static Outcome leftOut(Lineage lineage, Counterpart counterpart, String why) {
        return Outcome.said(lineage.source().name(), counterpart.name(), TableResult.Verdict.LEFT_OUT, why);
    }
}
