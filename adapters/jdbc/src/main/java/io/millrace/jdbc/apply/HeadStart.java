package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.StagedSegments;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.write.Leniency;
import io.millrace.model.Entry;
import io.millrace.model.Transaction;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies a large transaction while it is still arriving, uncommitted and on a second connection. Its segments are staged
 * all the same, so this work can be given up at any moment, and is at the first doubt.
 */
final class HeadStart implements AutoCloseable {
    /** Fewer are applied too quickly to be worth a connection. */
    private static final int FEWEST_SEGMENTS = 32;

    // Rows stay locked for no longer than this while the source sends nothing.
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Logger LOG = LoggerFactory.getLogger(HeadStart.class);

    private final DatabaseTarget target;
    private final Ownership ownership;
    private final Bookkeeping books;
    private final Leniency leniency;
    private final BooleanSupplier parks;
    private final boolean possible;
    private @Nullable Ahead ahead;
    // The second connection applies one commit's segments while the first stages the next.
    private CompletableFuture<Boolean> applied = CompletableFuture.completedFuture(true);
    private boolean givenUp;
    private long fedAt;

    /** The second connection, which has applied every staged segment. */
    record Ahead(Session session, Bookkeeping books, OpenTables tables) implements AutoCloseable {
        private void apply(List<Entry> entries) throws SQLException {
            try (Session.Watch unused = session.watch()) {
                tables.distributor().apply(null, continuing(entries));
            }
        }

        /** Applies the rest of the transaction, and returns the entries that come after it. */
        List<Entry> finish(List<Entry> entries) throws SQLException {
            List<Transaction> rest = continuing(entries);
            tables.distributor().apply(null, rest);
            tables.distributor().flush();
            new StagedSegments(books).clear();
            return entries.subList(rest.size(), entries.size());
        }

        @Override
        public void close() {
            session.close();
        }
    }

    /**
     * @param parks whether the leg may park or replay just now. Parking takes the staged copy, and a replay's leniency
     *     ends with each commit, which the second thread outlasts.
     */
    HeadStart(DatabaseTarget target, Ownership ownership, Bookkeeping books, Leniency leniency, BooleanSupplier parks) {
        this.target = target;
        this.ownership = ownership;
        this.books = books;
        this.leniency = leniency;
        this.parks = parks;
        // In the other cases the first connection writes to the tables in the meantime, and would wait for the second.
        this.possible = target.dialect().appliesAhead()
                && !target.role().origin().named()
                && target.role().origin().twoWay() == null
                && !target.settings().sharesTables()
                && target.settings().flips().isEmpty();
    }

    /** Comes before each commit. If the entries end the transaction, the result must commit them, and be closed. */
    Optional<Ahead> before(List<Entry> entries) {
        List<Transaction> segments = continuing(entries);
        boolean ends = !segments.isEmpty() && segments.get(segments.size() - 1).last();
        if (!ends && segments.size() == entries.size()) {
            return Optional.empty();
        }
        catchUp();
        givenUp = false;
        // A mark may have the first connection look at a table that the second has locked.
        if (!ends || !entries.stream().allMatch(Transaction.class::isInstance)) {
            close();
        }
        Optional<Ahead> finisher = Optional.ofNullable(ahead);
        ahead = null;
        return finisher;
    }

    /** Comes after each commit of the first connection, which leaves that many segments staged. */
    void after(List<Entry> entries, long staged) {
        if (!possible || staged < FEWEST_SEGMENTS || entries.isEmpty()) {
            return;
        }
        catchUp();
        Ahead begun = ahead;
        if (begun != null) {
            Executor thread = work -> new Thread(work, Thread.currentThread().getName() + " ahead").start();
            applied = CompletableFuture.supplyAsync(() -> succeeds(() -> begun.apply(entries)), thread);
        } else if (!givenUp && !parks.getAsBoolean()) {
            givenUp = !succeeds(() -> ahead = begin());
        }
        fedAt = System.nanoTime();
    }

    void idle() {
        if (ahead != null && applied.isDone() && System.nanoTime() - fedAt > PATIENCE.toNanos()) {
            giveUp();
        }
    }

    /** Takes back what was applied ahead. */
    @Override
    public void close() {
        applied.exceptionally(fault -> false).join();
        applied = CompletableFuture.completedFuture(true);
        if (ahead != null) {
            ahead.close();
            ahead = null;
        }
    }

    private void catchUp() {
        if (!applied.join()) {
            giveUp();
        }
    }

    private static boolean succeeds(Session.Work work) {
        try {
            work.run();
            return true;
        } catch (SQLException | ProblemException e) {
            // If the rows are at fault, they fail again when the transaction is whole.
            LOG.debug("a large transaction waits for its end", e);
            return false;
        }
    }

    private void giveUp() {
        givenUp = true;
        close();
    }

    private Ahead begin() throws SQLException {
        Session session =
                target.dialect().connect(target.connection(), target.role().checkedAtSource());
        try (Session.Watch unused = session.watch()) {
            ownership.enlistSecond(session);
            Bookkeeping there = books.through(session);
            OpenTables tables = new OpenTables(target, session, there, leniency);
            session.deferConstraints();
            tables.distributor().apply(new StagedSegments(there), List.of());
            return new Ahead(session, there, tables);
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** The first entries, as far as they belong to a transaction that began before them. */
    private static List<Transaction> continuing(List<Entry> entries) {
        return entries.stream()
                .takeWhile(entry -> entry instanceof Transaction segment && segment.continues())
                .map(Transaction.class::cast)
                .toList();
    }
}
