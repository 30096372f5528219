package io.millrace.jdbc.apply;

import io.millrace.config.OnError;
import io.millrace.jdbc.conflict.ConflictSettings;
import io.millrace.jdbc.conflict.Rules;
import io.millrace.jdbc.conflict.Sums;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Names;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the config says is to happen when a change conflicts with the target's row, or is refused. */
record Mishaps(DatabaseSettings settings, Placements placements) {
    static ConflictSettings conflicts(Placement placement) {
        return placement
                .value(TableSettings::conflicts)
                .orElse(placement.target().conflicts());
    }

    /** Empty if conflicts simply stop the table. Only a mirror has rows that a change can be compared with. */
    static Optional<Rules> rules(Slot slot, Layout layout) {
        return hasRules(slot.placement()) && !slot.is(Design.Keeping.SHARED)
                ? Optional.of(new Rules(
                        conflicts(slot.placement()), layout, slot.input().role().exactSource()))
                : Optional.empty();
    }

    /** Rules that name a column which the table lacks, or that are meant for a table which is no mirror. */
    static List<Problem> problems(Slot slot) {
        Placement placement = slot.placement();
        if (!slot.design().isUsers() || !conflicts(placement).hasRules()) {
            return List.of();
        }
        if (hasRules(placement)) {
            return conflicts(placement).ranked().stream()
                    .filter(column -> Names.find(slot.shape(), column).isEmpty())
                    .map(column -> Names.missing(slot.shape(), column, "conflicts"))
                    .toList();
        }
        if (placement.target().mode() == DatabaseSettings.Mode.MIRROR
                && placement.value(TableSettings::conflicts).isEmpty()) {
            return List.of();
        }
        return List.of(Problem.lasting(
                "unfit-mode",
                "table " + slot.name() + " has mode " + placement.mode().word()
                        + ", and only a mirror can settle conflicts",
                "Write 'conflicts: stop' for it under the target's tables."));
    }

    /** The problems of {@code add}, which is for the tables that have its columns. */
    List<Problem> unfitSums(List<Table> tables) {
        List<Problem> problems = new ArrayList<>();
        Map<String, Boolean> found = new TreeMap<>();
        for (Table table : tables) {
            for (Placement placement : placements.of(table.name())) {
                ConflictSettings conflicts = conflicts(placement);
                if (!conflicts.add().isEmpty()) {
                    try {
                        Table shape = new Projection(table, placement).shape();
                        conflicts
                                .add()
                                .forEach(name -> found.merge(
                                        name, Names.find(shape, name).isPresent(), Boolean::logicalOr));
                        problems.addAll(Sums.problems(conflicts, shape));
                    } catch (ProblemException e) {
                        // It is among the table's own problems.
                    }
                }
            }
        }
        found.forEach((name, present) -> {
            if (!present) {
                problems.add(Problem.lasting(
                        "no-such-column",
                        "no table has the column " + name + " that 'add' names",
                        "Correct the name."));
            }
        });
        return problems;
    }

    boolean settlesConflicts() {
        return allConflicts().anyMatch(ConflictSettings::hasRules);
    }

    static boolean needsOldRows(Placement placement) {
        return hasRules(placement) && conflicts(placement).needsOldRows();
    }

    /** See {@link Parker#parksUnasked}. */
    boolean parksUnasked() {
        return allConflicts().anyMatch(ConflictSettings::mayPark)
                || tables().anyMatch(table -> table.onError() == OnError.PARK);
    }

    /** @param wanted whether the target as a whole has {@code on-error: park} */
    boolean parks(TableName source, boolean wanted) {
        return placements.of(source).stream()
                .anyMatch(placement -> placement
                        .value(TableSettings::onError)
                        .map(OnError.PARK::equals)
                        .orElse(wanted));
    }

    /** See {@link Parker#otherKeys}. */
    List<List<String>> otherKeys(Table source) {
        List<List<String>> keys = new ArrayList<>();
        for (Placement placement : placements.of(source.name())) {
            Map<String, String> sourceNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            placement.map(TableSettings::rename).forEach((name, placed) -> sourceNames.put(placed, name));
            List<String> key = placement.list(TableSettings::key).stream()
                    .flatMap(name -> Names.find(source, sourceNames.getOrDefault(name, name)).stream())
                    .toList();
            if (!key.isEmpty()) {
                keys.add(key);
            }
        }
        return keys;
    }

    private static boolean hasRules(Placement placement) {
        return placement.mode() == DatabaseSettings.Mode.MIRROR
                && conflicts(placement).hasRules();
    }

    private Stream<ConflictSettings> allConflicts() {
        return Stream.concat(
                Stream.of(settings.conflicts()),
                tables().map(TableSettings::conflicts).filter(Objects::nonNull));
    }

    private Stream<TableSettings> tables() {
        return settings.tables().values().stream().flatMap(List::stream);
    }
}
