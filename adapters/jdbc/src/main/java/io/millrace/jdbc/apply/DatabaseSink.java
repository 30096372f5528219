package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.BookmarkRow;
import io.millrace.jdbc.bookkeeping.StagedSegments;
import io.millrace.jdbc.conflict.ConflictLog;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.jdbc.ownership.Locks;
import io.millrace.jdbc.twoway.MessageWriter;
import io.millrace.jdbc.write.Leniency;
import io.millrace.leg.Bookmark;
import io.millrace.leg.LegContext;
import io.millrace.leg.Sink;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.parking.Parker;
import io.millrace.parking.Parking;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies whole source transactions together with the bookmark, and stages the start of one that is unfinished. */
final class DatabaseSink implements Sink, Parker {
    private final DatabaseTarget target;
    private final Mishaps mishaps;
    private final Overlap overlap = new Overlap();
    private @Nullable LegContext context;
    private Sharing.@Nullable Lease lease;
    private Leases.@Nullable Lease ownership;
    private Sharing.@Nullable Joint joint;
    private @Nullable Open open;
    private final Map<TableName, Table> typed = new HashMap<>();

    private record Open(
            Session session,
            BookmarkRow bookmark,
            StagedSegments staged,
            OpenTables tables,
            @Nullable Sieve sieve) {
        TableKeeper keeper() {
            return tables.keeper();
        }

        Distributor distributor() {
            return tables.distributor();
        }
    }

    DatabaseSink(DatabaseTarget target) {
        this.target = target;
        this.mishaps = target.mishaps();
    }

    @Override
    public void attach(LegContext lent) {
        context = lent;
    }

    @Override
    public boolean parksUnasked() {
        return mishaps.parksUnasked();
    }

    @Override
    public List<List<String>> otherKeys(Table table) {
        return mishaps.otherKeys(table);
    }

    @Override
    public boolean readsBack() {
        return true;
    }

    @Override
    public void readBack(Consumer<Transaction> segments) {
        Open current = ready();
        current.staged.requireAny();
        try (Session.Watch unused = turn()) {
            for (long ordinal = 0; ordinal < current.staged.count(); ordinal++) {
                segments.accept(current.staged.read(ordinal));
            }
        } catch (SQLException e) {
            throw current.session.failure("read a staged transaction", e);
        }
    }

    @Override
    public void own() {
        Locks locks = target.dialect().locks(target.connection()).orElse(null);
        if (locks == null) {
            return;
        }
        TargetRole role = target.role();
        String schema = target.settings().schema();
        String name = "target " + role.target() + " of ";
        String place = schema == null ? "" : " in schema " + schema;
        if (role.origin().named()
                && role.origin().twoWay() == null
                && (target.settings().sharesTables() || role.load() == LoadMode.MERGE)) {
            joint = target.sharing()
                    .keepTogether(
                            locks, name + "all sources of " + role.origin().entry() + place);
        }
        ownership = target.sharing().leases(locks).take(name + role.pipeline() + place);
    }

    @Override
    public Optional<Bookmark> open() {
        boolean bypasses = target.role().exactSource();
        lease = target.sharing().lease(bypasses, () -> target.dialect().connect(target.connection(), bypasses));
        Session opened = lease.session();
        try (Session.Watch unused = turn()) {
            if (ownership != null) {
                ownership.enlist(opened.connection());
            }
            // Nothing is created before the first commit, so that a pipeline that is refused leaves no trace.
            if (!books(opened).hasBookmarkRow()) {
                opened.connection().commit();
                return Optional.empty();
            }
            return takeOver(opened).map(overlap::resume);
        } catch (SQLException e) {
            throw opened.failure("read the bookmark", e);
        }
    }

    @Override
    public void verify() {
        if (open != null) {
            open.keeper().courses().verify();
        }
    }

    @Override
    public void commit(List<Entry> entries, Bookmark given, @Nullable Instant caughtUpTo) {
        Bookmark bookmark = overlap.follow(entries, given, caughtUpTo);
        Open current = ready();
        try (Session.Watch unused = turn()) {
            if (joint != null) {
                joint.requireUnbroken();
            }
            current.tables.keepUp();
            refuseForeignRows(current, entries);
            makeTypes(current, entries);
            current.bookmark.move(bookmark);
            if (!entries.isEmpty()) {
                current.session.deferConstraints();
                current.distributor().open(entries);
                apply(current, entries);
                current.distributor().answer();
            }
            Bookmark sealed = context == null ? bookmark : context.seal(bookmark);
            if (!sealed.equals(bookmark)) {
                current.bookmark.move(sealed);
            }
            current.session.connection().commit();
            current.distributor().committed();
            if (!entries.isEmpty()) {
                current.tables.flips().written();
            }
        } catch (SQLException e) {
            throw current.session.failure("apply changes", e);
        }
        flip(false);
    }

    @Override
    public void idle() {
        flip(false);
    }

    @Override
    public void finish() {
        flip(true);
    }

    @Override
    public void reset(Bookmark bookmark) {
        Open current = ready();
        try (Session.Watch unused = turn()) {
            current.bookmark.move(bookmark);
            current.staged.clear();
            current.distributor().reset();
            current.session.connection().commit();
        } catch (SQLException e) {
            throw current.session.failure("reset the bookmark", e);
        }
    }

    @Override
    public void close() {
        if (lease != null) {
            discharge(lease.session());
            lease.close();
            lease = null;
        }
        if (ownership != null) {
            ownership.close();
        }
        if (joint != null) {
            joint.leave();
            joint = null;
        }
    }

    /** Other sources go on using the session, so this leg's next owner must not end it. */
    private void discharge(Session shared) {
        if (ownership != null && target.role().origin().named()) {
            try (Session.Watch unused = turn()) {
                ownership.discharge(shared.connection());
            } catch (SQLException e) {
                // A session that fails here is of no use to the others either.
            }
        }
    }

    private Session.Watch turn() {
        return requireNonNull(lease).turn();
    }

    private void flip(boolean stopping) {
        Instant now = Instant.now();
        if (open != null && open.tables.flips().due(now, stopping)) {
            try (Session.Watch unused = turn()) {
                open.tables.flips().run(now, stopping);
                open.session.connection().commit();
            } catch (SQLException e) {
                throw open.session.failure("flip the tables", e);
            }
        }
    }

    private Bookkeeping books(Session opened) throws SQLException {
        return Bookkeeping.find(opened, target.role(), target.settings().schema());
    }

    private Optional<Bookmark> takeOver(Session opened) throws SQLException {
        Bookkeeping books = books(opened);
        books.create();
        if (mishaps.settlesConflicts()) {
            new ConflictLog(
                            opened,
                            target.role(),
                            books.schema(),
                            target.settings().conflicts())
                    .create();
        }
        if (target.role().origin().twoWay() != null) {
            new MessageWriter(opened, target.role().pipeline(), books.schema()).create();
        }
        BookmarkRow row = new BookmarkRow(books);
        Optional<Bookmark> bookmark = row.read();
        Parking parking = context == null ? null : context.parking();
        OpenTables tables = new OpenTables(
                target,
                opened,
                books,
                new Leniency(table -> parking != null && parking.replaysLoadOf(table), overlap::lasts));
        Sieve sieve = parking != null && (parking.wanted() || parksUnasked())
                ? new Sieve(opened, parking, table -> mishaps.parks(table, parking.wanted()), tables)
                : null;
        open = new Open(opened, row, new StagedSegments(books), tables, sieve);
        opened.connection().commit();
        return bookmark;
    }

    private Open ready() {
        if (open != null) {
            return open;
        }
        Session opened = requireNonNull(lease).session();
        try (Session.Watch unused = turn()) {
            if (takeOver(opened).isPresent()) {
                throw requireNonNull(open).bookmark.contended().exception();
            }
            return requireNonNull(open);
        } catch (SQLException e) {
            throw opened.failure("make the bookmark", e);
        }
    }

    private static void apply(Open current, List<Entry> entries) throws SQLException {
        List<Transaction> unfinished = new ArrayList<>();
        for (Entry entry : entries) {
            if (!(entry instanceof Transaction segment && segment.continues())) {
                // A transaction whose place another entry takes is void.
                unfinished.clear();
                current.staged.clear();
            }
            if (entry instanceof Transaction segment) {
                if (segment.continues() && unfinished.isEmpty()) {
                    current.staged.requireAny();
                }
                unfinished.add(segment);
                if (segment.last()) {
                    finish(current, unfinished);
                }
            } else if (current.sieve == null || current.sieve.passes(entry)) {
                follow(current.distributor(), entry);
            }
        }
        boolean stages = true;
        if (current.sieve != null) {
            for (Transaction segment : unfinished) {
                stages &= current.sieve.passes(segment);
            }
            current.sieve.flush();
        }
        current.distributor().flush();
        for (Transaction segment : stages ? unfinished : List.<Transaction>of()) {
            current.staged.add(segment);
        }
    }

    private static void follow(Distributor tables, Entry mark) throws SQLException {
        if (mark instanceof LoadBegin begin) {
            tables.begin(begin);
        } else if (mark instanceof LoadEnd end) {
            tables.end(end);
        } else if (mark instanceof Reshape reshape) {
            tables.reshape(reshape.table());
        }
    }

    private static void finish(Open current, List<Transaction> segments) throws SQLException {
        if (current.sieve == null) {
            current.distributor().apply(current.staged, segments);
        } else {
            current.sieve.add(segments, current.staged);
        }
        current.staged.clear();
        segments.clear();
    }

    private static void refuseForeignRows(Open current, List<Entry> entries) throws SQLException {
        Set<Problem> problems = new LinkedHashSet<>();
        for (Entry entry : entries) {
            if (entry instanceof LoadBegin begin && begin.reason() == Reason.INITIAL) {
                for (Table table : begin.tables()) {
                    problems.addAll(current.keeper().foreignRows(table));
                }
            }
        }
        ProblemException.throwIfAny(List.copyOf(problems));
    }

    // A database may not use a new enum label before it is committed. Making types again does no harm.
    private void makeTypes(Open current, List<Entry> entries) throws SQLException {
        for (Entry entry : entries) {
            if (entry instanceof Transaction transaction) {
                for (Change change : transaction.changes()) {
                    makeTypes(current, change.table());
                }
            } else if (entry instanceof LoadBegin begin) {
                for (Table table : begin.tables()) {
                    typed.remove(table.name());
                    makeTypes(current, table);
                }
            } else if (entry instanceof Reshape reshape) {
                makeTypes(current, reshape.table());
            }
        }
    }

    private void makeTypes(Open current, Table table) throws SQLException {
        if (!table.userTypes().isEmpty() && !table.equals(typed.put(table.name(), table))) {
            for (String statement : current.keeper().missingTypes(table)) {
                current.session.execute(statement);
            }
            current.session.connection().commit();
        }
    }
}
