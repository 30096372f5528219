package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.conflict.Reconciler;
import io.millrace.jdbc.conflict.Rules;
import io.millrace.jdbc.conflict.TableReplica;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.mode.Design.Keeping;
import io.millrace.jdbc.mode.Output;
import io.millrace.jdbc.write.Arbiter;
import io.millrace.jdbc.write.Destination;
import io.millrace.model.Change;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a table's changes go, and how strictly, at each stage of a load: to the table, to its copy, or to both. */
final class Destinations {
    private final Store store;
    private final Slot slot;
    private final Layout layout;
    private final OwnRows rows;
    private final Consumer<Change> check;
    private HeldTable.Load load;
    private Destination live;
    private @Nullable Destination copy;
    // False while a copy is loaded for a table that has no rows to keep fresh.
    private boolean writesLive = true;

    /**
     * @param check throws if a value would not arrive as it is
     * @param loadBegins whether any unfinished load is about to be given up
     */
    Destinations(Store store, Slot slot, Layout layout, Consumer<Change> check, boolean loadBegins)
            throws SQLException {
        this.store = store;
        this.slot = slot;
        this.layout = layout;
        this.rows = new OwnRows(store, slot, layout);
        this.check = check;
        this.load = store.held(slot).load();
        this.live = destination();
        if (!loadBegins) {
            connectCopy();
        }
    }

    HeldTable.Load load() {
        return load;
    }

    Destination live() {
        return live;
    }

    @Nullable
    Destination copy() {
        return copy;
    }

    /** Whether a load has begun and has yet to end. */
    boolean inLoad() {
        return load != HeldTable.Load.NONE;
    }

    /** See {@link Output#loading}. */
    boolean loading() {
        return inLoad() || store.leniency().covers(slot.source().name());
    }

    void write(Change change) throws SQLException {
        if (copy == null || load != HeldTable.Load.INTO_COPY) {
            store.writes().add(live, change);
            return;
        }
        store.writes().add(copy, change);
        if (writesLive && !(change instanceof Change.Load)) {
            store.writes().add(live, change);
        }
    }

    void truncateCopy() throws SQLException {
        if (copy != null) {
            store.writes().truncate(copy.layout().target());
        }
    }

    void enter(HeldTable.Load next) throws SQLException {
        load = next;
        store.keeper().held().put(store.held(slot).loading(next));
        live = destination();
        connectCopy();
    }

    private void connectCopy() throws SQLException {
        copy = load.hasCopy()
                ? new Destination(
                        store.copies().follow(slot.id(), load.listsKeys() ? rows.keys() : layout),
                        Destination.Strictness.LOADING)
                : null;
        writesLive = load != HeldTable.Load.INTO_COPY || (!isTwoWay() && slot.is(Keeping.MIRROR) && !rows.areNone());
    }

    private Destination destination() {
        Optional<Rules> rules = inLoad() && !isOnlyCompared() ? Optional.empty() : Mishaps.rules(slot, layout);
        Exchange exchange = store.exchange();
        Reconciler reconciler = exchange == null ? null : exchange.reconciler();
        if (reconciler != null) {
            reconciler.follow(new TableReplica(
                    store.session(), layout, loading() && !isOnlyCompared(), store.conflicts(), check));
        }
        return new Destination(
                layout,
                strictness(),
                rules.map(found -> new Arbiter(found, store.conflicts(), reconciler))
                        .orElse(null));
    }

    private Destination.Strictness strictness() {
        if (slot.is(Keeping.SHARED)) {
            return Destination.Strictness.LOADING;
        }
        if (!slot.followsLoad()) {
            // The mode has read the rows that it changes, which it cannot do in a table with no key.
            return layout.source().hasKey() || (!inLoad() && slot.input().role().exactSource())
                    ? Destination.Strictness.EXACT
                    : Destination.Strictness.LOADING;
        }
        if (inLoad() && !isOnlyCompared()) {
            return load == HeldTable.Load.INTO_COPY ? Destination.Strictness.STALE : Destination.Strictness.LOADING;
        }
        return slot.is(Keeping.MIRROR) && slot.input().role().exactSource()
                ? Destination.Strictness.EXACT
                : Destination.Strictness.UPSERT;
    }

    /** Whether a load of two-way replication only looks at the table, which goes on as at any other time. */
    private boolean isOnlyCompared() {
        return isTwoWay() && load == HeldTable.Load.COMPARED;
    }

    private boolean isTwoWay() {
        return store.exchange() != null;
    }
}
