package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.bookkeeping.Counters;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.mode.Design.Keeping;
import io.millrace.jdbc.mode.Output;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.write.Destination;
import io.millrace.model.Change;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.stored.spool.Spool;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One target table while its source has one shape: takes its mode's changes, and sees it through loads. */
final class KeptTable implements Output {
    private static final int SWEPT_AT_ONCE = 40_000;

    private final Store store;
    private final Slot slot;
    private final Layout layout;
    // A flip copies values in SQL, which would round or cut those that do not fit.
    private final @Nullable Destination readers;
    private final OwnRows rows;
    private final Destinations destinations;
    private final boolean needsOldRows;
    private final boolean mayLookUp;
    private final @Nullable CarefulLoad careful;
    private final boolean isFact;
    private final boolean isDimension;
    private @Nullable LoadScope confinement;

    /**
     * Makes or alters the table.
     *
     * @param still readers' table, if this is its active twin
     */
    KeptTable(Store store, Slot slot, @Nullable Slot still, boolean loadBegins) throws SQLException {
        this.store = store;
        this.slot = slot;
        int[] label = Shapes.fields(slot.shape(), slot.design().rowKey());
        this.layout = store.keeper().follow(slot, loadBegins).labelledBy(label);
        this.readers = still == null
                ? null
                : new Destination(
                        store.keeper().follow(still, loadBegins).labelledBy(label), Destination.Strictness.EXACT);
        this.rows = new OwnRows(store, slot, layout);
        this.needsOldRows = slot.is(Keeping.MIRROR) && slot.input().hidesKeyChanges();
        this.mayLookUp = slot.design().isUsers() && slot.placement().target().looksUp();
        Exchange exchange = store.exchange();
        this.careful = exchange == null ? null : new CarefulLoad(store, exchange, layout);
        this.isFact = !slot.dimensions().isEmpty();
        this.isDimension = !slot.lookedUpBy().isEmpty();
        if (isFact || isDimension) {
            store.refills().dimensions().relink();
        }
        this.destinations = new Destinations(store, slot, layout, this::check, loadBegins);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    Slot slot() {
        return slot;
    }

    /** The condition on the rows that are this source's. */
    String scope() {
        return rows.scope();
    }

    boolean settlesConflicts() {
        return destinations.live().isArbitrated();
    }

    /** Has the next {@link #beginLoad} speak for these rows only. */
    void confine(LoadScope scope) {
        confinement = scope;
    }

    /** Throws if a value would not arrive as it is. */
    void check(Change change) {
        destinations.live().check(change, needsOldRows);
        if (readers != null) {
            readers.check(change, false);
        }
    }

    @Override
    public void write(Change change) throws SQLException {
        check(change);
        HeldTable.Load load = destinations.load();
        if (careful != null && inLoad() && load != HeldTable.Load.INTO_COPY && change instanceof Change.Load) {
            careful.add(change);
            requireNonNull(store.exchange()).afterSegment(this);
            return;
        }
        if (mayLookUp && load == HeldTable.Load.NONE && change.after() != null) {
            store.refills().writtenTo(this).add(change);
        }
        if (isFact && change.after() != null && !(inLoad() && change instanceof Change.Load)) {
            store.refills().dimensions().factsOf(this).add(change);
        }
        if (isDimension && !(change instanceof Change.Update)) {
            store.refills().dimensions().membersOf(this).add(change);
        }
        if (isChosenMirror()) {
            see(change);
        }
        destinations.write(change);
    }

    /** In two-way replication, deals with the loaded rows of the segment that has just come. */
    void settleLoaded() throws SQLException {
        Destination copy = destinations.copy();
        if (copy == null) {
            requireNonNull(careful).fill(destinations.live());
        } else {
            requireNonNull(careful).compare(copy);
        }
    }

    @Override
    public void flush() throws SQLException {
        store.writes().flush();
    }

    @Override
    public Map<Row, List<Row>> find(int[] fields, List<Row> keys) throws SQLException {
        return keys.isEmpty() ? Map.of() : store.session().reader().find(layout, fields, keys, false);
    }

    @Override
    public void scan(int field, String value, Consumer<Row> reader) throws SQLException {
        new Queries(store.session(), layout).scan(field, value, reader);
    }

    @Override
    public long largest(int field) throws SQLException {
        return Math.max(
                new Queries(store.session(), layout).largest(field),
                readers == null ? 0 : new Queries(store.session(), readers.layout()).largest(field));
    }

    @Override
    public void truncate() throws SQLException {
        rows.clear();
        if (slot.design().isUsers() && !slot.shared()) {
            store.others().refuseTruncate(store.held(slot), layout.target());
        }
        destinations.truncateCopy();
    }

    @Override
    public void updateCurrent(Row values) throws SQLException {
        flush();
        if (!slot.shared()) {
            store.others().refuseTruncate(store.held(slot), layout.target());
        }
        rows.updateCurrent(values);
        destinations.truncateCopy();
    }

    @Override
    public void beginLoad() throws SQLException {
        LoadScope scope = confinement;
        confinement = null;
        new LoadStart(store, slot, layout, rows).begin(destinations, scope);
    }

    @Override
    public boolean loading() {
        return destinations.loading();
    }

    /** Whether a load has begun and has yet to end. */
    boolean inLoad() {
        return destinations.inLoad();
    }

    @Override
    public void seen(Row rowKey) throws SQLException {
        Destination copy = destinations.copy();
        if (copy != null) {
            store.writes().add(copy, new Change.Delete(copy.layout().source(), rowKey));
        }
    }

    @Override
    public List<Row> unseen(int most) throws SQLException {
        Destination copy = destinations.copy();
        flush();
        return copy == null ? List.of() : new Queries(store.session(), copy.layout()).first(most);
    }

    @Override
    public void endLoad() throws SQLException {
        if (isChosenMirror()) {
            sweep();
        }
        if (mayLookUp) {
            store.refills().writtenTo(this).addAll();
        }
        if (isFact) {
            store.refills().dimensions().factsOf(this).addAll();
        }
        HeldTable.Load ended = destinations.load();
        Destination loaded = destinations.copy();
        if (ended == HeldTable.Load.INTO_COPY && !slot.shared()) {
            store.others().refuseReload(layout.target());
        }
        destinations.enter(HeldTable.Load.NONE);
        if (careful != null && loaded != null) {
            if (ended == HeldTable.Load.COMPARED) {
                careful.doubtListed(loaded);
            } else {
                careful.spareOwnRows(loaded);
            }
        }
        if (ended.hasCopy()) {
            store.copies()
                    .end(
                            slot.id(),
                            ended == HeldTable.Load.INTO_COPY ? layout : null,
                            slot.merges() || careful != null,
                            scope());
        }
    }

    @Override
    public Counters counters() {
        return store.held(slot).counters();
    }

    @Override
    public AtomicLong numbers() throws SQLException {
        if (!slot.shared() && !(slot.merges() && slot.input().role().origin().named())) {
            return new AtomicLong();
        }
        AtomicLong numbers = store.sharing().numbers(slot.name());
        for (HeldTables.Writer writer : store.keeper().held().writers(slot.name())) {
            numbers.accumulateAndGet(writer.table().counters().sequence(), Math::max);
        }
        return numbers;
    }

    @Override
    public void remember(Counters counters) throws SQLException {
        store.keeper().held().put(store.held(slot).counting(counters));
    }

    /** Other modes see to their rows' keys themselves. */
    private boolean isChosenMirror() {
        return destinations.load() == HeldTable.Load.CHOSEN && slot.is(Keeping.MIRROR);
    }

    private void see(Change change) throws SQLException {
        Row before = change.before();
        Row after = change.after();
        if (before != null) {
            seen(layout.source().keyOf(before));
        }
        if (after != null) {
            seen(layout.source().keyOf(before == null ? after : after.over(before)));
        }
    }

    private void sweep() throws SQLException {
        List<Row> last = List.of();
        for (List<Row> gone = unseen(SWEPT_AT_ONCE); !gone.isEmpty(); gone = unseen(SWEPT_AT_ONCE)) {
            if (gone.equals(last)) {
                throw new IllegalStateException("a key of " + slot.name() + " does not find its own row");
            }
            last = gone;
            for (Row key : gone) {
                write(Spool.deleteOf(layout.source(), key));
            }
        }
    }
}
