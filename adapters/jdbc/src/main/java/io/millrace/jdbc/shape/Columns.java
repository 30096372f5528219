package io.millrace.jdbc.shape;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Column;
import io.millrace.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Pairs a source's columns with a target's. */
public final class Columns {
    private Columns() {}

    /** The column of that name or else, where only one can be meant, of that name in another letter case. */
    public static Optional<TargetColumn> match(Table source, String name, TargetTable target) {
        return match(source.columns().stream().map(Column::name), name, target);
    }

    private static Optional<TargetColumn> match(Stream<String> sourceNames, String name, TargetTable target) {
        Optional<TargetColumn> exact = target.column(name);
        if (exact.isPresent()) {
            return exact;
        }
        List<TargetColumn> alike = target.columns().stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .toList();
        boolean contested = sourceNames.anyMatch(other -> !other.equals(name) && other.equalsIgnoreCase(name));
        return alike.size() == 1 && !contested ? Optional.of(alike.get(0)) : Optional.empty();
    }

    /** Whether a new table gets the column. One that is generated in another dialect has neither values nor formula. */
    static boolean isKept(Statements statements, Table source, Column column) {
        return column.generated() == null
                || statements.speaks(source)
                || source.key().contains(column.name());
    }

    /** The target's names for the source's key. */
    public static List<String> key(Table source, TargetTable target) {
        return names(source, source.key(), target);
    }

    /** The target's names for columns that have no others beside them. */
    public static List<String> names(List<String> columns, TargetTable target) {
        return columns.stream()
                .map(name -> match(columns.stream(), name, target)
                        .map(TargetColumn::name)
                        .orElse(name))
                .toList();
    }

    /** The target's names for some of the source's columns. */
    public static List<String> names(Table source, List<String> columns, TargetTable target) {
        return columns.stream()
                .map(name -> match(source, name, target).map(TargetColumn::name).orElse(name))
                .toList();
    }

    public static Layout layout(Table source, TargetTable target) {
        Map<Integer, TargetColumn> columns = new HashMap<>();
        for (Column column : source.columns()) {
            match(source, column.name(), target).ifPresent(found -> columns.put(source.indexOf(column.name()), found));
        }
        return new Layout(source, target, columns);
    }
}
