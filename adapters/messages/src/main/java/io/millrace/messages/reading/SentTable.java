package io.millrace.messages.reading;

import static java.util.Objects.requireNonNull;

import io.millrace.files.format.Spelling;
import io.millrace.files.format.value.BadValueException;
import io.millrace.files.format.value.Columns;
import io.millrace.files.format.value.Converter;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table that another program described. Its native types and expressions are dropped, since a target would put them
 * into DDL, and its values are held to their types.
 */
final class SentTable {
    // Values that files do not spell: the end of a day, and years before 1 or after 9999.
    private static final Pattern RARE_TIME =
            Pattern.compile("24:00:00([+-][\\d:]+)?|(0000|-\\d{4,}|\\d{5,})-\\d\\d-\\d\\d(T[\\d:.]+Z?)?");

    private final Table table;
    private final int[] key;
    private final List<@Nullable Converter> converters = new ArrayList<>();
    private final RowBuilder builder = new RowBuilder();

    SentTable(Table sent) {
        this.table = sent.portable();
        table.columns().forEach(column -> converters.add(Converter.of(column.type(), Spelling.DEFAULT, null, true)));
        this.key = Columns.keyOf(table);
    }

    /** A loaded row becomes an insert, since no load surrounds it. */
    Change checked(Change change) {
        Row before = checked(change.before());
        Row after = checked(change.after());
        if (before != null) {
            Columns.requireKey(table, key, before, () -> "the old row");
        }
        if (after == null) {
            return before == null ? new Change.Truncate(table) : new Change.Delete(table, before);
        }
        Columns.requireKey(table, key, before == null ? after : after.over(before), () -> "the new row");
        return change instanceof Change.Update
                ? new Change.Update(table, before, after)
                : new Change.Insert(table, after);
    }

    private @Nullable Row checked(@Nullable Row row) {
        if (row == null) {
            return null;
        }
        for (int field = 0; field < row.size(); field++) {
            Column column = table.columns().get(field);
            try {
                add(row, field, column.kind());
            } catch (BadValueException e) {
                builder.build();
                throw e.at("table " + table.name(), column.name());
            }
        }
        return builder.build();
    }

    private void add(Row row, int field, Kind kind) {
        if (row.isNull(field) || row.isAbsent(field) || (kind == Kind.BYTES && row.start(field) == row.end(field))) {
            builder.add(row, field);
            return;
        }
        Converter converter = requireNonNull(converters.get(field));
        String text = requireNonNull(row.text(field));
        boolean temporal = switch (kind) {
            case DATE, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> true;
            default -> false;
        };
        String checked = temporal && RARE_TIME.matcher(text).matches() ? text : converter.read(text);
        // Space around a document is part of it.
        builder.add(kind == Kind.JSON || kind == Kind.XML ? text : checked);
    }
}
