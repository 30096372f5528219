package io.millrace.leg;

import io.millrace.model.Entry;
import io.millrace.problem.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a leg's batches and keeps its bookmark. An instance serves one connection's life: after any exception the
 * outcome of a commit is unknown, so the leg closes the sink, opens another and reads the bookmark. A sink never
 * reconnects or repeats a commit by itself.
 *
 * <p>One thread calls it, and every call may block. It fails with a {@link io.millrace.problem.ProblemException}.
 */
public interface Sink extends AutoCloseable {
    /** Called once, before {@link #open}, with what a sink needs to keep state or to park. It only takes note. */
    default void attach(LegContext context) {}

    /**
     * Called before {@link #open} by a leg, and not by one who only looks. Makes this process the only one to write until
     * {@link #close}, or fails with {@link Standby}. A sink whose {@link #open} does that has nothing to add.
     */
    default void own() {}

    /** Connects and returns the bookmark; empty only if it is certain that there is none. */
    Optional<Bookmark> open();

    /** Called if {@link #open} found no bookmark. Throws if one is known to be kept elsewhere. Changes nothing. */
    default void requireFirstRun() {}

    /** Throws if the config has changed, for a table that this sink holds, in a way that leaves its old rows wrong. */
    default void verify() {}

    /**
     * Makes the entries and the bookmark durable together, or neither. Fails, with a passing problem, if the stored
     * bookmark is not the one that this instance last read or wrote: another process has been at work. The entries may
     * be none, and may begin or end inside a transaction.
     */
    void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo);

    /**
     * Stores the bookmark and forgets whatever belonged to the old stream: a partial transaction, unfinished loads, and
     * what {@link #verify} compares with. A refresh follows.
     */
    default void reset(Bookmark bookmark) {
        commit(List.of(), bookmark, null);
    }

    /** What watchers may see of the entries that were just committed: after steps, what those made of them. */
    default List<Entry> shown(List<Entry> committed) {
        return committed;
    }

    /** Called several times a second while there is nothing to commit, for work that falls due by the clock. */
    default void idle() {}

    /** Shows readers whatever was committed and is still held back. Called before {@link #close}, on a clean stop only. */
    default void finish() {}

    /** How many rows its steps hold back. Asks no server. */
    default long waiting() {
        return 0;
    }

    /** The targets that a sink which fans out has given up on, each with the reason. Asks no server. */
    default Map<String, Problem> detached() {
        return Map.of();
    }

    /** The leg joins waiting batches only up to this many changes. At least {@link Source#BATCH_CHANGES}. */
    default int maxChanges() {
        return Integer.MAX_VALUE;
    }

    /** Releases everything, also if {@link #open} failed or was never called. Does not throw. */
    @Override
    void close();
}
