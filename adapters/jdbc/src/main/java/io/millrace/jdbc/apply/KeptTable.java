package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.config.LoadMode;
import io.millrace.jdbc.bookkeeping.Counters;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.conflict.Reconciler;
import io.millrace.jdbc.conflict.Rules;
import io.millrace.jdbc.conflict.TableReplica;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Design.Keeping;
import io.millrace.jdbc.mode.Output;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.shape.Columns;
import io.millrace.jdbc.twoway.LogMessage;
import io.millrace.jdbc.write.Arbiter;
import io.millrace.jdbc.write.Destination;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.stored.spool.Spool;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One target table while its source has one shape: takes its mode's changes, and sees it through loads. */
final class KeptTable implements Output {
    private static final int SWEPT_AT_ONCE = 40_000;

    private final Store store;
    private final Slot slot;
    private final Layout layout;
    // A flip copies values in SQL, which would round or cut those that do not fit.
    private final @Nullable Destination readers;
    private final Statements sql;
    private final boolean needsOldRows;
    private final boolean mayLookUp;
    private final @Nullable CarefulLoad careful;
    private final boolean isFact;
    private final boolean isDimension;
    private HeldTable.Load load;
    private Destination live;
    private @Nullable Destination copy;
    // False while a copy is loaded for a table that has no rows to keep fresh.
    private boolean writesLive = true;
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
        this.sql = store.session().statements();
        this.needsOldRows = slot.is(Keeping.MIRROR) && slot.input().hidesKeyChanges();
        this.mayLookUp = slot.design().isUsers() && slot.placement().target().looksUp();
        Exchange exchange = store.exchange();
        this.careful = exchange == null ? null : new CarefulLoad(store, exchange, layout);
        this.isFact = !slot.dimensions().isEmpty();
        this.isDimension = !slot.lookedUpBy().isEmpty();
        if (isFact || isDimension) {
            store.refills().dimensions().relink();
        }
        this.load = held().load();
        this.live = destination();
        if (!loadBegins) {
            connectCopy();
        }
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
        return slot.scope(sql, layout.target());
    }

    boolean settlesConflicts() {
        return live.isArbitrated();
    }

    /** Has the next {@link #beginLoad} speak for these rows only. */
    void confine(LoadScope scope) {
        confinement = scope;
    }

    /** Throws if a value would not arrive as it is. */
    void check(Change change) {
        live.check(change, needsOldRows);
        if (readers != null) {
            readers.check(change, false);
        }
    }

    @Override
    public void write(Change change) throws SQLException {
        check(change);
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
        if (copy == null || load != HeldTable.Load.INTO_COPY) {
            store.writes().add(live, change);
            return;
        }
        store.writes().add(copy, change);
        if (writesLive && !(change instanceof Change.Load)) {
            store.writes().add(live, change);
        }
    }

    /** In two-way replication, deals with the loaded rows of the segment that has just come. */
    void settleLoaded() throws SQLException {
        if (copy == null) {
            requireNonNull(careful).fill(live);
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
        clear();
        if (slot.design().isUsers() && !slot.shared()) {
            store.others().refuseTruncate(held(), layout.target());
        }
        truncateCopy();
    }

    @Override
    public void updateCurrent(Row values) throws SQLException {
        flush();
        if (!slot.shared()) {
            store.others().refuseTruncate(held(), layout.target());
        }
        String settings = Arrays.stream(layout.written())
                .filter(field -> !values.isAbsent(field))
                .mapToObj(field -> equation(field, requireNonNull(values.text(field))))
                .collect(Collectors.joining(", "));
        store.session().execute("UPDATE " + sql.rowsOf(layout.target()) + " SET " + settings + " WHERE " + isCurrent());
        truncateCopy();
    }

    @Override
    public void beginLoad() throws SQLException {
        flush();
        TargetTable target = layout.target();
        LoadScope scope = confinement;
        confinement = null;
        if (!slot.is(Keeping.LOG) && !slot.shared() && (scope == null || scope.condition() != null)) {
            store.others().refuseReload(target);
        }
        if (load.hasCopy()) {
            store.copies().drop(slot.id());
        }
        if (scope == null) {
            enter(careful != null ? beginCarefully() : followsLoad() ? beginFollowing() : beginComparing());
        } else {
            beginChosen(scope);
        }
    }

    @Override
    public boolean loading() {
        return inLoad() || store.leniency().covers(slot.source().name());
    }

    /** Whether a load has begun and has yet to end. */
    boolean inLoad() {
        return load != HeldTable.Load.NONE;
    }

    @Override
    public void seen(Row rowKey) throws SQLException {
        if (copy != null) {
            store.writes().add(copy, new Change.Delete(copy.layout().source(), rowKey));
        }
    }

    @Override
    public List<Row> unseen(int most) throws SQLException {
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
        if (load == HeldTable.Load.INTO_COPY && !slot.shared()) {
            store.others().refuseReload(layout.target());
        }
        HeldTable.Load ended = load;
        Destination loaded = copy;
        enter(HeldTable.Load.NONE);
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
        return held().counters();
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
        store.keeper().held().put(held().counting(counters));
    }

    /** Whether the table is to end equal to what the load brings. */
    private boolean followsLoad() {
        return slot.is(Keeping.MIRROR) || slot.is(Keeping.RESULT);
    }

    private HeldTable.Load beginFollowing() throws SQLException {
        TargetTable target = layout.target();
        if (load == HeldTable.Load.IN_PLACE) {
            clear();
            flush();
        }
        // A load in place empties the table when it begins again, whoever has written to it since.
        if (!slot.merges() && target.foreignKeys().isEmpty() && store.keeper().hasNoRows(slot, target)) {
            return HeldTable.Load.IN_PLACE;
        }
        store.copies().create(slot.id(), layout);
        return HeldTable.Load.INTO_COPY;
    }

    private HeldTable.Load beginCarefully() throws SQLException {
        if (!store.keeper().hasNoRows(slot, layout.target())) {
            return beginComparing();
        }
        if (layout.target().foreignKeys().isEmpty()) {
            return HeldTable.Load.IN_PLACE;
        }
        store.copies().create(slot.id(), layout);
        return HeldTable.Load.INTO_COPY;
    }

    /** Whether a load of two-way replication only looks at the table, which goes on as at any other time. */
    private boolean isOnlyCompared() {
        return careful != null && load == HeldTable.Load.COMPARED;
    }

    private HeldTable.Load beginComparing() throws SQLException {
        if (slot.is(Keeping.LOG)
                || slot.input().role().load() == LoadMode.MERGE
                || store.keeper().hasNoRows(slot, layout.target())) {
            return HeldTable.Load.IN_PLACE;
        }
        store.copies().listKeys(slot.id(), rowKeys(), isCurrent());
        return HeldTable.Load.COMPARED;
    }

    private void beginChosen(LoadScope scope) throws SQLException {
        store.copies().create(slot.id(), rowKeys());
        enter(HeldTable.Load.CHOSEN);
        Destination keys = requireNonNull(copy);
        // A key that is extra in one of the source's tables may be another pipeline's in this one.
        boolean mayBeOthers = scope.condition() == null
                && !slot.shared()
                && !store.keeper().held().othersWriting(layout.target().name()).isEmpty();
        if (slot.input().role().load() != LoadMode.MERGE && !mayBeOthers) {
            new ChosenKeys(store.session(), slot, scope)
                    .list(
                            layout.target(),
                            isCurrent(),
                            key -> store.writes()
                                    .add(keys, new Change.Insert(keys.layout().source(), key)));
            flush();
        }
    }

    /** Other modes see to their rows' keys themselves. */
    private boolean isChosenMirror() {
        return load == HeldTable.Load.CHOSEN && slot.is(Keeping.MIRROR);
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

    private void enter(HeldTable.Load next) throws SQLException {
        load = next;
        store.keeper().held().put(held().loading(next));
        live = destination();
        connectCopy();
    }

    private void connectCopy() throws SQLException {
        copy = load.hasCopy()
                ? new Destination(
                        store.copies().follow(slot.id(), load.listsKeys() ? rowKeys() : layout),
                        Destination.Strictness.LOADING)
                : null;
        writesLive = load != HeldTable.Load.INTO_COPY
                || (careful == null
                        && slot.is(Keeping.MIRROR)
                        && !store.keeper().hasNoRows(slot, layout.target()));
    }

    private Destination destination() {
        Optional<Rules> rules = inLoad() && !isOnlyCompared() ? Optional.empty() : Mishaps.rules(slot, layout);
        Exchange exchange = store.exchange();
        Reconciler reconciler = exchange == null ? null : exchange.reconciler();
        if (reconciler != null) {
            reconciler.follow(new TableReplica(
                    store.session(), layout, loading() && !isOnlyCompared(), store.conflicts(), this::check));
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
        if (!followsLoad()) {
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

    /** Removes this source's rows. */
    private void clear() throws SQLException {
        Exchange exchange = store.exchange();
        if (exchange != null) {
            flush();
            exchange.marking(
                    LogMessage.Mark.REPLACED,
                    () -> store.session().execute("DELETE FROM " + sql.rowsOf(layout.target())));
        } else if (slot.shared()) {
            flush();
            store.session().execute("DELETE FROM " + sql.rowsOf(layout.target()) + " WHERE " + scope());
        } else {
            store.writes().truncate(layout.target());
        }
    }

    private void truncateCopy() throws SQLException {
        if (copy != null) {
            store.writes().truncate(copy.layout().target());
        }
    }

    /** The columns of the source row's key, as a table of their own. */
    private Layout rowKeys() {
        Table shape = slot.shape();
        List<String> key = slot.design().rowKey();
        List<Column> columns = key.stream()
                .map(name -> shape.columns().get(shape.indexOf(name)))
                .toList();
        return Columns.layout(new Table(shape.name(), columns, key, shape.dialect(), List.of()), layout.target());
    }

    private String isCurrent() {
        Design.Mark mark = slot.design().current();
        return scope() + (mark == null ? "" : " AND " + equation(slot.shape().indexOf(mark.column()), mark.value()));
    }

    private String equation(int field, String value) {
        return sql.identifier(layout.column(field).name()) + " = " + sql.literal(layout.kind(field), value);
    }

    private HeldTable held() {
        return store.keeper().held().get(slot.id()).orElseThrow();
    }
}
