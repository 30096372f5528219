package io.millrace.expressions;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.problem.ProblemException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The condition of a {@link LoadScope}, bound to a shape. A target removes the rows that meet it and were not loaded, so
 * a source must load every row that a target could take to meet it. Where there is doubt, as when one of them pads text
 * and the other does not, the row is therefore loaded and not removed.
 */
public final class ScopeCondition {
    private final int[] fields;
    private final @Nullable Table named;
    private final @Nullable Formula formula;

    public ScopeCondition(LoadScope scope, Table shape) {
        Optional<int[]> found = scope.fieldsIn(shape);
        this.fields = found.orElse(new int[0]);
        this.named = found.isEmpty()
                ? null
                : new Table(
                        shape.name(),
                        IntStream.range(0, fields.length)
                                .mapToObj(part -> Column.of(
                                        scope.names().get(part),
                                        shape.columns().get(fields[part]).type()))
                                .toList(),
                        List.of());
        this.formula = named == null ? null : bound(requireNonNull(scope.condition()), named);
    }

    /** For a source. */
    public boolean mayHold(Row row) {
        return verdict(row) != Formula.Verdict.NO;
    }

    /** For a target. */
    public boolean surelyHolds(Row row) {
        return verdict(row) == Formula.Verdict.YES;
    }

    private Formula.Verdict verdict(Row row) {
        if (formula == null || named == null) {
            return Formula.Verdict.UNKNOWN;
        }
        Row values = row.project(fields);
        Row unpadded = unpadded(named, values);
        try {
            Formula.Verdict verdict = formula.decide(Subject.of(named, values));
            return unpadded.equals(values) || formula.decide(Subject.of(named, unpadded)) == verdict
                    ? verdict
                    : Formula.Verdict.UNKNOWN;
        } catch (ProblemException e) {
            // A condition that fails on one row is no reason to stop a pipeline.
            return Formula.Verdict.UNKNOWN;
        }
    }

    private static Row unpadded(Table shape, Row values) {
        RowBuilder row = new RowBuilder();
        for (int field = 0; field < values.size(); field++) {
            int end = values.end(field);
            boolean text = shape.columns().get(field).kind() == Kind.TEXT;
            while (text && end > values.start(field) && values.bytes()[end - 1] == ' ') {
                end--;
            }
            if (end == values.end(field)) {
                row.add(values, field);
            } else {
                row.append(values.bytes(), values.start(field), end).endValue();
            }
        }
        return row.build();
    }

    /** Null if a column's type has changed since the condition was checked. */
    private static @Nullable Formula bound(String condition, Table shape) {
        try {
            return Expression.parse(condition).bindCondition(Scope.of(shape));
        } catch (ProblemException | IllegalArgumentException e) {
            return null;
        }
    }
}
