package io.millrace.step;

import io.millrace.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some steps make of a source's table.
 *
 * @param whole what the steps together repeat
 * @param acting the steps that may alter its rows or leave some out
 * @param obstacle the first step whose output does not follow from the present rows, if there is one
 */
public record Lineage(
        Table source,
        Table shape,
        Repetition whole,
        List<PlacedStep> acting,
        @Nullable PlacedStep obstacle) {

    public static Lineage of(Steps steps, Table source) {
        Lineage lineage = new Lineage(source, source, Repetition.untouched(source, Set.of(), false), List.of(), null);
        for (PlacedStep step : steps.all()) {
            lineage = step.located(lineage.through(step));
        }
        return lineage;
    }

    private Supplier<Lineage> through(PlacedStep step) {
        return () -> {
            if (!step.takes(shape)) {
                return this;
            }
            Table next = step.definition().shape(shape);
            Repetition own =
                    step.definition().repetition(shape, whole.unrepeatable()).orElse(null);
            if (own == null || obstacle != null) {
                return new Lineage(source, next, whole, acting, obstacle == null ? step : obstacle);
            }
            Map<String, String> copies = new HashMap<>();
            whole.copies().forEach((name, origin) -> own.copyOf(name).ifPresent(copy -> copies.put(copy, origin)));
            return new Lineage(
                    source,
                    next,
                    new Repetition(copies, own.unrepeatable(), whole.keepsRows() || own.keepsRows()),
                    own.keepsRows()
                            ? acting
                            : Stream.concat(acting.stream(), Stream.of(step)).toList(),
                    null);
        };
    }
}
