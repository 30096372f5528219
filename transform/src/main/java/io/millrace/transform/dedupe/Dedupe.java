package io.millrace.transform.dedupe;

import io.millrace.expressions.Expression;
import io.millrace.expressions.Scope;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.transform.memory.Keys;
import io.millrace.transform.projection.StepScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** A configured {@code dedupe}. */
record Dedupe(DedupeType.Matching settings) implements StepDefinition {
    @Override
    public Step open(StepContext context) {
        Groups groups = new Groups(settings.match(), context.state());
        Function<Table, Labelling> labelling = input -> new Labelling(input, shape(input), columns(), groups);
        return settings.keep() == DedupeType.Keep.ALL
                ? labelling::apply
                : new Survivors(labelling, settings.keep() == DedupeType.Keep.LAST, context.state());
    }

    @Override
    public Set<String> columns() {
        return new TreeSet<>(settings.match().keySet());
    }

    @Override
    public Table shape(Table input) {
        columns().forEach(name -> StepScope.sent(Expression.column(name).bind(Scope.of(input)), input));
        if (settings.keep() != DedupeType.Keep.ALL) {
            Keys.require(input, "keep: first or last");
        }
        if (input.indexOf(settings.into()) >= 0) {
            throw Problem.lasting(
                            "step-misfit",
                            input.name() + " already has a column " + settings.into(),
                            "Give 'into' another name.")
                    .exception();
        }
        List<Column> columns = new ArrayList<>(input.columns());
        columns.add(Column.of(settings.into(), Kind.UUID));
        return new Table(input.name(), columns, input.key(), input.dialect(), input.userTypes());
    }

    /** The id is a digest with no secret, and the groups hold the values themselves. */
    @Override
    public Set<String> reveals() {
        return columns();
    }

    /** Groups only grow, so a row that is parked or given twice does them no harm. */
    @Override
    public Parks parks() {
        return settings.keep() == DedupeType.Keep.ALL ? Parks.IF_WANTED : Parks.NEVER;
    }

    @Override
    public boolean needsLoad() {
        return true;
    }

    @Override
    public Optional<String> shaping() {
        return Optional.of(settings.toString());
    }
}
