package io.millrace.step;

import static java.util.Objects.requireNonNull;

import io.millrace.leg.Bookmark;
import io.millrace.leg.LegContext;
import io.millrace.leg.Sink;
import io.millrace.model.Entry;
import io.millrace.model.Table;
import io.millrace.parking.Parker;
import io.millrace.problem.Problem;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one step on what a leg commits, and hands the result on. What it must remember travels in the bookmark's notes,
 * so a step with no state of its own lets any process take the leg over.
 */
final class StepSink implements Sink, Parker {
    private static final String BEGUN = "begun";

    private final PlacedStep placed;
    private final Steps concealing;
    private final Supplier<List<Table>> expected;
    private final Sink next;
    private final Map<String, String> notes = new HashMap<>();
    private @Nullable LegContext context;
    private LegContext.@Nullable Committer onward;
    private @Nullable Passage passage;
    private @Nullable Withheld withheld;
    private @Nullable Bookmark committed;
    private List<Entry> passedOn = List.of();

    /** @param concealing the steps from this one to the last that drops or masks values */
    StepSink(PlacedStep placed, Steps concealing, Supplier<List<Table>> expected, Sink next) {
        this.placed = placed;
        this.concealing = concealing;
        this.expected = expected;
        this.next = next;
    }

    @Override
    public void attach(LegContext lent) {
        context = lent;
        onward = lent.handOn(next);
    }

    @Override
    public Optional<Bookmark> open() {
        return next.open().map(stored -> {
            notes.putAll(stored.notes().getOrDefault(placed.id(), Map.of()));
            return stored.noting(placed.id(), Map.of());
        });
    }

    @Override
    public void own() {
        next.own();
    }

    @Override
    public void requireFirstRun() {
        next.requireFirstRun();
    }

    @Override
    public void verify() {
        next.verify();
    }

    @Override
    public void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
        pass(passage().take(entries, caughtUpTo), bookmark);
        while (passage().owes()) {
            pass(passage().take(List.of(), caughtUpTo), bookmark);
        }
    }

    @Override
    public List<Entry> shown(List<Entry> committed) {
        return next.shown(passedOn);
    }

    @Override
    public void reset(Bookmark bookmark) {
        notes.clear();
        next.reset(bookmark);
    }

    @Override
    public void idle() {
        next.idle();
    }

    @Override
    public void finish() {
        if (committed != null) {
            List<Entry> released = passage().finish();
            if (!released.isEmpty()) {
                pass(new Passage.Result(released, null), committed);
            }
        }
        next.finish();
    }

    @Override
    public long waiting() {
        return (passage == null ? 0 : passage.waiting()) + next.waiting();
    }

    @Override
    public Map<String, Problem> detached() {
        return next.detached();
    }

    @Override
    public int maxChanges() {
        return next.maxChanges();
    }

    @Override
    public void close() {
        if (passage != null) {
            passage.close();
        }
        next.close();
    }

    @Override
    public boolean parksUnasked() {
        return placed.definition().parks() == StepDefinition.Parks.UNASKED;
    }

    /** A step that never parks has nothing to read back, and the leg must keep no copy of what it is given. */
    @Override
    public boolean readsBack() {
        return !mayPark();
    }

    private void pass(Passage.Result result, Bookmark bookmark) {
        Withheld line = requireNonNull(withheld);
        boolean keepsBack = endsParking() && requireNonNull(context).parking().possible();
        committed = bookmark;
        List<Entry> entries = result.entries();
        do {
            passedOn = line.exchange(entries, keepsBack);
            requireNonNull(onward)
                    .commit(passedOn, bookmark.noting(placed.id(), notes), line.owes() ? null : result.caughtUpTo());
            entries = List.of();
        } while (line.owes());
    }

    /** Whether this is the last of a run of steps that may park, before something that does not stage a transaction. */
    private boolean endsParking() {
        return mayPark()
                && !(next instanceof StepSink step
                        ? step.mayPark()
                        : next instanceof Parker sink && sink.readsBack() && !sink.deliversAtOnce());
    }

    private boolean mayPark() {
        return placed.definition().parks() != StepDefinition.Parks.NEVER
                && (placed.role().target() != null || concealing.isEmpty());
    }

    private Passage passage() {
        if (passage == null) {
            LegContext lent = requireNonNull(context);
            StepState state = new StepState(space -> lent.state().space(placed.id() + "/" + space));
            StepContext own = new StepContext(state, notes.put(BEGUN, "") == null, expected);
            if (own.afresh()) {
                state.revoke();
            }
            withheld = new Withheld(lent.state().space(placed.id() + "/withheld"), notes);
            passage = new Passage(
                    placed,
                    concealing,
                    placed.located(() -> placed.definition().open(own)),
                    state,
                    new Coverage(placed, concealing, expected, notes),
                    mayPark() ? lent.parking() : null,
                    notes);
        }
        return passage;
    }
}
