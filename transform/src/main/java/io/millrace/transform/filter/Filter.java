package io.millrace.transform.filter;

import io.millrace.expressions.Expression;
import io.millrace.model.Operation;
import io.millrace.model.Table;
import io.millrace.step.Fidelity;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.transform.projection.StepScope;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A configured filter. */
record Filter(FilterType.Criteria criteria, StepScope scope) implements StepDefinition {
    @Override
    public Step open(StepContext context) {
        return this::rule;
    }

    @Override
    public Set<String> columns() {
        return StepScope.columns(Stream.ofNullable(criteria.rows()));
    }

    @Override
    public Table shape(Table input) {
        return rule(input).shape();
    }

    @Override
    public Set<String> oldValues(Table input) {
        boolean exact = followsRows() && scope.role().fidelity() == Fidelity.EXACT;
        return StepScope.outsideKey(
                input,
                exact
                        ? StepScope.columns(expressions())
                        : expressions()
                                .flatMap(expression -> expression.oldColumns().stream())
                                .toList());
    }

    /** Once a change is left out, or an old value is guessed at, a later one may or may not meet its row. */
    @Override
    public Fidelity fidelity() {
        return followsRows() && criteria.operations().isEmpty() && scope.role().fidelity() == Fidelity.EXACT
                ? Fidelity.EXACT
                : Fidelity.UPSERT;
    }

    @Override
    public Optional<Repetition> repetition(Table input, Set<String> unrepeatable) {
        return followsRows() && criteria.operations().isEmpty() && StepScope.repeats(expressions(), unrepeatable)
                ? Optional.of(Repetition.untouched(input, unrepeatable, false))
                : Optional.empty();
    }

    @Override
    public Optional<String> shaping() {
        return Optional.of(criteria.toString());
    }

    /** Whether the target is to hold just the rows that meet the condition, rather than get just such changes. */
    private boolean followsRows() {
        return criteria.rows() != null
                && criteria.leaving() == FilterType.Leaving.DELETE
                && expressions().noneMatch(Expression::readsChange);
    }

    private Stream<Expression> expressions() {
        return Stream.concat(Stream.ofNullable(criteria.rows()), scope.when());
    }

    private Step.Rule rule(Table table) {
        Expression rows = criteria.rows();
        Sieve sieve = new Sieve(
                rows == null ? null : StepScope.sent(rows.bindCondition(scope.of(table)), table),
                scope.when(table),
                criteria.operations().isEmpty() ? List.of(Operation.values()) : criteria.operations());
        return followsRows()
                ? new RowFilter(
                        table,
                        sieve,
                        scope.role().fidelity(),
                        scope.role().earlier().supplyOldRows(table))
                : new ChangeFilter(table, sieve);
    }
}
