package io.millrace.transform.projection;

import io.millrace.expressions.Subject;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.step.Fidelity;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes each change of one shape into a change of another. {@link Reshaping} builds one. One thread calls it. */
public final class Projection implements Step.Rule {
    private final Table input;
    private final Table output;
    // For each new field, the old one that it copies or replaces, or -1.
    private final int[] sources;
    private final @Nullable Cell[] cells;
    private final boolean[] inKey;
    private final boolean copiesOnly;
    private final Set<String> oldKeyValues;
    private final boolean mustKnowOldKey;
    private final RowBuilder row = new RowBuilder();

    Projection(Table input, Table output, int[] sources, @Nullable Cell[] cells, Fidelity fidelity) {
        this.input = input;
        this.output = output;
        this.sources = sources;
        this.cells = cells;
        this.inKey = new boolean[sources.length];
        this.copiesOnly = Arrays.stream(cells).allMatch(Objects::isNull);
        Set<String> keyInputs = new TreeSet<>();
        for (String name : output.key()) {
            int field = output.indexOf(name);
            Cell cell = cells[field];
            inKey[field] = true;
            keyInputs.addAll(
                    cell == null
                            ? Set.of(input.columns().get(sources[field]).name())
                            : StepScope.columns(cell.expressions()));
        }
        this.oldKeyValues = StepScope.outsideKey(input, keyInputs);
        this.mustKnowOldKey = !oldKeyValues.isEmpty() && fidelity.tellsEveryChange();
    }

    @Override
    public Table shape() {
        return output;
    }

    /** See {@link StepDefinition#repetition}. */
    public Repetition repetition(Set<String> unrepeatable) {
        Map<String, String> copies = new HashMap<>();
        Set<String> lost = new HashSet<>();
        for (int field = 0; field < cells.length; field++) {
            Cell cell = cells[field];
            String name = output.columns().get(field).name();
            String old = sources[field] < 0
                    ? ""
                    : input.columns().get(sources[field]).name();
            if (cell == null) {
                copies.put(name, old);
            }
            if (unrepeatable.contains(old) || (cell != null && !StepScope.repeats(cell.expressions(), unrepeatable))) {
                lost.add(name);
            }
        }
        return new Repetition(copies, lost, false);
    }

    /** See {@link StepDefinition#oldValues}. */
    public Set<String> oldValues() {
        Set<String> needed = new TreeSet<>(mustKnowOldKey ? oldKeyValues : Set.of());
        Arrays.stream(cells)
                .filter(Objects::nonNull)
                .flatMap(Cell::expressions)
                .forEach(expression -> needed.addAll(StepScope.outsideKey(input, expression.oldColumns())));
        return needed;
    }

    @Override
    public void apply(Transaction segment, int index, Step.Output out) {
        out.add(project(Subject.of(segment, index), true));
    }

    /** @param found false if a lookup was not made because its inputs are unchanged, and so are its columns */
    public Change project(Subject subject, boolean found) {
        Change change = subject.change();
        Row before = change.before();
        Row after = change.after();
        if (before == null && mustKnowOldKey && change instanceof Change.Update) {
            throw noOldKey();
        }
        return Images.like(
                change,
                output,
                before == null ? null : oldImage(subject, before),
                after == null ? null : newImage(subject, after, found));
    }

    /** Whether the change is known to leave alone all that the computed columns read of the row. */
    public boolean unchanged(Subject subject) {
        return Arrays.stream(cells).filter(Objects::nonNull).allMatch(cell -> cell.unchanged(subject));
    }

    /** An old row in the new shape. */
    public Row oldImage(Subject change, Row before) {
        Subject subject = change.withRow(before);
        boolean deleted = change.change() instanceof Change.Delete;
        for (int field = 0; field < cells.length; field++) {
            Cell cell = cells[field];
            if (cell == null) {
                row.add(before, sources[field]);
            } else if (cell.basis == Cell.Basis.ROW || (cell.basis == Cell.Basis.CHANGE && deleted)) {
                writeOld(cell, subject, inKey[field]);
            } else {
                row.addAbsent();
            }
        }
        Row image = row.build();
        if (!oldKeyValues.isEmpty() && output.keyOf(image).hasAbsent()) {
            throw noOldKey();
        }
        return image;
    }

    private Row newImage(Subject subject, Row after, boolean found) {
        if (copiesOnly) {
            return after.project(sources);
        }
        try {
            for (int field = 0; field < cells.length; field++) {
                Cell cell = cells[field];
                if (cell == null) {
                    row.add(after, sources[field]);
                } else if (!found) {
                    row.addAbsent();
                } else if (!cell.write(subject, row) && !cell.unchanged(subject)) {
                    throw cell.lacking(subject);
                }
            }
        } catch (ProblemException e) {
            // The next row must not begin with this one's fields.
            row.build();
            throw e;
        }
        return row.build();
    }

    /** An old value that fails was never delivered, and must not block the change that mends it. */
    private void writeOld(Cell cell, Subject subject, boolean key) {
        try {
            cell.write(subject, row);
        } catch (ProblemException e) {
            if (key) {
                row.build();
                throw e;
            }
            row.addAbsent();
        }
    }

    private ProblemException noOldKey() {
        return Problem.lasting(
                        "value-not-sent",
                        "the new key of " + input.name() + " needs the old " + String.join(", ", oldKeyValues)
                                + ", which the source did not send",
                        "Have the source send whole rows (on PostgreSQL, REPLICA IDENTITY FULL), and reload with 'millrace refresh'.")
                .exception();
    }
}
