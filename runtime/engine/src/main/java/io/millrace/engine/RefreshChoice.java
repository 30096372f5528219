package io.millrace.engine;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.expressions.Expression;
import io.millrace.expressions.Scope;
import io.millrace.leg.Ids;
import io.millrace.leg.LoadRequest;
import io.millrace.model.Audience;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.Table;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The tables and rows that a refresh is to load.
 *
 * @param tables see {@link LoadRequest#tables}
 */
record RefreshChoice(List<String> tables, List<LoadScope> scopes) {
    static final RefreshChoice EVERYTHING = new RefreshChoice(List.of(), List.of());

    private static final String EXAMPLE =
            "Write it as for a filter step, such as --where \"row.region == 'EU' && row.total > 100\".";

    /** Throws if the order does not fit the source's tables or the targets. */
    static RefreshChoice of(Pipeline pipeline, List<Target> targets, RefreshOrder order) {
        String where = order.where();
        if (order.tables().isEmpty() && where == null) {
            return EVERYTHING;
        }
        List<Table> tables = named(pipeline, order.tables());
        List<LoadScope> scopes = order.keys();
        if (where != null) {
            Expression condition = parse(where);
            List<Table> having = tables.stream()
                    .filter(table -> condition.columns().stream().allMatch(name -> table.indexOf(name) >= 0))
                    .toList();
            // With no table left, binding the condition says which column is not known.
            tables = order.tables().isEmpty() && !having.isEmpty() ? having : tables;
            scopes = tables.stream().map(table -> scope(table, condition)).toList();
        }
        for (Table table : tables) {
            LoadScope.of(table.name(), scopes)
                    .ifPresent(scope -> targets.forEach(target -> requireFit(pipeline, target, table, scope)));
        }
        return new RefreshChoice(
                tables.stream().map(table -> table.name().toString()).toList(), scopes);
    }

    /** None if there is nobody to load. */
    List<LoadRequest> requests(List<Target> audience) {
        return audience.isEmpty()
                ? List.of()
                : List.of(new LoadRequest(
                        Ids.next(),
                        Reason.REFRESH,
                        Audience.of(audience.stream().map(Target::name).toList()),
                        tables,
                        scopes));
    }

    private static List<Table> named(Pipeline pipeline, List<String> patterns) {
        List<Table> known = pipeline.source().tables();
        Set<Table> tables = new LinkedHashSet<>(patterns.isEmpty() ? known : List.of());
        for (String pattern : patterns) {
            TablePattern parsed = TablePattern.parse(pattern);
            List<Table> matching =
                    known.stream().filter(table -> parsed.matches(table.name())).toList();
            if (matching.isEmpty()) {
                throw Problem.lasting(
                                "no-such-table",
                                pipeline.name() + ": no captured table matches " + pattern,
                                "'millrace plan' lists the tables.")
                        .exception();
            }
            tables.addAll(matching);
        }
        return List.copyOf(tables);
    }

    private static Expression parse(String where) {
        try {
            return Expression.parse(where);
        } catch (IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
    }

    private static LoadScope scope(Table table, Expression condition) {
        if (condition.readsChange()) {
            throw invalid("it reads more than the row's present values");
        }
        condition.bindCondition(Scope.of(table));
        for (String name : condition.columns()) {
            Column column = table.columns().get(table.indexOf(name));
            if (column.generated() != null || column.kind() == Kind.JSON) {
                throw invalid("a target need not hold " + name + " of " + table.name() + " as the source spells it");
            }
        }
        return LoadScope.ofCondition(table, condition.columns(), condition.toString());
    }

    private static void requireFit(Pipeline pipeline, Target target, Table table, LoadScope scope) {
        Optional<String> obstacle = PartialLoads.obstacle(pipeline, target, table, scope);
        if (obstacle.isPresent()) {
            throw wholeOnly(pipeline, target, table, obstacle.get());
        }
    }

    static ProblemException wholeOnly(Pipeline pipeline, Target target, Table table, String why) {
        return Problem.lasting(
                        "whole-loads-only",
                        LegIds.of(pipeline, target) + ": only some rows of " + table.name() + " cannot be loaded: "
                                + why,
                        "Leave --where out, or leave this out with --table or --target.")
                .exception();
    }

    private static ProblemException invalid(String why) {
        return Problem.lasting("invalid-condition", "the condition of --where cannot be used: " + why, EXAMPLE)
                .exception();
    }
}
