package io.millrace.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.config.LoadMode;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.expressions.ScopeCondition;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.reading.Ancestry;
import io.millrace.reading.Counterpart;
import io.millrace.reading.Rows;
import io.millrace.reading.SourceRows;
import io.millrace.reading.TargetRows;
import io.millrace.step.Lineage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The rows that meet a refresh's condition in a target but not in the source, because a value is wrong there. The refresh
 * would not bring them and so would remove them, unless they are mended first.
 */
final class Strays {
    private static final int SOUGHT_AT_ONCE = 50_000;

    private final Rows source;
    private final Ancestry ancestry;
    private final LoadScope scope;
    private final int[] keyPlaces;
    private final List<UnaryOperator<String>> spellings = new ArrayList<>();
    private final Set<Row> sought = new HashSet<>();
    private final Set<Row> found = new HashSet<>();

    private Strays(Rows source, Ancestry ancestry, LoadScope scope) {
        this.source = source;
        this.ancestry = ancestry;
        this.scope = scope;
        this.keyPlaces = ancestry.keyPlaces().orElseThrow();
        Counterpart.Held held = ancestry.held();
        for (int place : keyPlaces) {
            spellings.add(
                    held.spellings().getOrDefault(held.rows().shape().key().get(place), UnaryOperator.identity()));
        }
    }

    /** The load that mends them, if there are any. Throws if they could be removed and cannot be found. */
    static Optional<RefreshOrder> mending(Pipeline pipeline, Target target, List<LoadScope> conditions) {
        List<LoadScope> byKey = new ArrayList<>();
        List<TableName> whole = new ArrayList<>();
        try (TargetRows held = target.definition().rows().orElse(null);
                SourceRows source =
                        held == null ? null : pipeline.source().rows().orElse(null)) {
            if (held == null) {
                return Optional.empty();
            }
            for (Table table : pipeline.source().tables()) {
                LoadScope scope = LoadScope.of(table.name(), conditions).orElse(null);
                if (scope == null) {
                    continue;
                }
                Set<Row> keys = new HashSet<>();
                boolean singly = true;
                for (Ancestry ancestry : searchable(pipeline, target, table, held, source != null)) {
                    Set<Row> more = new Strays(requireNonNull(source).of(table), ancestry, scope).search();
                    keys.addAll(more);
                    singly &= more.isEmpty() || ancestry.mendingPlaces().isPresent();
                }
                if (!singly) {
                    whole.add(table.name());
                } else if (!keys.isEmpty()) {
                    PartialLoads.ofKeys(pipeline, target, table, List.copyOf(keys))
                            .ifPresentOrElse(byKey::add, () -> whole.add(table.name()));
                }
            }
        }
        return byKey.isEmpty() && whole.isEmpty()
                ? Optional.empty()
                : Optional.of(RefreshOrder.repairing(pipeline.name(), target.name(), byKey, whole));
    }

    /** The target's tables for this one in which strays can be told from rows that the source has deleted. */
    private static List<Ancestry> searchable(
            Pipeline pipeline, Target target, Table table, TargetRows rows, boolean sourceReadable) {
        Lineage lineage = Lineage.of(pipeline.steps().then(target.steps()), table);
        requireAlone(table, rows.displacedByLoad(lineage.shape()));
        List<Ancestry> searchable = new ArrayList<>();
        for (Counterpart counterpart : rows.of(lineage.shape())) {
            if (counterpart instanceof Counterpart.Held held) {
                Ancestry ancestry = new Ancestry(lineage, held);
                if (sourceReadable && held.findable() && ancestry.keyPlaces().isPresent()) {
                    searchable.add(ancestry);
                } else if (target.load() != LoadMode.MERGE) {
                    throw RefreshChoice.wholeOnly(
                            pipeline,
                            target,
                            table,
                            (sourceReadable
                                            ? "the key of " + held.name() + " cannot be looked up in the source"
                                            : "its rows cannot be looked up in this kind of source")
                                    + "\nA row that meets the condition only because a value is wrong in the target would be removed.");
                }
            }
        }
        return searchable;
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

    /** Their keys in the source. None is looked up once there are too many to load by key. */
    private Set<Row> search() {
        Rows held = ancestry.held().rows();
        Table shape = held.shape();
        ScopeCondition condition = new ScopeCondition(scope.renamed(ancestry::copyOf), shape);
        held.scan(row -> {
            if (found.size() <= LoadScope.MOST_KEYS && condition.surelyHolds(row)) {
                seek(shape.keyOf(row).project(keyPlaces));
            }
        });
        lookUp();
        return found;
    }

    private void seek(Row key) {
        if (IntStream.range(0, key.size()).noneMatch(key::isNull)
                && sought.add(plain(key))
                && sought.size() == SOUGHT_AT_ONCE) {
            lookUp();
        }
    }

    private void lookUp() {
        if (!sought.isEmpty()) {
            ScopeCondition condition = new ScopeCondition(scope, source.shape());
            source.find(List.copyOf(sought), row -> {
                Row key = source.shape().keyOf(row);
                if (!condition.mayHold(row) && sought.contains(plain(key))) {
                    found.add(key);
                }
            });
        }
        sought.clear();
    }

    /** A key of the source's in the one spelling that both sides have. */
    private Row plain(Row key) {
        RowBuilder plain = new RowBuilder();
        for (int part = 0; part < key.size(); part++) {
            String text = key.text(part);
            plain.add(text == null ? null : spellings.get(part).apply(text));
        }
        return plain.build();
    }
}
