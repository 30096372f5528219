package io.millrace.step;

import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Keeps a table from slipping, under a new name, out of the {@code tables} of a step on which the concealing of its
 * values depends. A source tells of no renaming, so this goes by what a newcomer looks like.
 */
final class RenamedTables {
    private static final String SURVEYED = "surveyed";
    private static final String COVERED = "covered ";
    private static final String UNRELATED = "unrelated ";

    private final PlacedStep step;
    private final Steps concealing;
    private final Steps neighbours;
    private final Supplier<List<Table>> expected;
    private final Map<String, String> notes;
    private final Map<String, Looks> read = new HashMap<>();

    /** @param concealing the steps from this one to the last that conceals values */
    RenamedTables(PlacedStep step, Steps concealing, Supplier<List<Table>> expected, Map<String, String> notes) {
        this.step = step;
        this.concealing = concealing;
        this.neighbours = step.role().earlier().then(concealing);
        this.expected = expected;
        this.notes = notes;
    }

    /** Throws if the step is not for this table, but may have been under another name. */
    void require(Table table) {
        if (concealing.isEmpty() || step.role().tables().isEmpty()) {
            return;
        }
        if (!notes.containsKey(SURVEYED)) {
            survey();
        }
        if (step.picks(table)) {
            noteCovered(table);
            return;
        }
        String known = notes.get(UNRELATED + table.name());
        Map<String, Looks> resembled = plainly(table).equals(known) ? Map.of() : resembled(table);
        if (resembled.isEmpty()) {
            return;
        }
        Set<String> present =
                expected.get().stream().map(other -> other.name().toString()).collect(Collectors.toSet());
        boolean listed = !present.isEmpty();
        resembled.forEach((covered, looks) -> {
            if (listed && !present.contains(covered)) {
                throw escape(table, covered, "which is gone", true).exception();
            }
            // Of the sources that cannot list their tables, only a database's log has any to rename.
            boolean suspect = listed || (table.dialect() != null && looks.isMostlyIn(table));
            // A new table may have taken over the old name.
            if (suspect && looks.concealsAny() && (known == null || hasGained(table, Looks.read(known), looks))) {
                throw escape(table, covered, "which it resembles", listed).exception();
            }
        });
        notes.put(UNRELATED + table.name(), plainly(table));
    }

    /** The tables that stand side by side at the start are left out on purpose. */
    private void survey() {
        List<Table> tables = expected.get();
        tables.stream().filter(step::picks).forEach(this::noteCovered);
        for (Table table : tables) {
            if (!step.picks(table) && !resembled(table).isEmpty()) {
                notes.put(UNRELATED + table.name(), plainly(table));
            }
        }
        notes.put(SURVEYED, "");
    }

    /** A step that conceals nothing itself counts for the columns that it hands, renamed or altered, to one that does. */
    private void noteCovered(Table table) {
        Table output = step.shape(table);
        boolean conceals = step.definition().conceals();
        Looks looks = Looks.of(
                table,
                column -> Exposure.placeOf(column, output) < 0
                        && (conceals || Exposure.isConcealed(concealing.all(), table, table.indexOf(column.name()))));
        if (conceals || looks.concealsAny()) {
            notes.put(COVERED + table.name(), looks.write());
        }
    }

    /** The covered tables, by name, whose concealed values this one may hold. */
    private Map<String, Looks> resembled(Table table) {
        Map<String, Looks> found = new TreeMap<>();
        notes.forEach((key, note) -> {
            if (key.startsWith(COVERED)) {
                Looks looks = read.computeIfAbsent(note, Looks::read);
                if (resembles(table, looks)) {
                    found.put(key.substring(COVERED.length()), looks);
                }
            }
        });
        return found;
    }

    private boolean resembles(Table table, Looks covered) {
        List<Column> shared = table.columns().stream().filter(covered::conceals).toList();
        return shared.stream().anyMatch(column -> !neighbours.conceal(table, column))
                || (shared.isEmpty() && covered.hasTypesOf(table))
                || (covered.isMostlyIn(table) && covered.hasStandInIn(table));
    }

    /** A table that was left out on purpose is still itself while it gains no column of the covered one. */
    private static boolean hasGained(Table table, Looks earlier, Looks covered) {
        return table.columns().stream().anyMatch(column -> covered.has(column) && !earlier.has(column));
    }

    private static String plainly(Table table) {
        return Looks.of(table, column -> false).write();
    }

    private Problem escape(Table table, String covered, String evidence, boolean listed) {
        return step.locator()
                .apply(Problem.lasting(
                        "table-renamed",
                        table.name() + " is not among this step's tables, but may be a renamed " + covered + ", "
                                + evidence + "; its values would pass unconcealed",
                        "Add it to the 'tables' of each step that names the other, or leave it out of the source, and"
                                + " run 'millrace refresh'."
                                + (listed ? " If it may pass as it is, 'millrace refresh' alone accepts it." : "")));
    }
}
