package io.millrace.step;

import io.millrace.model.Column;
import io.millrace.model.Table;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How far a step's output for a table can be worked out again from the present rows alone.
 *
 * @param copies for each column whose values pass untouched, the name that it came with
 * @param unrepeatable the columns that come out and cannot be worked out again
 * @param keepsRows whether it keeps a copy of the rows and passes them on as they are. It need not be run again then,
 *     and takes only loads of the whole table.
 */
public record Repetition(Map<String, String> copies, Set<String> unrepeatable, boolean keepsRows) {
    /** For a step that alters no value. */
    public static Repetition untouched(Table table, Set<String> unrepeatable, boolean keepsRows) {
        return new Repetition(
                table.columns().stream().collect(Collectors.toMap(Column::name, Column::name)),
                unrepeatable,
                keepsRows);
    }

    /** The name under which a column's values come out untouched, if they do. */
    public Optional<String> copyOf(String column) {
        return copies.entrySet().stream()
                .filter(copy -> copy.getValue().equals(column))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
