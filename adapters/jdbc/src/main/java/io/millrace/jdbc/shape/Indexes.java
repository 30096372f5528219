package io.millrace.jdbc.shape;

import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** The indexes by which a table's rows are found. */
public final class Indexes {
    private static final int LONGEST_STEM = 12;

    private Indexes() {}

    /** No statement if there are no columns. */
    public static List<String> creating(Statements sql, TableName table, List<String> columns) {
        if (columns.isEmpty() || !sql.gainsByIndexes()) {
            return List.of();
        }
        // An index keeps its name when its table is renamed out of the way, so the next one needs another.
        String name = table.name()
                        .codePoints()
                        .limit(LONGEST_STEM)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining())
                + "_" + UUID.randomUUID().toString().substring(0, 8);
        return List.of("CREATE INDEX " + sql.identifier(name) + " ON " + sql.table(table) + " ("
                + sql.identifiers(columns) + ")");
    }

    /** Most databases cannot index unbounded text, so an indexed column gets the type that it would have in a key. */
    static Table keying(Table source, Column column, List<List<String>> indexes) {
        return indexes.stream()
                .filter(index -> index.contains(column.name()) && !source.key().contains(column.name()))
                .findFirst()
                .map(index -> new Table(source.name(), source.columns(), index, source.dialect(), source.userTypes()))
                .orElse(source);
    }

    /** The problem of a table that has no index which starts with the first of the columns. */
    public static Optional<Problem> missing(Statements sql, Table source, List<String> columns, TargetTable target) {
        List<String> names = Columns.names(source, columns, target);
        if (names.isEmpty()
                || !sql.gainsByIndexes()
                || target.indexes().stream().anyMatch(index -> index.columns().indexOf(names.get(0)) == 0)) {
            return Optional.empty();
        }
        return Optional.of(Problem.lasting(
                "missing-key",
                "table " + target.name() + " has no index on (" + String.join(", ", names)
                        + ")\nEvery change would have to read the whole table.",
                creating(sql, target.name(), names).get(0) + ";"));
    }
}
