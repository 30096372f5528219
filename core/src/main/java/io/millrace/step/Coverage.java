package io.millrace.step;

import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes sure that a step leaves a table or a column alone only on purpose. A misspelt or renamed column would otherwise
 * pass unmasked or unfiltered.
 */
final class Coverage {
    private static final String TABLES_FOUND = "tables-found";
    private static final String COLUMNS_FOUND = "columns-found";
    private static final String TABLE = "table ";
    private static final String SEPARATOR = "\n";

    private final PlacedStep step;
    private final Steps concealing;
    private final RenamedTables renamed;
    private final VanishedTables vanished;
    private final Supplier<List<Table>> expected;
    private final Map<String, String> notes;

    /**
     * @param concealing the steps from this one to the last that conceals values
     * @param notes outlive the connection, up to a refresh that accepts a new config
     */
    Coverage(PlacedStep step, Steps concealing, Supplier<List<Table>> expected, Map<String, String> notes) {
        this.step = step;
        this.concealing = concealing;
        this.renamed = new RenamedTables(step, concealing, expected, notes);
        this.vanished = new VanishedTables(step, expected, notes);
        this.expected = expected;
        this.notes = notes;
    }

    /** Throws if the step would miss something in this shape. */
    void require(Table table) {
        if (!step.picks(table)) {
            if (!notes.containsKey(TABLES_FOUND)) {
                List<Table> known = expected.get();
                ProblemException.throwIfAny(known.isEmpty() ? List.of() : step.unmatchedPatterns(known));
                notes.put(TABLES_FOUND, "");
            }
        } else if (!step.definition().columns().isEmpty()) {
            SortedSet<String> present = step.columnsIn(table);
            requireNoneRenamed(table, present);
            if (!present.containsAll(step.definition().columns()) && !notes.containsKey(COLUMNS_FOUND)) {
                ProblemException.throwIfAny(
                        step.unmatchedColumns(Stream.concat(expected.get().stream(), Stream.of(table))
                                .distinct()
                                .toList()));
            }
            notes.put(COLUMNS_FOUND, "");
        }
        renamed.require(table);
        vanished.require(table);
        Exposure.refuse(step, concealing, table);
    }

    /** A column that has gone counts as dropped only if the columns that the step does not name are as they were. */
    private void requireNoneRenamed(Table table, SortedSet<String> present) {
        String key = TABLE + table.name();
        String others = Integer.toHexString(table.columns().stream()
                .map(Column::name)
                .filter(column ->
                        present.stream().noneMatch(name -> step.definition().means(name, column)))
                .sorted()
                .toList()
                .hashCode());
        String earlier = notes.get(key);
        if (earlier != null) {
            List<String> parts = List.of(earlier.split(SEPARATOR));
            List<String> gone = parts.stream()
                    .skip(1)
                    .filter(name -> !present.contains(name))
                    .toList();
            boolean dropped = step.definition().outlivesColumns() && others.equals(parts.get(0));
            if (!gone.isEmpty() && !dropped) {
                throw step.locator()
                        .apply(Problem.lasting(
                                "no-such-column",
                                table.name() + " no longer has the column " + String.join(", ", gone)
                                        + ", which may have been renamed",
                                "Change the step to suit the table, and reload with 'millrace refresh'."))
                        .exception();
            }
        }
        if (present.isEmpty()) {
            notes.remove(key);
        } else {
            notes.put(key, others + SEPARATOR + String.join(SEPARATOR, present));
        }
    }
}
