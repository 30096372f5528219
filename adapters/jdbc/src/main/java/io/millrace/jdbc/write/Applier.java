package io.millrace.jdbc.write;

import io.millrace.jdbc.dialect.Rejection;
import io.millrace.jdbc.dialect.Session;
import io.millrace.model.Change;
import io.millrace.model.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers changes and writes them in sets. A set that fails is halved until it passes, so the worst case is the source's
 * own order, and a change that fails alone is the one to name.
 */
public final class Applier {
    private static final long SET_WEIGHT = 12L << 20;
    // How much may wait for the rest of a source statement whose foreign keys do not hold yet.
    private static final long WAITING_WEIGHT = 48L << 20;
    private static final int WIDENED_ONE_BY_ONE = 32;

    private final Session session;
    private final SetWriter sets;
    private final Leniency leniency;
    private final List<Pending> pending = new ArrayList<>();
    private long weight;
    private long writeAt = SET_WEIGHT;
    private boolean atBoundary = true;

    public Applier(Session session, Leniency leniency) {
        this.leniency = leniency;
        this.session = session;
        this.sets = new SetWriter(session);
    }

    public void add(Destination destination, Change change) throws SQLException {
        if (weight >= writeAt) {
            write(!atBoundary && weight < WAITING_WEIGHT);
        }
        pending.add(new Pending(leniency.applyTo(destination), change, atBoundary));
        atBoundary = false;
        weight += change.weight();
    }

    public void endTransaction() {
        atBoundary = true;
    }

    /** Writes everything gathered. */
    public void flush() throws SQLException {
        write(false);
    }

    public void committed() {
        sets.committed();
    }

    /** Drops what is gathered, and lets go of the savepoint of the last set. */
    public void forget() {
        pending.clear();
        weight = 0;
        writeAt = SET_WEIGHT;
        atBoundary = true;
        sets.committed();
    }

    private void write(boolean mayWait) throws SQLException {
        int done = 0;
        int span = pending.size();
        while (done < pending.size()) {
            int end = endOfSet(done, span);
            Setback setback = sets.write(pending.subList(done, end));
            if (setback == null) {
                span = (int) Math.min(pending.size(), 2L * span);
            } else if (end - done > 1) {
                span = (end - done) / 2;
                continue;
            } else {
                end = recover(done, setback);
                if (end == done && mayWait && setback.is(Rejection.Cause.FOREIGN_KEY)) {
                    break;
                }
                if (end == done) {
                    throw Diagnosis.of(session, pending.get(done), setback)
                            .refusing(pending.get(done).change());
                }
            }
            done = end;
        }
        pending.subList(0, done).clear();
        weight = 0;
        pending.forEach(waiting -> weight += waiting.change().weight());
        writeAt = weight + SET_WEIGHT;
    }

    /** At most {@code span} changes on, and between two source transactions if that is possible. */
    private int endOfSet(int start, int span) {
        int limit = Math.min(pending.size(), start + span);
        int boundary = limit;
        for (int index = start; index < limit; index++) {
            if (pending.get(index).destination().oneByOne) {
                return Math.max(index, start + 1);
            }
            if (index + 1 == pending.size() || pending.get(index + 1).opensTransaction()) {
                boundary = index + 1;
            }
        }
        return boundary;
    }

    /** Deals with a change that failed alone. Returns the index of the first change that is still to be written. */
    private int recover(int index, Setback setback) throws SQLException {
        Pending failed = pending.get(index);
        Destination destination = failed.destination();
        if (destination.strictness == Destination.Strictness.STALE) {
            return index + 1;
        }
        if (setback.is(Rejection.Cause.FOREIGN_KEY)) {
            return widen(index);
        }
        if (setback.rejection() == null
                && sets.mayHaveCascadedInto(destination)
                && failed.change() instanceof Change.Update update
                && update.before() != null) {
            Row after = update.after().over(update.before());
            Change again = new Change.Update(update.table(), after, after);
            return sets.write(List.of(new Pending(destination, again, false))) == null ? index + 1 : index;
        }
        return index;
    }

    /** The source checked its foreign keys after a whole statement, so the changes that follow may put things right. */
    private int widen(int start) throws SQLException {
        int limit = start + 1;
        while (limit < pending.size() && !pending.get(limit).opensTransaction()) {
            limit++;
        }
        for (int end = start + 1; end < limit; ) {
            int size = end - start;
            end = Math.min(limit, size < WIDENED_ONE_BY_ONE ? end + 1 : end + size);
            if (sets.write(pending.subList(start, end)) == null) {
                return end;
            }
        }
        return start;
    }
}
