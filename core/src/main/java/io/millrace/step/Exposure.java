package io.millrace.step;

import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.stream.IntStream;

/** Refuses a pipeline's step that {@linkplain StepDefinition#reveals reveals} what a later one conceals. */
final class Exposure {
    private Exposure() {}

    /** @param concealing the steps from this one to the last that conceals values */
    static void refuse(PlacedStep step, Steps concealing, Table input) {
        if (step.role().target() != null || step.definition().reveals().isEmpty() || !step.takes(input)) {
            return;
        }
        List<PlacedStep> ofPipeline = concealing.all().stream()
                .filter(later -> later.role().target() == null)
                .toList();
        for (Column column : input.columns()) {
            if (step.definition().reveals().contains(column.name())
                    && !step.role().earlier().conceal(input, column)
                    && isConcealed(ofPipeline, input, input.indexOf(column.name()))) {
                throw step.locator()
                        .apply(Problem.lasting(
                                "step-misfit",
                                "this " + step.kind() + " step would give away " + column.name() + " of " + input.name()
                                        + ", which a later step drops or masks",
                                "Put 'mask: {" + column.name() + ": hash}' before it, and match that exactly."
                                        + " If the column is no secret, drop it in a target's steps instead."))
                        .exception();
            }
        }
    }

    /** Where a step's output has the column untouched, or -1. */
    @SuppressWarnings("ReferenceEquality")
    static int placeOf(Column column, Table output) {
        return IntStream.range(0, output.columns().size())
                .filter(field -> output.columns().get(field) == column)
                .findFirst()
                .orElse(-1);
    }

    /** Follows the column by its place, which it keeps when it is renamed or converted. */
    static boolean isConcealed(List<PlacedStep> steps, Table input, int start) {
        Table table = input;
        int field = start;
        for (PlacedStep step : steps) {
            Table output = step.shape(table);
            int place = placeOf(table.columns().get(field), output);
            if (place < 0
                    && (step.definition().conceals()
                            || field >= output.columns().size())) {
                return true;
            }
            field = place < 0 ? field : place;
            table = output;
        }
        return false;
    }
}
