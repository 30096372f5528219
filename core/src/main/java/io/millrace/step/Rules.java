package io.millrace.step;

import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadScope;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step's rule for each shape that comes. */
final class Rules {
    private final PlacedStep placed;
    private final Step step;
    private final Coverage coverage;
    private final Map<Table, Step.Rule> byShape = new HashMap<>();
    private @Nullable Table lastShape;
    private Step.@Nullable Rule last;

    record Untouched(Table shape) implements Step.Rule {
        @Override
        public void apply(Transaction segment, int index, Step.Output output) {
            output.add(segment.changes().get(index));
        }
    }

    Rules(PlacedStep placed, Step step, Coverage coverage) {
        this.placed = placed;
        this.step = step;
        this.coverage = coverage;
    }

    /** Throws if the step does not fit the shape. */
    @SuppressWarnings("ReferenceEquality")
    Step.Rule of(Table shape) {
        Step.Rule rule = shape == lastShape ? last : byShape.get(shape);
        if (rule == null) {
            coverage.require(shape);
            rule = placed.located(() -> placed.takes(shape) ? step.rule(shape) : new Untouched(shape));
            byShape.put(shape, rule);
        }
        lastShape = shape;
        last = rule;
        return rule;
    }

    /** The mark with its tables in their new shapes. */
    Entry reshaped(Entry mark) {
        if (mark instanceof LoadBegin begin) {
            List<Table> tables =
                    begin.tables().stream().map(table -> of(table).shape()).toList();
            List<LoadScope> scopes = begin.tables().stream()
                    .flatMap(table -> begin.scopeOf(table).map(scope -> after(table, scope)).stream())
                    .toList();
            return new LoadBegin(begin.id(), begin.reason(), tables, begin.audience(), scopes);
        }
        return mark instanceof Reshape reshape ? new Reshape(of(reshape.table()).shape(), reshape.audience()) : mark;
    }

    /** What a step has made of a mark. Were a scope lost on the way, targets would remove every row outside it. */
    static Entry confined(Entry given, Entry made) {
        return given instanceof LoadBegin scoped
                        && made instanceof LoadBegin begin
                        && !scoped.scopes().isEmpty()
                ? new LoadBegin(begin.id(), begin.reason(), begin.tables(), begin.audience(), scoped.scopes())
                : made;
    }

    private LoadScope after(Table table, LoadScope scope) {
        return placed.located(() -> {
            if (!placed.takes(table)) {
                return scope;
            }
            Optional<Repetition> repetition = placed.definition().repetition(table, Set.of());
            return scope.renamed(column -> repetition.flatMap(found -> found.copyOf(column)));
        });
    }
}
