package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.config.LoadMode;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Design.Keeping;
import io.millrace.jdbc.write.Destination;
import io.millrace.model.Change;
import io.millrace.model.LoadScope;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Chooses the way in which a table is loaded, and makes the copy that this way needs. */
record LoadStart(Store store, Slot slot, Layout layout, OwnRows rows) {
    /** @param scope the rows that the load speaks for, if not all */
    void begin(Destinations destinations, @Nullable LoadScope scope) throws SQLException {
        store.writes().flush();
        if (!slot.is(Keeping.LOG) && !slot.shared() && (scope == null || scope.condition() != null)) {
            store.others().refuseReload(layout.target());
        }
        if (destinations.load().hasCopy()) {
            store.copies().drop(slot.id());
        }
        if (scope != null) {
            beginChosen(destinations, scope);
        } else if (store.exchange() != null) {
            destinations.enter(beginCarefully());
        } else {
            destinations.enter(slot.followsLoad() ? beginFollowing(destinations.load()) : beginComparing());
        }
    }

    private HeldTable.Load beginFollowing(HeldTable.Load unfinished) throws SQLException {
        TargetTable target = layout.target();
        if (unfinished == HeldTable.Load.IN_PLACE) {
            rows.clear();
            store.writes().flush();
        }
        // A load in place empties the table when it begins again, whoever has written to it since.
        if (!slot.merges() && target.foreignKeys().isEmpty() && rows.areNone()) {
            return HeldTable.Load.IN_PLACE;
        }
        store.copies().create(slot.id(), layout);
        return HeldTable.Load.INTO_COPY;
    }

    private HeldTable.Load beginCarefully() throws SQLException {
        if (!rows.areNone()) {
            return beginComparing();
        }
        if (layout.target().foreignKeys().isEmpty()) {
            return HeldTable.Load.IN_PLACE;
        }
        store.copies().create(slot.id(), layout);
        return HeldTable.Load.INTO_COPY;
    }

    private HeldTable.Load beginComparing() throws SQLException {
        if (slot.is(Keeping.LOG) || slot.input().role().load() == LoadMode.MERGE || rows.areNone()) {
            return HeldTable.Load.IN_PLACE;
        }
        store.copies().listKeys(slot.id(), rows.keys(), rows.isCurrent());
        return HeldTable.Load.COMPARED;
    }

    private void beginChosen(Destinations destinations, LoadScope scope) throws SQLException {
        store.copies().create(slot.id(), rows.keys());
        destinations.enter(HeldTable.Load.CHOSEN);
        Destination keys = requireNonNull(destinations.copy());
        // A key that is extra in one of the source's tables may be another pipeline's in this one.
        boolean mayBeOthers = scope.condition() == null
                && !slot.shared()
                && !store.keeper().held().othersWriting(layout.target().name()).isEmpty();
        if (slot.input().role().load() != LoadMode.MERGE && !mayBeOthers) {
            new ChosenKeys(store.session(), slot, scope)
                    .list(
                            layout.target(),
                            rows.isCurrent(),
                            key -> store.writes()
                                    .add(keys, new Change.Insert(keys.layout().source(), key)));
            store.writes().flush();
        }
    }
}
