package io.millrace.compare;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.model.Table;
import io.millrace.reading.SourceRows;
import io.millrace.step.Lineage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lets a target go on numbering rows where its source has stopped. */
public final class Numbering {
    private Numbering() {}

    /** Moves the target's sequences past its rows, and past every number that the source has given. Returns a line for each. */
    public static List<String> handOver(Pipeline pipeline, Target target) {
        Map<Table, Map<String, Long>> given = new HashMap<>();
        try (SourceRows source = pipeline.source().rows().orElse(null)) {
            for (Table table :
                    source == null ? List.<Table>of() : pipeline.source().tables()) {
                Lineage lineage = Lineage.of(pipeline.steps().then(target.steps()), table);
                Map<String, Long> last = new HashMap<>();
                requireNonNull(source)
                        .counters(table)
                        .forEach((column, number) ->
                                lineage.whole().copyOf(column).ifPresent(name -> last.put(name, number)));
                given.put(lineage.shape(), last);
            }
        }
        return target.definition().advanceSequences(given);
    }
}
