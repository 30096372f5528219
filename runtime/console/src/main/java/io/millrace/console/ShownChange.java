package io.millrace.console;

import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Operation;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TablePattern;
import io.millrace.model.Transaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A change as {@code tail} shows it. Absent fields are left out of the images. */
public record ShownChange(
        String leg,
        String committed,
        String transaction,
        Operation operation,
        String table,
        @Nullable Map<String, @Nullable String> before,
        @Nullable Map<String, @Nullable String> after) {

    /** Shows the batch's changes to tables that match a pattern, or to any table if there is none. */
    public static void allOf(String leg, Batch batch, List<TablePattern> tables, Consumer<ShownChange> show) {
        someOf(leg, batch, tables, () -> true, show);
    }

    /** @param wanted is asked about each of them before it is turned into text */
    static void someOf(
            String leg, Batch batch, List<TablePattern> tables, BooleanSupplier wanted, Consumer<ShownChange> show) {
        for (Entry entry : batch.entries()) {
            if (entry instanceof Transaction transaction) {
                for (Change change : transaction.changes()) {
                    if ((tables.isEmpty()
                                    || TablePattern.anyMatches(
                                            tables, change.table().name()))
                            && wanted.getAsBoolean()) {
                        show.accept(of(leg, transaction, change));
                    }
                }
            }
        }
    }

    private static ShownChange of(String leg, Transaction transaction, Change change) {
        Table table = change.table();
        return new ShownChange(
                leg,
                transaction.committed().toString(),
                transaction.id(),
                change.operation(),
                table.name().toString(),
                image(table, change.before()),
                image(table, change.after()));
    }

    public static @Nullable Map<String, @Nullable String> image(Table table, @Nullable Row row) {
        if (row == null) {
            return null;
        }
        Map<String, @Nullable String> fields = new LinkedHashMap<>();
        for (int field = 0; field < row.size(); field++) {
            if (!row.isAbsent(field)) {
                fields.put(table.columns().get(field).name(), row.text(field));
            }
        }
        return fields;
    }
}
