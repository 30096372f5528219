package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.StagedSegments;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.write.Arbiter;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.parking.Parking;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies whole transactions and parks those that the target refuses. They go in groups under a savepoint, and a group
 * that fails is cut before its culprit. The next is at most twice as long as what then passed, so the work that is
 * undone stays in proportion to the work that is done.
 */
final class Sieve {
    private static final int FIRST_SPAN = 64;

    private final Session session;
    private final Parking parking;
    private final Predicate<TableName> parks;
    private final OpenTables tables;
    private final List<Unit> waiting = new ArrayList<>();
    private int span = FIRST_SPAN;

    /** What stands or falls together. */
    private sealed interface Unit {
        List<Transaction> segments();
    }

    /** @param staged holds its first segments, if not null */
    private record Whole(
            List<Transaction> segments, @Nullable StagedSegments staged) implements Unit {}

    /** Loaded rows have nothing to do with each other. */
    private record LoadedRow(Transaction load, int index) implements Unit {
        @Override
        public List<Transaction> segments() {
            return List.of(from(index));
        }

        @SuppressWarnings("ReferenceEquality")
        boolean follows(LoadedRow other) {
            return load == other.load && index == other.index + 1;
        }

        /** The rows from an earlier one up to this, as a transaction that ends. */
        Transaction from(int first) {
            return new Transaction(
                    load.id(),
                    load.committed(),
                    load.position(),
                    first,
                    true,
                    load.changes().subList(first, index + 1),
                    load.audience());
        }
    }

    /** @param culprit null if a deferred constraint failed */
    private record Refusal(Problem problem, @Nullable Change culprit) {}

    /** @param parks whether a table has {@code on-error: park} */
    Sieve(Session session, Parking parking, Predicate<TableName> parks, OpenTables tables) {
        this.session = session;
        this.parking = parking;
        this.parks = parks;
        this.tables = tables;
    }

    /** Takes the last segments of a transaction. If the first are staged, it is dealt with at once. */
    void add(List<Transaction> segments, StagedSegments staged) throws SQLException {
        Transaction first = segments.get(0);
        if (staged.count() > 0) {
            waiting.add(new Whole(List.copyOf(segments), staged));
            flush();
        } else if (parking.divisible(first)) {
            for (int index = 0; index < first.changes().size(); index++) {
                waiting.add(new LoadedRow(first, index));
            }
        } else {
            waiting.add(new Whole(List.copyOf(segments), null));
        }
    }

    /** Deals with all that came before a mark or an unfinished transaction. Returns false if that has to wait. */
    boolean passes(Entry entry) throws SQLException {
        flush();
        return !parking.holdsBack(entry);
    }

    void flush() throws SQLException {
        int done = 0;
        while (done < waiting.size()) {
            int end = (int) Math.min(waiting.size(), (long) done + span);
            int[] places = IntStream.range(done, end)
                    .filter(place -> !isHeldBack(waiting.get(place)))
                    .toArray();
            List<Unit> group = Arrays.stream(places).mapToObj(waiting::get).toList();
            Refusal refusal = group.isEmpty() ? null : attempt(group);
            if (refusal == null) {
                span = (int) Math.min(Integer.MAX_VALUE, Math.max(span, 2L * (end - done)));
                done = end;
                continue;
            }
            int culprit = group.size() == 1 ? 0 : find(refusal.culprit, group);
            int place = places[culprit < 0 ? places.length / 2 : culprit];
            if (culprit == 0) {
                park(group.get(0), refusal);
                span = Math.max(1, span / 2);
                done = place + 1;
            } else {
                span = place - done;
            }
        }
        waiting.clear();
    }

    private boolean isHeldBack(Unit unit) {
        return unit instanceof LoadedRow row
                ? parking.holdsBack(row.load, row.index)
                : unit.segments().stream().anyMatch(parking::holdsBack);
    }

    /** Null if the group was applied. */
    private @Nullable Refusal attempt(List<Unit> group) throws SQLException {
        Distributor distributor = tables.distributor();
        List<Transaction> segments = segments(group);
        StagedSegments staged = group.get(0) instanceof Whole whole ? whole.staged : null;
        boolean learnsNothing = distributor.prepare(staged == null ? segments : List.of()) && staged == null;
        Savepoint savepoint = session.connection().setSavepoint();
        Refusal refusal;
        try {
            distributor.apply(staged, segments);
            distributor.flush();
            refusal = checkDeferred();
        } catch (ProblemException e) {
            refusal = new Refusal(e.problem(), e.refused().orElseThrow(() -> e));
        }
        if (refusal != null) {
            session.connection().rollback(savepoint);
        }
        session.connection().releaseSavepoint(savepoint);
        distributor.forgetWrites();
        if (refusal != null && !learnsNothing) {
            tables.learn();
        }
        return refusal;
    }

    /** Loaded rows that follow each other go as one segment. */
    private static List<Transaction> segments(List<Unit> group) {
        List<Transaction> segments = new ArrayList<>();
        for (int index = 0; index < group.size(); index++) {
            if (group.get(index) instanceof LoadedRow first) {
                LoadedRow last = first;
                while (index + 1 < group.size()
                        && group.get(index + 1) instanceof LoadedRow next
                        && next.follows(last)) {
                    last = next;
                    index++;
                }
                segments.add(last.from(first.index));
            } else {
                segments.addAll(group.get(index).segments());
            }
        }
        return segments;
    }

    /** The commit would check them too, but could not say which transaction broke them. */
    private @Nullable Refusal checkDeferred() throws SQLException {
        try {
            session.settleConstraints();

            return null;
        } catch (SQLException e) {
            String message = session.rejection(e).orElseThrow(() -> e).message();
            return new Refusal(
                    Problem.lasting(
                            "row-rejected",
                            "the target rejects the transaction: " + message,
                            "Mend the target's rows or its constraint, and run 'millrace resume'."),
                    null);
        }
    }

    /** The unit that holds this very change, or -1: a mode may have made it. */
    @SuppressWarnings("ReferenceEquality")
    private static int find(@Nullable Change culprit, List<Unit> group) {
        for (int index = 0; index < group.size(); index++) {
            if (changes(group.get(index)).anyMatch(change -> change == culprit)) {
                return index;
            }
        }
        return -1;
    }

    private void park(Unit unit, Refusal refusal) {
        Change culprit = refusal.culprit;
        Stream<Change> blamed = culprit == null ? changes(unit) : Stream.of(culprit);
        if (!refusal.problem.code().equals(Arbiter.PARK_CODE)
                && blamed.map(change -> change.table().name()).distinct().noneMatch(parks)) {
            throw refusal.problem.exception();
        }
        if (unit instanceof LoadedRow row) {
            parking.parkChange(row.load, row.index, refusal.problem);
        } else {
            parking.park(unit.segments().get(0), refusal.problem, culprit);
        }
    }

    private static Stream<Change> changes(Unit unit) {
        return unit.segments().stream().flatMap(segment -> segment.changes().stream());
    }
}
