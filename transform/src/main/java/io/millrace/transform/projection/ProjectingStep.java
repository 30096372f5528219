package io.millrace.transform.projection;

import io.millrace.expressions.Expression;
import io.millrace.model.Table;
import io.millrace.step.Fidelity;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A step that makes one row of each row, and needs nothing from outside.
 *
 * @param settings what of its config shapes the rows
 * @param expressions those that it evaluates, apart from {@code when}
 * @param plan says what becomes of one table's columns
 */
public record ProjectingStep(
        String settings,
        StepScope scope,
        Set<String> columns,
        List<Expression> expressions,
        boolean conceals,
        Consumer<Reshaping> plan)
        implements StepDefinition {

    /** A step that treats each of the named columns by itself. */
    public static ProjectingStep ofColumns(
            Record settings, StepScope scope, Set<String> columns, Consumer<Reshaping> plan) {
        return new ProjectingStep(settings.toString(), scope, columns, List.of(), false, plan);
    }

    @Override
    public Step open(StepContext context) {
        return this::projection;
    }

    /** What is to be concealed is, whatever the letter case in a table. */
    @Override
    public boolean means(String name, String column) {
        return conceals ? name.equalsIgnoreCase(column) : name.equals(column);
    }

    @Override
    public boolean outlivesColumns() {
        return expressions.isEmpty();
    }

    @Override
    public Table shape(Table input) {
        return projection(input).shape();
    }

    @Override
    public Set<String> oldValues(Table input) {
        return projection(input).oldValues();
    }

    @Override
    public Fidelity fidelity() {
        return Stream.concat(expressions.stream(), scope.when()).anyMatch(Expression::readsChange)
                ? Fidelity.NEW_VALUES
                : Fidelity.EXACT;
    }

    @Override
    public Optional<Repetition> repetition(Table input, Set<String> unrepeatable) {
        return Optional.of(projection(input).repetition(unrepeatable));
    }

    @Override
    public Optional<String> shaping() {
        return Optional.of(settings);
    }

    private Projection projection(Table input) {
        Reshaping reshaping = new Reshaping(input, scope);
        plan.accept(reshaping);
        return reshaping.build();
    }
}
