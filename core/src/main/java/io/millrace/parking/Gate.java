package io.millrace.parking;

import static java.util.Objects.requireNonNull;

import io.millrace.leg.Bookmark;
import io.millrace.leg.LegContext;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Reshape;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.state.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands before one sink. It keeps from it whatever must wait behind parked transactions, and takes its refusals. */
public final class Gate implements Parking {
    private final Gates gates;
    private final State state;
    private final Parker parker;
    private final LegContext.Committer sink;
    private final List<Long> spent = new ArrayList<>();
    private int stage;
    private Notes written = Notes.NONE;
    private Set<String> loading = Set.of();

    private @Nullable Passage unfinished;
    private @Nullable Round round;
    private @Nullable Bookmark given;

    Gate(Gates gates, State state, Parker parker, LegContext.Committer sink) {
        this.gates = gates;
        this.state = state;
        this.parker = parker;
        this.sink = sink;
    }

    /** See {@link Sink#commit}. */
    public void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
        given = bookmark;
        if (!gates.inUse()) {
            sink.commit(entries, bookmark, caughtUpTo);
            return;
        }
        Round next = begin();
        entries.forEach(entry -> admit(entry, next));
        Passage open = unfinished;
        if (open != null && open.parked == null && !open.begunInSink && !parker.readsBack()) {
            open.inHand.forEach(segment -> gates.lot().putSegment(open.number, open.stored++, segment));
            open.inHand.clear();
        }
        deliver(next, bookmark, caughtUpTo);
        if (open != null && !open.inHand.isEmpty()) {
            open.begunInSink = true;
            open.inHand.clear();
        }
    }

    @Override
    public boolean wanted() {
        return gates.wanted();
    }

    @Override
    public boolean possible() {
        return gates.inUse();
    }

    @Override
    public synchronized void park(Transaction segment, Problem cause, @Nullable Change culprit) {
        present().park(segment, Parked.Why.refused(cause, culprit));
    }

    @Override
    public synchronized void parkChange(Transaction segment, int index, Problem cause) {
        present()
                .parkChange(
                        segment,
                        index,
                        Parked.Why.refused(cause, segment.changes().get(index)));
    }

    @Override
    public synchronized boolean holdsBack(Entry entry) {
        return round != null && round.holdsBack(entry);
    }

    @Override
    public synchronized boolean holdsBack(Transaction segment, int index) {
        return round != null && round.holdsBack(segment, index);
    }

    @Override
    public synchronized boolean divisible(Transaction segment) {
        return round != null && round.divisible(segment);
    }

    @Override
    public synchronized boolean replaysLoadOf(TableName table) {
        return !gates.replayedLoads.isEmpty() && gates.replayedLoads.contains(table.toString());
    }

    void open(int place) {
        Lot lot = gates.lot();
        stage = place;
        lot.holders(stage, parker);
        written = Notes.read(state, stage);
        loading = written.loading();
        spent.addAll(written.spent());
        spent.forEach(lot::reserveThrough);
        Long number = written.unfinished();
        if (number != null) {
            lot.reserveThrough(number);
            unfinished = new Passage(number, loading);
            unfinished.stored = written.stored();
            unfinished.begunInSink = written.stored() == 0;
            unfinished.parked = lot.find(number).orElse(null);
        }
    }

    void reset() {
        voidUnfinished();
        loading = Set.of();
        writeNotes();
    }

    /** That of the last commit, with the notes of the steps before this gate. */
    Bookmark bookmark() {
        return requireNonNull(given);
    }

    int stage() {
        return stage;
    }

    boolean parksUnasked() {
        return parker.parksUnasked();
    }

    /** Whether it remembers nothing of earlier commits. */
    boolean isClear() {
        return written.equals(Notes.NONE);
    }

    boolean isInside() {
        return unfinished != null;
    }

    boolean isInside(long number) {
        return unfinished != null && unfinished.number == number;
    }

    /**
     * Gives the sink, in one commit, those of the transactions that wait for no other. Each has one segment, and all
     * came while the same tables were loading.
     */
    void replay(List<Parked> transactions, Bookmark bookmark) {
        Round next = beginReplay();
        for (Parked transaction : transactions) {
            if (isFree(transaction)) {
                next.pass(gates.lot().segment(transaction.number(), 0), release(transaction));
            }
        }
        deliverAgain(next, transactions.get(0), bookmark);
    }

    /** Gives the sink a segment a commit. Until the last, a kill leaves the transaction parked, and void in the sink. */
    void replayInSegments(Parked transaction, Bookmark bookmark) {
        boolean goesOn = isFree(transaction);
        for (int index = 0; goesOn && index < transaction.segments(); index++) {
            Round next = beginReplay();
            Passage passage = index + 1 < transaction.segments()
                    ? new Passage(transaction.number(), transaction.loading())
                    : release(transaction);
            next.pass(gates.lot().segment(transaction.number(), index), passage);
            deliverAgain(next, transaction, bookmark);
            goesOn = passage.parked == null;
        }
    }

    private boolean isFree(Parked transaction) {
        Lot lot = gates.lot();
        for (int index = 0; index < transaction.segments(); index++) {
            Entry segment = lot.segment(transaction.number(), index);
            Parked.Why why = lot.holders(stage, parker).obstacle(segment, transaction.number());
            if (why != null) {
                if (transaction.why().problem() == null && !why.equals(transaction.why())) {
                    lot.update(transaction.because(why));
                }
                return false;
            }
        }
        return true;
    }

    private Passage release(Parked transaction) {
        gates.lot().release(transaction);
        spent.add(transaction.number());
        Passage passage = new Passage(transaction.number(), transaction.loading());
        passage.stored = transaction.segments();
        return passage;
    }

    private Round beginReplay() {
        // The leg is between transactions, so steps have given up any that this gate still waits for.
        voidUnfinished();
        return begin();
    }

    private void deliverAgain(Round next, Parked first, Bookmark bookmark) {
        gates.replayedLoads = first.loading();
        deliver(next, bookmark, null);
        gates.replayedLoads = Set.of();
    }

    private Round begin() {
        Lot lot = gates.lot();
        spent.stream().filter(number -> lot.find(number).isEmpty()).forEach(lot::dropSegments);
        spent.clear();
        return new Round(lot, stage, parker, gates::requireRoom);
    }

    private void admit(Entry entry, Round next) {
        Transaction segment = entry instanceof Transaction found ? found : null;
        boolean continues = segment != null && segment.continues() && !parker.deliversAtOnce();
        if (!continues) {
            voidUnfinished();
        }
        if (segment == null && !(entry instanceof Reshape)) {
            follow(entry, next);
            next.pass(entry, null);
            return;
        }
        Passage passage = unfinished;
        if (passage == null) {
            passage = new Passage(
                    gates.lot().reserve(Math.max(1, Entries.changes(entry).size())), loadingOrReplayed());
            passage.begunInSink = continues;
        }
        next.admit(entry, passage);
        unfinished = segment == null || segment.last() || parker.deliversAtOnce() ? null : passage;
        if (unfinished == null && passage.stored > 0) {
            spent.add(passage.number);
        }
    }

    /** What a step replays keeps its liberties if it is parked again further on. */
    private Set<String> loadingOrReplayed() {
        if (gates.replayedLoads.isEmpty()) {
            return loading;
        }
        Set<String> tables = new HashSet<>(loading);
        tables.addAll(gates.replayedLoads);
        return tables;
    }

    private void follow(Entry mark, Round next) {
        Set<String> tables = new HashSet<>(loading);
        if (mark instanceof LoadBegin begin) {
            next.supersede(begin.tables().stream()
                    .filter(table -> begin.scopeOf(table).isEmpty())
                    .toList());
            begin.tables().forEach(table -> tables.add(table.name().toString()));
        } else if (mark instanceof LoadEnd end) {
            end.tables().forEach(table -> tables.remove(table.toString()));
        }
        loading = tables;
    }

    private void voidUnfinished() {
        if (unfinished != null) {
            gates.lot().find(unfinished.number).ifPresent(gates.lot()::release);
            gates.lot().dropSegments(unfinished.number);
            unfinished = null;
        }
    }

    private void deliver(Round next, Bookmark bookmark, @Nullable Instant caughtUpTo) {
        writeNotes();
        present(next);
        sink.commit(next.passing(), bookmark, caughtUpTo);
        present(null);
    }

    private void writeNotes() {
        Notes notes = unfinished == null
                ? new Notes(null, 0, List.copyOf(spent), loading)
                : new Notes(unfinished.number, unfinished.stored, List.copyOf(spent), loading);
        if (!notes.equals(written)) {
            notes.write(state, stage);
            written = notes;
        }
    }

    private synchronized void present(@Nullable Round next) {
        round = next;
    }

    private Round present() {
        return requireNonNull(round, "a sink may park only during a commit, and only if that is wanted or declared");
    }
}
