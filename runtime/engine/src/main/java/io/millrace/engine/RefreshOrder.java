package io.millrace.engine;

import io.millrace.config.LoadMode;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.model.LoadScope;
import io.millrace.model.TableName;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to reload.
 *
 * @param targets empty for every target that gets loads
 * @param tables patterns; empty for every table
 * @param acceptLoss whether a stopped leg may start over although a target will then miss changes that no load brings
 * @param where the condition that the rows must meet; null for all
 * @param keys for some of the tables, the only rows to load
 */
public record RefreshOrder(
        String pipeline,
        List<String> targets,
        List<String> tables,
        boolean acceptLoss,
        @Nullable String where,
        List<LoadScope> keys) {
    public RefreshOrder {
        targets = List.copyOf(Objects.requireNonNullElse(targets, List.of()));
        tables = List.copyOf(Objects.requireNonNullElse(tables, List.of()));
        keys = List.copyOf(Objects.requireNonNullElse(keys, List.of()));
    }

    public RefreshOrder(String pipeline, List<String> targets, List<String> tables, boolean acceptLoss) {
        this(pipeline, targets, tables, acceptLoss, null, List.of());
    }

    List<Target> targetsOf(Pipeline chosen) {
        return chosen.targets().stream()
                .filter(target -> targets.isEmpty() ? target.load() != LoadMode.NONE : targets.contains(target.name()))
                .toList();
    }

    /** Loads some rows of some tables, and other tables whole. */
    public static RefreshOrder repairing(String pipeline, String target, List<LoadScope> keys, List<TableName> whole) {
        return new RefreshOrder(
                pipeline,
                List.of(target),
                Stream.concat(
                                keys.stream().map(LoadScope::table),
                                whole.stream().map(TableName::toString))
                        .toList(),
                false,
                null,
                keys);
    }
}
