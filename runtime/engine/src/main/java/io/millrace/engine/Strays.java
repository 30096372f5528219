package io.millrace.engine;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.expressions.ScopeCondition;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.reading.Counterpart;
import io.millrace.reading.Rows;
import io.millrace.reading.SourceRows;
import io.millrace.reading.TargetRows;
import io.millrace.step.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The rows that meet a refresh's condition in a target but not in the source, because a value is wrong there. The refresh
 * would not bring them and so would remove them, unless they are mended first.
 */
final class Strays {
    private static final int SOUGHT_AT_ONCE = 50_000;

    private final Rows source;
    private final Lineage lineage;
    private final LoadScope scope;
    private final Set<Row> sought = new HashSet<>();
    private final Set<Row> found = new HashSet<>();

    private Strays(Rows source, Lineage lineage, LoadScope scope) {
        this.source = source;
        this.lineage = lineage;
        this.scope = scope;
    }

    /** The load that mends them, if there are any. */
    static Optional<RefreshOrder> mending(Pipeline pipeline, Target target, List<LoadScope> conditions) {
        List<LoadScope> byKey = new ArrayList<>();
        List<TableName> whole = new ArrayList<>();
        try (TargetRows held = target.definition().rows().orElse(null);
                SourceRows rows = held == null ? null : pipeline.source().rows().orElse(null)) {
            if (held == null || rows == null) {
                return Optional.empty();
            }
            for (Table table : pipeline.source().tables()) {
                LoadScope scope = LoadScope.of(table.name(), conditions).orElse(null);
                if (scope == null) {
                    continue;
                }
                Lineage lineage = Lineage.of(pipeline.steps().then(target.steps()), table);
                requireAlone(table, held.displacedByLoad(lineage.shape()));
                List<Row> keys = new Strays(rows.of(table), lineage, scope).keysIn(held);
                if (keys.isEmpty()) {
                    continue;
                }
                LoadScope chosen = keys.size() > LoadScope.MOST_KEYS ? null : LoadScope.ofKeys(table, keys);
                if (chosen == null
                        || PartialLoads.obstacle(pipeline, target, table, chosen)
                                .isPresent()) {
                    whole.add(table.name());
                } else {
                    byKey.add(chosen);
                }
            }
        }
        return byKey.isEmpty() && whole.isEmpty()
                ? Optional.empty()
                : Optional.of(RefreshOrder.repairing(pipeline.name(), target.name(), byKey, whole));
    }

    private static void requireAlone(Table table, List<String> others) {
        if (!others.isEmpty()) {
            throw Problem.lasting(
                            "shared-table",
                            "a refresh of " + table.name() + " could remove the rows of " + String.join(", ", others),
                            "Keep them with 'load: merge', or mend single rows with 'millrace compare --repair'.")
                    .exception();
        }
    }

    /** Ends early once there are too many to load by key. */
    private List<Row> keysIn(TargetRows target) {
        for (Counterpart counterpart : target.of(lineage.shape())) {
            if (counterpart instanceof Counterpart.Held held) {
                search(held);
            }
        }
        return List.copyOf(found);
    }

    private void search(Counterpart.Held held) {
        Map<String, String> names = new HashMap<>();
        held.origins()
                .forEach((name, delivered) -> names.put(lineage.whole().copies().getOrDefault(delivered, ""), name));
        Table shape = held.rows().shape();
        int[] key = source.shape().key().stream()
                .mapToInt(name -> shape.indexOf(names.getOrDefault(name, "")))
                .toArray();
        // A key that a step has made cannot be looked up in the source.
        if (IntStream.of(key).anyMatch(field -> field < 0)) {
            return;
        }
        ScopeCondition condition =
                new ScopeCondition(scope.renamed(name -> Optional.ofNullable(names.get(name))), shape);
        held.rows().scan(row -> {
            if (condition.surelyHolds(row)
                    && IntStream.of(key).noneMatch(row::isNull)
                    && sought.add(row.project(key))
                    && sought.size() == SOUGHT_AT_ONCE) {
                lookUp();
            }
        });
        lookUp();
    }

    private void lookUp() {
        if (!sought.isEmpty() && found.size() <= LoadScope.MOST_KEYS) {
            ScopeCondition condition = new ScopeCondition(scope, source.shape());
            source.find(List.copyOf(sought), row -> {
                Row key = source.shape().keyOf(row);
                if (sought.contains(key) && !condition.mayHold(row)) {
                    found.add(key);
                }
            });
        }
        sought.clear();
    }
}
