package io.millrace.step;

import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Once a database has lost a table whose values a step conceals, any table that is new since may be that one, whatever it
 * looks like. So this remembers, as digests, the tables that have stood beside all the concealed ones.
 */
final class VanishedTables {
    private static final String INNOCENT = "innocent";
    private static final String CONCEALED = "concealed";
    private static final String SEPARATOR = " ";
    private static final String BETWEEN_TABLES = "\n";
    private static final String BETWEEN_NAMES = "\t";
    // Stands for the columns of a step that names only those which it keeps.
    private static final Set<String> THE_REST = Set.of("*");

    private final PlacedStep step;
    private final Supplier<List<Table>> expected;
    private final Map<String, String> notes;
    private final Set<String> innocent = new HashSet<>();
    private final Map<String, List<String>> concealed = new TreeMap<>();

    VanishedTables(PlacedStep step, Supplier<List<Table>> expected, Map<String, String> notes) {
        this.step = step;
        this.expected = expected;
        this.notes = notes;
        if (notes.containsKey(INNOCENT)) {
            innocent.addAll(List.of(notes.get(INNOCENT).split(SEPARATOR)));
        }
        notes.getOrDefault(CONCEALED, "").lines().forEach(line -> {
            List<String> names = List.of(line.split(BETWEEN_NAMES));
            concealed.put(names.get(0), names.subList(1, names.size()));
        });
    }

    /** Throws if the table is new, and the step would not conceal in it all that it did in one that is gone. */
    void require(Table table) {
        if (!canBeEscaped() || table.dialect() == null || (isInnocent(table) && isNoted(table))) {
            return;
        }
        List<Table> listed = expected.get();
        if (listed.isEmpty()) {
            return;
        }
        Map<String, List<String>> gone = gone(listed);
        mayBe(table, gone).filter(former -> !isInnocent(table)).ifPresent(former -> {
            throw escape(table, former).exception();
        });
        innocent.add(shape(table));
        List<Table> cleared = listed.stream()
                .filter(other -> isInnocent(other) || mayBe(other, gone).isEmpty())
                .toList();
        // With no suspect left, they were dropped, or the step has followed them to their new names.
        if (cleared.size() == listed.size()) {
            concealed.keySet().removeAll(gone.keySet());
        }
        for (Table other : cleared) {
            innocent.add(shape(other));
            Set<String> columns = concealedIn(other);
            if (!columns.isEmpty() && columns.containsAll(noted(other))) {
                concealed.put(other.name().toString(), List.copyOf(columns));
            }
        }
        notes.put(INNOCENT, String.join(SEPARATOR, innocent));
        notes.put(
                CONCEALED,
                concealed.entrySet().stream()
                        .map(entry -> entry.getKey() + BETWEEN_NAMES + String.join(BETWEEN_NAMES, entry.getValue()))
                        .collect(Collectors.joining(BETWEEN_TABLES)));
    }

    private boolean canBeEscaped() {
        return step.definition().conceals()
                && !(step.definition().columns().isEmpty()
                        && step.role().tables().isEmpty());
    }

    /** False once a table has gained a column to conceal, or has lost one. */
    private boolean isNoted(Table table) {
        return concealedIn(table).equals(Set.copyOf(noted(table)));
    }

    private List<String> noted(Table table) {
        return concealed.getOrDefault(table.name().toString(), List.of());
    }

    /** The tables whose names now stand for none with their concealed columns. */
    private Map<String, List<String>> gone(List<Table> listed) {
        Map<String, List<String>> gone = new TreeMap<>(concealed);
        for (Table table : listed) {
            gone.computeIfPresent(
                    table.name().toString(),
                    (name, columns) -> concealedIn(table).containsAll(columns) ? null : columns);
        }
        return gone;
    }

    private Optional<String> mayBe(Table table, Map<String, List<String>> gone) {
        return gone.entrySet().stream()
                .filter(former -> !former.getKey().equals(table.name().toString())
                        && !concealedIn(table).containsAll(former.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private Set<String> concealedIn(Table table) {
        if (!step.picks(table)) {
            return Set.of();
        }
        return step.definition().columns().isEmpty() ? THE_REST : step.columnsIn(table);
    }

    /** A table stays itself when it gains columns at its end. */
    private boolean isInnocent(Table table) {
        int hash = table.name().toString().hashCode();
        for (Column column : table.columns()) {
            hash = extend(hash, column);
            if (innocent.contains(digest(hash))) {
                return true;
            }
        }
        return false;
    }

    private static String shape(Table table) {
        int hash = table.name().toString().hashCode();
        for (Column column : table.columns()) {
            hash = extend(hash, column);
        }
        return digest(hash);
    }

    private static int extend(int hash, Column column) {
        return (digest(hash) + SEPARATOR + column.name()).hashCode();
    }

    private static String digest(int hash) {
        return Integer.toUnsignedString(hash, Character.MAX_RADIX);
    }

    private Problem escape(Table table, String former) {
        return step.locator()
                .apply(Problem.lasting(
                        "table-renamed",
                        table.name() + " is new or altered, and may be a renamed " + former
                                + ", which is gone; its values would pass unconcealed",
                        "Make the step cover it, or leave it out of the source, and run 'millrace refresh'."
                                + " If it may pass as it is, 'millrace refresh' alone accepts it."));
    }
}
