package io.millrace.jdbc.mode.summary;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.mode.Output;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.stored.StoredFormat;
import java.lang.ref.SoftReference;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The working table of each group's exact figures. Only this writes it, and a rollback ends this object's use, so what it
 * has written need not be read back.
 */
final class States {
    private static final StoredFormat<Group.Stored> FORMAT =
            new StoredFormat<>("record of a group", 1, Group.Stored.class);
    private static final int[] KEY = {0};
    private static final int MOST_REMEMBERED = 100_000;

    private final Output table;
    private final Table shape;
    private final RowBuilder row = new RowBuilder();
    // Soft, since a process may keep any number of summaries.
    private SoftReference<Map<Row, Group.Stored>> written = new SoftReference<>(new HashMap<>());

    States(Output table) {
        this.table = table;
        this.shape = table.layout().source();
    }

    /** A new group is left out. */
    Map<Row, Group.Stored> read(Collection<Row> keys) throws SQLException {
        Map<Row, Group.Stored> known = written();
        Map<Row, Group.Stored> states = new HashMap<>(2 * keys.size());
        List<Row> unknown = new ArrayList<>();
        for (Row key : keys) {
            Group.Stored state = known.get(key);
            if (state == null) {
                unknown.add(key);
            } else {
                states.put(key, state);
            }
        }
        table.find(KEY, unknown)
                .forEach((key, rows) ->
                        states.put(key, FORMAT.read(requireNonNull(rows.get(0).text(1)))));
        return states;
    }

    void write(Row key, Group.Stored state, boolean existed) throws SQLException {
        Row stored = row.add(key, 0).add(FORMAT.write(state)).build();
        table.write(existed ? new Change.Update(shape, null, stored) : new Change.Insert(shape, stored));
        Map<Row, Group.Stored> known = written();
        if (known.size() < MOST_REMEMBERED) {
            known.put(key, state);
        } else {
            known.replace(key, state);
        }
    }

    void delete(Row key) throws SQLException {
        table.write(new Change.Delete(shape, row.add(key, 0).addAbsent().build()));
        written().remove(key);
    }

    /** The table is being emptied. */
    void forget() {
        written.clear();
    }

    private Map<Row, Group.Stored> written() {
        Map<Row, Group.Stored> known = written.get();
        if (known == null) {
            known = new HashMap<>();
            written = new SoftReference<>(known);
        }
        return known;
    }
}
