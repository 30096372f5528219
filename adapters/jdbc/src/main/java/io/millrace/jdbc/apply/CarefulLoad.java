package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.fold.Fold;
import io.millrace.jdbc.conflict.Reconciler;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.write.Destination;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Loads a table that applications write meanwhile, and overwrites none of its rows: the load cannot know of a write
 * that is still on its way to the source. Rows that differ are put in doubt, and so mended once the two sides have
 * heard each other out.
 */
final class CarefulLoad {
    private static final int PAGE = 2000;

    private final Store store;
    private final Exchange exchange;
    private final Layout layout;
    private final Comparator<Row> order;
    private final List<Change> arrived = new ArrayList<>();

    CarefulLoad(Store store, Exchange exchange, Layout layout) {
        this.store = store;
        this.exchange = exchange;
        this.layout = layout;
        this.order = Reconciler.order(layout);
    }

    /** Takes a loaded row, for {@link #fill} or {@link #compare}. */
    void add(Change loaded) {
        arrived.add(loaded);
    }

    /** For a table that was empty: writes the rows that it still lacks. */
    void fill(Destination table) throws SQLException {
        Map<Row, List<Row>> found = find();
        for (Change loaded : arrived) {
            List<Row> rows = found.get(keyOf(loaded));
            if (rows == null) {
                store.writes().add(table, loaded);
            } else if (!isSame(rows, loaded)) {
                exchange.reconciler().doubt(layout.source(), keyOf(loaded));
            }
        }
        arrived.clear();
    }

    /** Leaves, in the list of the table's keys, those under which it differs from the load. */
    void compare(Destination keys) throws SQLException {
        Map<Row, List<Row>> found = find();
        Table list = keys.layout().source();
        for (Change loaded : arrived) {
            Row key = keyOf(loaded);
            store.writes()
                    .add(
                            keys,
                            isSame(found.get(key), loaded)
                                    ? new Change.Delete(list, key)
                                    : new Change.Insert(list, key));
        }
        arrived.clear();
    }

    /** Empties the list. */
    void doubtListed(Destination keys) throws SQLException {
        Queries list = new Queries(store.session(), keys.layout());
        for (List<Row> page = list.first(PAGE); !page.isEmpty(); page = list.first(PAGE)) {
            for (Row key : page) {
                exchange.reconciler().doubt(layout.source(), key);
                store.writes().add(keys, new Change.Delete(keys.layout().source(), key));
            }
            store.writes().flush();
            exchange.answer();
        }
    }

    /** For a table that was empty and is filled from a copy: takes what has been written since out of the copy. */
    void spareOwnRows(Destination copy) throws SQLException {
        for (Row row : new Queries(store.session(), layout).first(Integer.MAX_VALUE)) {
            exchange.reconciler().doubt(layout.source(), layout.source().keyOf(row));
            store.writes().add(copy, new Change.Delete(layout.source(), row));
        }
    }

    private Map<Row, List<Row>> find() throws SQLException {
        store.writes().flush();
        return store.session().reader().find(layout, layout.identity(), Fold.keys(layout.source(), arrived), false);
    }

    private boolean isSame(@Nullable List<Row> rows, Change loaded) {
        return rows != null && order.compare(rows.get(0), requireNonNull(loaded.after())) == 0;
    }

    private Row keyOf(Change loaded) {
        return layout.source().keyOf(requireNonNull(loaded.after()));
    }
}
