package io.millrace.jdbc.apply;

import io.millrace.config.TargetRole;
import io.millrace.config.TwoWay;
import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.StagedSegments;
import io.millrace.jdbc.conflict.ConflictLog;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.mode.Commit;
import io.millrace.jdbc.mode.Feed;
import io.millrace.jdbc.mode.Mirror;
import io.millrace.jdbc.mode.Owning;
import io.millrace.jdbc.twoway.LogMessage;
import io.millrace.jdbc.twoway.Note;
import io.millrace.jdbc.write.Leniency;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands each source table's changes to the modes of its target tables. It is given whole transactions only. */
final class Distributor {
    // How much the modes may hold back between them.
    private static final long GATHERED_WEIGHT = 12L << 20;

    private final DatabaseTarget target;
    private final Store store;
    private final Courses courses;
    private final @Nullable Exchange exchange;
    private final Map<TableName, Route> routes = new LinkedHashMap<>();
    private final Set<Feed> gathering = new LinkedHashSet<>();
    // Mirrors that one statement truncates may refer to each other, so no other mode's write must come between them.
    private final Map<Feed, Commit> truncated = new LinkedHashMap<>();
    private long gathered;
    private long transactions;

    /** Where one shape's changes go. */
    private record Route(Table shape, List<Branch> branches, List<Procedure> procedures, boolean onlyMirrors) {}

    private record Branch(Projection projection, Feed feed, List<KeptTable> tables) {}

    Distributor(Session session, TableKeeper keeper, Bookkeeping books, DatabaseTarget target, Leniency leniency)
            throws SQLException {
        TargetRole role = target.role();
        TwoWay twoWay = role.origin().twoWay();
        this.exchange = twoWay == null ? null : new Exchange(session, books, role, twoWay);
        this.store = new Store(
                session,
                keeper,
                new LoadCopies(session, books),
                new OthersRows(session, keeper.held(), role),
                new Writes(session, leniency),
                new ConflictLog(session, role, books.schema(), target.settings().conflicts()),
                new Refills(session, keeper.held(), new DimensionKeys(session, keeper, target.placements())),
                target.sharing(),
                leniency,
                exchange);
        this.target = target;
        this.courses = keeper.courses();
    }

    /** @param staged what comes before the segments, if anything */
    void apply(@Nullable StagedSegments staged, List<Transaction> segments) throws SQLException {
        for (long ordinal = 0; staged != null && ordinal < staged.count(); ordinal++) {
            apply(staged.read(ordinal));
        }
        for (Transaction segment : segments) {
            apply(segment);
        }
    }

    private void apply(Transaction segment) throws SQLException {
        Commit commit = new Commit(transactions, segment.id(), segment.committed(), segment.position());
        Route route = null;
        for (int place = 0; place < segment.changes().size(); place++) {
            Change change = segment.changes().get(place);
            if (exchange != null && hear(exchange, change)) {
                route = null;
                continue;
            }
            if (route == null || !route.shape.equals(change.table())) {
                route = route(change.table());
            }
            call(route, segment, place, false);
            for (int index = 0; index < route.branches.size(); index++) {
                hand(route.branches.get(index), change, commit);
            }
            call(route, segment, place, true);
        }
        if (exchange != null) {
            exchange.endSegment();
        }
        if (segment.last()) {
            truncateMirrors();
            transactions++;
            store.writes().endTransaction();
        }
        if (exchange != null && exchange.isFull()) {
            answer();
        }
    }

    /** Comes before anything of a transaction of the target is written. */
    void open(List<Entry> entries) throws SQLException {
        if (exchange != null) {
            exchange.begin(entries);
        }
    }

    /** In two-way replication, deals with the notes and doubts so far. */
    void answer() throws SQLException {
        if (exchange != null) {
            flush();
            exchange.answer();
        }
    }

    /** Returns whether the change held notes. A table that has had no change from the other side has no doubts. */
    private boolean hear(Exchange hearer, Change change) throws SQLException {
        List<Note> notes = LogMessage.notesIn(change);
        if (notes == null) {
            return false;
        }
        for (Note note : notes) {
            TableName table = TableName.parse(note.table());
            for (HeldTable held : store.keeper().held().of(table)) {
                if (!routes.containsKey(table)) {
                    route(held.source().shape());
                }
                hearer.reconciler().hear(table, note);
            }
        }
        return true;
    }

    void reshape(Table shape) throws SQLException {
        route(shape);
    }

    /**
     * Gets ready for segments that may be rolled back. Returns true if nothing here will depend on them, as it does on a
     * table's new shape or on what a mode has counted.
     */
    boolean prepare(List<Transaction> segments) throws SQLException {
        boolean independent = true;
        Route route = null;
        for (Transaction segment : segments) {
            for (Change change : segment.changes()) {
                if (route == null || !route.shape.equals(change.table())) {
                    route = routes.get(change.table().name());
                    route = route == null ? route(change.table()) : route;
                    independent &= route.onlyMirrors && route.shape.equals(change.table());
                }
            }
        }
        flush();
        forgetWrites();
        return independent;
    }

    void forgetWrites() {
        store.writes().forget();
        store.refills().forget();
    }

    void begin(LoadBegin load) throws SQLException {
        if (exchange != null && exchange.mergesLoads()) {
            return;
        }
        flush();
        for (Table shape : load.tables()) {
            Optional<LoadScope> scope = load.scopeOf(shape);
            for (Branch branch : connect(shape, scope.isEmpty()).branches) {
                scope.map(branch.projection::apply)
                        .ifPresent(placed -> branch.tables.forEach(table -> table.confine(placed)));
                branch.feed.beginLoad();
            }
        }
    }

    void end(LoadEnd load) throws SQLException {
        flush();
        for (TableName name : load.tables()) {
            for (HeldTable held : store.keeper().held().of(name)) {
                if (held.load() != HeldTable.Load.NONE) {
                    for (Branch branch : route(held.source().shape()).branches) {
                        branch.feed.endLoad();
                    }
                    break;
                }
            }
        }
        write();
        if (exchange == null) {
            store.copies().finish();
        } else {
            exchange.marking(LogMessage.Mark.LOADED, store.copies()::finish);
        }
        store.refills().run();
        load.tables().forEach(routes::remove);
    }

    /** Gives up unfinished loads and the settings that the tables were held under. */
    void reset() throws SQLException {
        for (HeldTable held : store.keeper().held().all()) {
            if (held.load().hasCopy()) {
                store.copies().drop(held.id());
            }
        }
        courses.release();
        routes.clear();
    }

    void flush() throws SQLException {
        write();
        store.refills().run();
    }

    private void write() throws SQLException {
        drain();
        truncateMirrors();
        store.writes().flush();
    }

    void committed() {
        store.writes().committed();
    }

    /** A procedure sees every change that came before it. */
    private void call(Route route, Transaction segment, int place, boolean after) throws SQLException {
        for (int index = 0; index < route.procedures.size(); index++) {
            Procedure procedure = route.procedures.get(index);
            if (procedure.isDue(segment.changes().get(place), after)) {
                flush();
                procedure.call(segment, place);
            }
        }
    }

    private void hand(Branch branch, Change change, Commit commit) throws SQLException {
        Feed feed = branch.feed;
        if (change instanceof Change.Truncate) {
            truncate(feed, commit);
            return;
        }
        truncateMirrors();
        feed.add(branch.projection.apply(change), commit);
        if (feed.gathers()) {
            gathering.add(feed);
            gathered += change.weight();
            if (gathered >= GATHERED_WEIGHT) {
                flush();
            }
        }
    }

    private void truncate(Feed feed, Commit commit) throws SQLException {
        if (!feed.gathers()) {
            truncated.put(feed, commit);
            return;
        }
        if (gathering.contains(feed)) {
            drain();
            store.writes().flush();
        }
        feed.truncate(commit);
    }

    private void truncateMirrors() throws SQLException {
        if (!truncated.isEmpty()) {
            Map<Feed, Commit> due = new LinkedHashMap<>(truncated);
            truncated.clear();
            for (Map.Entry<Feed, Commit> mirror : due.entrySet()) {
                mirror.getKey().truncate(mirror.getValue());
            }
        }
    }

    private void drain() throws SQLException {
        for (Feed feed : gathering) {
            feed.drain();
        }
        gathering.clear();
        gathered = 0;
    }

    private Route route(Table shape) throws SQLException {
        Route route = routes.get(shape.name());
        if (route != null && route.shape.equals(shape)) {
            return route;
        }
        if (route != null) {
            flush();
        }
        return connect(shape, false);
    }

    private Route connect(Table shape, boolean loadBegins) throws SQLException {
        List<Course> placed = courses.of(shape);
        store.keeper().keepOnly(shape.name(), placed);
        List<Branch> branches = new ArrayList<>();
        for (Course course : placed) {
            List<KeptTable> tables = new ArrayList<>();
            for (Slot slot : course.slots()) {
                if (!slot.still()) {
                    tables.add(new KeptTable(
                            store,
                            slot,
                            slot.design().isUsers() ? course.still().orElse(null) : null,
                            loadBegins));
                }
            }
            Feed feed = course.mode().open(List.copyOf(tables));
            branches.add(new Branch(
                    course.projection(),
                    course.mode() instanceof Owning
                            ? new OwnedColumns(feed, tables.get(0), tables.get(1), store.refills())
                            : feed,
                    tables));
        }
        Route route = new Route(
                shape,
                branches,
                Procedure.of(shape, store.session(), target),
                placed.stream().allMatch(course -> course.mode() instanceof Mirror));
        routes.put(shape.name(), route);
        return route;
    }
}
