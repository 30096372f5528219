package io.millrace.transform.filter;

import static java.util.Objects.requireNonNull;

import io.millrace.expressions.Formula;
import io.millrace.expressions.Subject;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.step.Fidelity;
import io.millrace.step.Step;
import io.millrace.transform.projection.Images;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the target to the rows that meet a condition: one that comes to meet it is inserted, one that ceases to is deleted.
 *
 * @param completed whether an earlier step gives the old row of every row that the target has been given
 */
record RowFilter(Table shape, Sieve sieve, Fidelity fidelity, boolean completed) implements Step.Rule {
    @Override
    public void apply(Transaction segment, int index, Step.Output output) {
        Subject subject = Subject.of(segment, index);
        Change result = filtered(subject);
        if (result != null && sieve.wants(result, subject)) {
            output.add(result);
        }
    }

    private @Nullable Change filtered(Subject subject) {
        Change change = subject.change();
        if (change instanceof Change.Truncate) {
            return change;
        }
        if (change instanceof Change.Delete delete) {
            return wasIn(subject, delete.before()) == Formula.Verdict.NO ? null : change;
        }
        boolean isIn = sieve.passes(subject);
        if (!(change instanceof Change.Update)) {
            // From a source of upserts, an insert may replace a row that was in.
            boolean mayReplace = fidelity == Fidelity.UPSERT && change instanceof Change.Insert && shape.hasKey();
            return isIn ? change : mayReplace ? new Change.Delete(shape, Images.old(change)) : null;
        }
        Row old = Images.old(change);
        Formula.Verdict wasIn = wasIn(subject, old);
        if (!isIn) {
            return wasIn == Formula.Verdict.NO ? null : new Change.Delete(shape, old);
        }
        if (wasIn == Formula.Verdict.YES) {
            return change;
        }
        Row whole = requireWhole(requireNonNull(subject.row()));
        return wasIn == Formula.Verdict.NO
                ? new Change.Insert(shape, whole)
                : new Change.Update(shape, change.before(), whole);
    }

    /** Unknown only where the target takes upserts or has yet to be loaded with the row, and so forgives a wrong guess. */
    private Formula.Verdict wasIn(Subject subject, Row old) {
        Subject earlier = subject.withRow(old);
        Formula.Verdict verdict;
        try {
            verdict = sieve.decide(earlier);
        } catch (ProblemException e) {
            // Such a row never passed, and must not block the change that mends it.
            return Formula.Verdict.NO;
        }
        if (verdict == Formula.Verdict.UNKNOWN && fidelity == Fidelity.EXACT && !completed) {
            throw sieve.lacking(earlier);
        }
        return verdict;
    }

    private Row requireWhole(Row row) {
        for (int field = 0; field < row.size(); field++) {
            if (row.isAbsent(field) && shape.columns().get(field).generated() == null) {
                throw Problem.lasting(
                                "value-not-sent",
                                "a row of " + shape.name()
                                        + " may be new to the target, and the source did not send its "
                                        + shape.columns().get(field).name(),
                                "Put 'complete: {from: source}' before the filter.")
                        .exception();
            }
        }
        return row;
    }
}
