package io.millrace.transform.projection;

import io.millrace.expressions.Expression;
import io.millrace.expressions.Formula;
import io.millrace.expressions.Scope;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.step.StepRole;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a step's expressions, and its {@code when}. */
public final class StepScope {
    private final StepRole role;
    private final @Nullable Expression when;

    public StepScope(StepRole role) {
        String written = role.when();
        this.role = role;
        this.when = written == null ? null : Expression.parse(written);
    }

    /** For a step that changes a table's shape and no value, which cannot depend on a row. */
    public static StepScope withoutWhen(StepRole role, String step) {
        if (role.when() != null) {
            throw new IllegalArgumentException("all rows of a table have the same columns, so '" + step
                    + "' takes no 'when'; use 'tables', or a 'derive' or 'mask' step with 'when'");
        }
        return new StepScope(role);
    }

    /** The columns that the expressions read, old or new. */
    public static Set<String> columns(Stream<Expression> expressions) {
        return expressions
                .flatMap(expression -> Stream.concat(expression.columns().stream(), expression.oldColumns().stream()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Whether the expressions would give the same again for the same row. */
    public static boolean repeats(Stream<Expression> expressions, Set<String> unrepeatable) {
        return expressions.noneMatch(
                expression -> expression.readsChange() || !Collections.disjoint(expression.columns(), unrepeatable));
    }

    public static Set<String> outsideKey(Table table, Collection<String> columns) {
        Set<String> others = new TreeSet<>(columns);
        table.key().forEach(others::remove);
        return others;
    }

    public StepRole role() {
        return role;
    }

    public Scope of(Table table) {
        return Scope.of(table, role.origin().source());
    }

    public Stream<Expression> when() {
        return Stream.ofNullable(when);
    }

    public @Nullable Formula when(Table table) {
        return when == null ? null : sent(when.bindCondition(of(table)), table);
    }

    /** Refuses a formula that reads a column which a log may leave out of every change. */
    public static Formula sent(Formula formula, Table table) {
        for (String name : columns(Stream.of(formula.expression()))) {
            if (table.columns().get(table.indexOf(name)).generated() != null) {
                throw Problem.lasting(
                                "value-not-sent",
                                name + " is a generated column of " + table.name() + ", which the source need not send",
                                "Put 'complete: {from: source}' first, or drop the column and derive it.")
                        .exception();
            }
        }
        return formula;
    }
}
