package io.millrace.step;

import static java.util.Objects.requireNonNull;

import io.millrace.fold.Fold;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Entry;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.parking.Parked;
import io.millrace.parking.Parking;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes entries through a step, commit after commit, and numbers the changes that come out anew. */
final class Passage implements Step.Output {
    /** While a transaction is unfinished, how many changes of it have come out. */
    private static final String ORDINAL = "ordinal";

    private final PlacedStep placed;
    private final Steps concealing;
    private final Step step;
    private final StepState state;
    private final Rules rules;
    private final @Nullable Parking parking;
    private final Map<String, String> notes;
    private final Map<Table, Boolean> keyShown = new HashMap<>();
    private List<Entry> entries = new ArrayList<>();
    private List<Change> changes = new ArrayList<>();
    // Where, among this commit's entries, the segments of the present transaction begin.
    private int transactionStart;
    private @Nullable Problem toPark;

    /** What comes out for one commit. */
    record Result(List<Entry> entries, @Nullable Instant caughtUpTo) {}

    Passage(
            PlacedStep placed,
            Steps concealing,
            Step step,
            StepState state,
            Coverage coverage,
            @Nullable Parking parking,
            Map<String, String> notes) {
        this.placed = placed;
        this.concealing = concealing;
        this.step = step;
        this.state = state;
        this.rules = new Rules(placed, step, coverage);
        this.parking = parking;
        this.notes = notes;
    }

    Result take(List<Entry> input, @Nullable Instant caughtUpTo) {
        entries = new ArrayList<>(input.size());
        transactionStart = 0;
        if (step.looksAhead()) {
            lookAhead(input);
        }
        for (int index = 0; index < input.size(); index++) {
            Entry entry = input.get(index);
            if (!continues(entry)) {
                state.revoke();
            }
            if (index == 0 || !continues(entry)) {
                state.provisional(!ends(input, index));
            }
            if (entry instanceof Transaction segment) {
                take(segment);
                if (segment.last()) {
                    state.confirm();
                }
            } else if (parking == null || !parking.holdsBack(entry)) {
                notes.remove(ORDINAL);
                Entry mark = rules.reshaped(entry);
                run(() -> step.mark(mark, made -> entries.add(Rules.confined(mark, made))));
            }
        }
        state.provisional(false);
        // An empty commit that is caught up says that the rest of the transaction is not coming: it has been parked.
        Result result = notes.containsKey(ORDINAL)
                ? new Result(entries, input.isEmpty() ? caughtUpTo : null)
                : placed.located(() -> new Result(entries, step.release(Instant.now(), caughtUpTo, entries::add)));
        state.flush();
        return owes() ? new Result(entries, null) : result;
    }

    /** See {@link Step#owes}. */
    boolean owes() {
        return !notes.containsKey(ORDINAL) && step.owes();
    }

    /** See {@link Step#finish}. */
    List<Entry> finish() {
        List<Entry> released = new ArrayList<>();
        if (!notes.containsKey(ORDINAL)) {
            run(() -> step.finish(released::add));
            state.flush();
        }
        return released;
    }

    long waiting() {
        return step.waiting();
    }

    @Override
    public void add(Change change) {
        changes.add(change);
    }

    @Override
    public void park(Problem cause) {
        toPark = cause;
    }

    void close() {
        step.close();
    }

    static boolean continues(Entry entry) {
        return entry instanceof Transaction segment && segment.continues();
    }

    /** Whether the entry at the index is a mark, or of a transaction that ends among these entries. */
    private static boolean ends(List<Entry> input, int index) {
        int last = index;
        while (last + 1 < input.size() && continues(input.get(last + 1))) {
            last++;
        }
        return !(input.get(last) instanceof Transaction segment) || segment.last();
    }

    private void lookAhead(List<Entry> input) {
        for (Entry entry : input) {
            if (entry instanceof Transaction segment) {
                for (int index = 0; index < segment.changes().size(); index++) {
                    rules.of(segment.changes().get(index).table()).expect(segment, index);
                }
            }
        }
        run(step::fetch);
    }

    private void take(Transaction segment) {
        String noted = notes.remove(ORDINAL);
        long offset = 0;
        if (segment.continues()) {
            // With no note, the step was added in the middle of this transaction.
            offset = noted == null ? segment.offset() : Long.parseLong(noted);
        } else {
            transactionStart = entries.size();
        }
        if (!passes(segment)) {
            // What earlier commits passed on becomes void, as its last segment never comes.
            entries.subList(transactionStart, entries.size()).clear();
            return;
        }
        if (!changes.isEmpty() || (offset > 0 && segment.last())) {
            entries.add(new Transaction(
                    segment.id(),
                    segment.committed(),
                    segment.position(),
                    offset,
                    segment.last(),
                    changes,
                    segment.audience()));
        }
        if (!segment.last()) {
            notes.put(ORDINAL, Long.toString(offset + changes.size()));
        }
    }

    /** Puts the segment's changes through the step. False if its transaction is parked. */
    private boolean passes(Transaction segment) {
        Parking lot = parking;
        boolean singly = lot != null && lot.divisible(segment);
        if (lot != null && !singly && lot.holdsBack(segment)) {
            return false;
        }
        changes = new ArrayList<>(segment.changes().size());
        for (int index = 0; index < segment.changes().size(); index++) {
            if (lot != null && singly && lot.holdsBack(segment, index)) {
                continue;
            }
            int before = changes.size();
            Problem refusal = apply(segment, index);
            if (refusal != null && singly) {
                changes.subList(before, changes.size()).clear();
                requireNonNull(lot).parkChange(segment, index, refusal);
            } else if (refusal != null) {
                requireNonNull(lot).park(segment, refusal, segment.changes().get(index));
                return false;
            }
        }
        return true;
    }

    /** Returns why the change is to be parked, if it is. */
    private @Nullable Problem apply(Transaction segment, int index) {
        Change change = segment.changes().get(index);
        Step.Rule rule = rules.of(change.table());
        toPark = null;
        try {
            rule.apply(segment, index, this);
        } catch (ProblemException e) {
            if (!e.lasting() || parking == null || !parking.wanted()) {
                throw ofRow(e.problem(), change).exception();
            }
            toPark = e.problem();
        }
        return toPark == null ? null : ofRow(toPark, change);
    }

    private Problem ofRow(Problem problem, Change change) {
        String key = Parked.Why.keyOf(change);
        String row = key == null
                ? ""
                : keyShown.computeIfAbsent(change.table(), this::showsKey)
                        ? "\nThe row has " + key + "."
                        : "\nThe row's key is not shown, because a step conceals or alters it.";
        return placed.locator()
                .apply(new Problem(problem.code(), problem.cause() + row, problem.fix(), problem.lasting()));
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean showsKey(Table table) {
        try {
            List<Column> shown = concealing.shape(table).columns();
            return Arrays.stream(Fold.identity(table))
                    .mapToObj(table.columns()::get)
                    .allMatch(column -> shown.stream().anyMatch(kept -> kept == column));
        } catch (ProblemException e) {
            return false;
        }
    }

    private void run(Runnable work) {
        placed.located(() -> {
            work.run();
            return work;
        });
    }
}
