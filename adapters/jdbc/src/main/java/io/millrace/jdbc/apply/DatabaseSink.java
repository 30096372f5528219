package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.BookmarkRow;
import io.millrace.jdbc.bookkeeping.StagedSegments;
import io.millrace.jdbc.conflict.ConflictLog;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.twoway.MessageWriter;
import io.millrace.jdbc.write.Leniency;
import io.millrace.leg.Bookmark;
import io.millrace.leg.LegContext;
import io.millrace.leg.Sink;
import io.millrace.model.Entry;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.parking.Parker;
import io.millrace.parking.Parking;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Commits entries together with the bookmark, in turns on a connection that several sources may share. */
final class DatabaseSink implements Sink, Parker {
    private final DatabaseTarget target;
    private final Mishaps mishaps;
    private final Ownership ownership;
    private final Overlap overlap = new Overlap();
    private @Nullable LegContext context;
    private Sharing.@Nullable Lease lease;
    private @Nullable Open open;

    private record Open(
            Session session,
            Bookkeeping books,
            BookmarkRow bookmark,
            StagedSegments staged,
            OpenTables tables,
            EntryApplier applier,
            HeadStart headStart) {
        /** The same on another connection, or after another connection has written. Nothing is parked where that happens. */
        Open on(Session other, Bookkeeping there, OpenTables known) throws SQLException {
            StagedSegments segments = new StagedSegments(there);
            return new Open(
                    other,
                    there,
                    bookmark.through(there),
                    segments,
                    known,
                    new EntryApplier(other, known, segments, null),
                    headStart);
        }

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
        this.ownership = new Ownership(target);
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
        ownership.take();
    }

    @Override
    public Optional<Bookmark> open() {
        boolean bypasses = target.role().checkedAtSource();
        lease = target.sharing().lease(bypasses, () -> target.dialect().connect(target.connection(), bypasses));
        Session opened = lease.session();
        try (Session.Watch unused = turn()) {
            ownership.enlist(opened);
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
        try (HeadStart.Ahead ahead = current.headStart.before(entries).orElse(null)) {
            try (Session.Watch unused = turn()) {
                ownership.requireUnbroken();
                current.tables.keepUp();
                current.applier.prepare(entries);
                if (ahead == null) {
                    write(current, entries, bookmark);
                }
            }
            if (ahead == null) {
                current.headStart.after(entries, current.staged.count());
            } else {
                finishAhead(current, ahead, entries, bookmark);
            }
        } catch (SQLException e) {
            throw current.session.failure("apply changes", e);
        }
        flip(false);
    }

    @Override
    public void idle() {
        if (open != null) {
            open.headStart.idle();
        }
        flip(false);
    }

    @Override
    public void finish() {
        flip(true);
    }

    @Override
    public void reset(Bookmark bookmark) {
        Open current = ready();
        current.headStart.close();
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
        if (open != null) {
            open.headStart.close();
        }
        if (lease != null) {
            ownership.discharge(lease);
            lease.close();
            lease = null;
        }
        ownership.release();
    }

    private void write(Open on, List<Entry> entries, Bookmark bookmark) throws SQLException {
        on.bookmark.move(bookmark);
        if (!entries.isEmpty()) {
            on.applier.write(entries);
        }
        Bookmark sealed = context == null ? bookmark : context.seal(bookmark);
        if (!sealed.equals(bookmark)) {
            on.bookmark.move(sealed);
        }
        on.session.connection().commit();
        on.distributor().committed();
        if (!entries.isEmpty()) {
            on.tables.flips().written();
        }
    }

    private void finishAhead(Open current, HeadStart.Ahead ahead, List<Entry> entries, Bookmark bookmark)
            throws SQLException {
        Open second;
        try (Session.Watch unused = ahead.session().watch()) {
            List<Entry> later = ahead.finish(entries);
            second = current.on(ahead.session(), ahead.books(), ahead.tables());
            write(second, later, bookmark);
        } catch (SQLException e) {
            throw ahead.session().failure("apply changes", e);
        }
        try (Session.Watch unused = turn()) {
            current.tables.learn();
            open = second.on(current.session, current.books, current.tables);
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
        Leniency leniency = new Leniency(table -> parking != null && parking.replaysLoadOf(table), overlap::lasts);
        OpenTables tables = new OpenTables(target, opened, books, leniency);
        Sieve sieve = parking != null && (parking.wanted() || parksUnasked())
                ? new Sieve(opened, parking, table -> mishaps.parks(table, parking.wanted()), tables)
                : null;
        StagedSegments staged = new StagedSegments(books);
        open = new Open(
                opened,
                books,
                row,
                staged,
                tables,
                new EntryApplier(opened, tables, staged, sieve),
                new HeadStart(
                        target,
                        ownership,
                        books,
                        leniency,
                        () -> sieve != null || (parking != null && parking.possible())));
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
}
