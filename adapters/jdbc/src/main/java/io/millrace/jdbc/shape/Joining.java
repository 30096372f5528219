package io.millrace.jdbc.shape;

import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.fit.Types;
import io.millrace.jdbc.mode.Names;
import io.millrace.model.Column;
import io.millrace.model.Table;
import java.util.ArrayList;
import java.util.List;

/** Makes room for one more source in a table that Millrace made for another. */
public final class Joining {
    private Joining() {}

    /** @param given columns that the table must have already */
    public static List<String> statements(Statements sql, Table source, TargetTable target, List<String> given) {
        List<String> statements = new ArrayList<>();
        for (Column column : source.columns()) {
            TargetColumn found = Columns.match(source, column.name(), target).orElse(null);
            if (found == null) {
                if (!given.contains(column.name()) && Columns.isKept(sql, source, column)) {
                    statements.addAll(
                            sql.addColumn(target.name(), sql.definition(source, column), column.name(), null));
                }
            } else {
                statements.addAll(widening(sql, source, column, target, found));
            }
        }
        return statements;
    }

    /** Nothing, unless the source's column is the widest so far. An indexed column is no wider than an index takes. */
    static List<String> widening(Statements sql, Table source, Column column, TargetTable target, TargetColumn found) {
        List<List<String>> indexes = target.indexes().stream()
                .map(index -> Names.found(source, index.columns()))
                .toList();
        String type = sql.type(Indexes.keying(source, column, indexes), column);
        return Types.holds(column.type(), found.type())
                        && !Types.holds(found.type(), column.type())
                        && !type.equals(found.declared())
                ? sql.widenType(target, found.name(), type)
                : List.of();
    }
}
