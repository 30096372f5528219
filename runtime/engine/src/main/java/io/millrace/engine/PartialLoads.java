package io.millrace.engine;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.step.Lineage;
import io.millrace.step.PlacedStep;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells whether a load can be confined to some rows of a table all the way to a target. */
public final class PartialLoads {
    private PartialLoads() {}

    /** The scope of a load of these rows alone; empty if the table has to be loaded whole. There is at least one key. */
    public static Optional<LoadScope> ofKeys(Pipeline pipeline, Target target, Table table, List<Row> keys) {
        if (keys.size() > LoadScope.MOST_KEYS
                || keys.stream().anyMatch(key -> IntStream.range(0, key.size()).anyMatch(key::isNull))) {
            return Optional.empty();
        }
        LoadScope scope = LoadScope.ofKeys(table, keys);
        return obstacle(pipeline, target, table, scope).isEmpty() ? Optional.of(scope) : Optional.empty();
    }

    /** Why it cannot, if it cannot. */
    static Optional<String> obstacle(Pipeline pipeline, Target target, Table table, LoadScope scope) {
        if (pipeline.origin().twoWay() != null) {
            return Optional.of("two-way replication loads only whole tables");
        }
        if (!table.hasKey()) {
            return Optional.of("it has no key");
        }
        Lineage lineage = Lineage.of(pipeline.steps().then(target.steps()), table);
        PlacedStep step = lineage.obstacle();
        if (step != null) {
            return Optional.of("what its " + step.kind() + " step lets through does not follow from single rows");
        }
        if (lineage.whole().keepsRows()) {
            return Optional.of("a step keeps a copy of its rows, which each load starts anew");
        }
        return scope.names().stream()
                .filter(name -> lineage.whole().copyOf(name).isEmpty())
                .findFirst()
                .map(name -> "a step alters or drops " + name)
                .or(() -> target.definition()
                        .obstacleToPartialLoad(lineage.shape(), scope.renamed(lineage.whole()::copyOf)));
    }
}
