package io.millrace.postgresql.load;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.log.Loads;
import io.millrace.jdbc.log.load.Scan;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.catalog.Catalog;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the load in rounds. Each takes a snapshot, lets the log flow up to the snapshot's place, and gives out
 * rows from there for a while. Then the log flows again.
 */
public final class Loader implements AutoCloseable {
    /** The {@link #limit} that lets the log flow freely. */
    public static final long NO_LIMIT = Long.MAX_VALUE;

    private static final long FIRST_HOLD = Duration.ofMillis(500).toNanos();
    private static final long LONGEST_HOLD = Duration.ofMinutes(1).toNanos();
    // A snapshot keeps the source from vacuuming.
    private static final long LONG_ROUND = Duration.ofMinutes(1).toNanos();
    private static final long PAUSE = Duration.ofMillis(500).toNanos();
    private static final long PATIENCE = Duration.ofSeconds(10).toNanos();
    private static final Duration WAIT = Duration.ofMillis(5);

    public static final Problem OPEN_TRANSACTION = Problem.passing(
            "open-transaction",
            "Millrace waits for a transaction that is open on the source",
            "Find it with: SELECT pid, xact_start, query FROM pg_stat_activity WHERE backend_xid IS NOT NULL;");

    private final Postgres database;
    private final String pipeline;
    private final Catalog catalog;
    private final Loads loads;
    private final long shortRound;
    private final Duration silence;
    private volatile @Nullable Snapshot snapshot;
    private volatile @Nullable Round round;
    private @Nullable Problem problem;
    private boolean ready;
    private int restarts;
    private long hold = FIRST_HOLD;
    private long askedAt;
    private long took;
    private long startedAt;
    private long notBefore = System.nanoTime();

    /**
     * @param shortRound how long a round may keep waiting changes back; longer where snapshots are slow to come by
     * @param silence how long a connection may say nothing before it counts as dead
     */
    public Loader(
            Postgres database, String pipeline, Catalog catalog, Loads loads, Duration shortRound, Duration silence) {
        this.silence = silence;
        this.shortRound = shortRound.toNanos();
        this.database = database;
        this.pipeline = pipeline;
        this.catalog = catalog;
        this.loads = loads;
    }

    /**
     * Gets the next snapshot under way, and says how far the log may be read meanwhile: no transaction whose commit lies
     * at or beyond the result may begin.
     *
     * @param lastBegun where the latest transaction that was begun commits
     */
    public long limit(long lastBegun) throws InterruptedException {
        if (snapshot != null && (!loads.active() || restarts != loads.restarts())) {
            close();
        }
        long now = System.nanoTime();
        if (snapshot == null && loads.active() && now - notBefore >= 0) {
            snapshot = new Snapshot(database, pipeline, silence.dividedBy(3));
            restarts = loads.restarts();
            askedAt = now;
        }
        Snapshot taken = snapshot;
        if (taken == null) {
            return NO_LIMIT;
        }
        boolean holding = now - askedAt < hold;
        try {
            if (!ready && !taken.await(holding ? WAIT : Duration.ZERO)) {
                problem = now - askedAt > PATIENCE ? OPEN_TRANSACTION : problem;
                return holding ? 0 : NO_LIMIT;
            }
        } catch (ProblemException e) {
            retryLater(e);
            return NO_LIMIT;
        }
        if (!ready) {
            ready = true;
            took = now - askedAt;
        }
        if (lastBegun >= taken.place()) {
            hold = Math.min(LONGEST_HOLD, hold * 2);
            close();
            return 0;
        }
        return taken.place();
    }

    /** Whether the log stands just where a snapshot shows the tables. */
    public boolean waitsAt(long passed, long lastBegun) {
        Snapshot taken = snapshot;
        return ready && taken != null && passed >= taken.place() && lastBegun < taken.place();
    }

    /** Starts to read, unless a table has been begun since the snapshot was asked for. The log is at its place. */
    public void startRound() {
        if (restarts == loads.restarts()) {
            round = new Round(database, pipeline, requireNonNull(snapshot), catalog, loads);
            startedAt = System.nanoTime();
            problem = null;
        }
    }

    public boolean inRound() {
        return round != null;
    }

    /** Whether the round has had its share of time, and should end if changes are waiting. */
    public boolean shouldYield() {
        return requireNonNull(round).canEnd()
                && System.nanoTime() - startedAt > Math.max(shortRound, shortRound * (took / FIRST_HOLD));
    }

    /** Gives out at most one batch of rows. */
    public void advance() throws InterruptedException {
        Round reading = requireNonNull(round);
        try {
            reading.advance(WAIT);
        } catch (ProblemException e) {
            retryLater(e);
            return;
        }
        if (reading.finished() || (reading.canEnd() && System.nanoTime() - startedAt > LONG_ROUND)) {
            endRound();
        }
    }

    public void endRound() {
        Round reading = requireNonNull(round);
        problem = reading.abandoned().map(Scan::held).orElse(null);
        notBefore = System.nanoTime() + (reading.finished() && problem != null ? PAUSE : 0);
        hold = Math.max(FIRST_HOLD, Math.min(hold, took * 2));
        loads.endIfComplete();
        close();
    }

    /** Why the load is not moving, if it is not. */
    public Optional<Problem> problem() {
        return loads.active() ? Optional.ofNullable(problem) : Optional.empty();
    }

    /** Gives up the snapshot. */
    @Override
    public void close() {
        Round reading = round;
        Snapshot taken = snapshot;
        round = null;
        snapshot = null;
        ready = false;
        if (reading != null) {
            reading.close();
        }
        if (taken != null) {
            taken.close();
        }
    }

    // The log need not stop for the want of a free slot or connection.
    private void retryLater(ProblemException failure) {
        if (failure.lasting()) {
            throw failure;
        }
        problem = failure.problem();
        notBefore = System.nanoTime() + PAUSE;
        close();
    }
}
