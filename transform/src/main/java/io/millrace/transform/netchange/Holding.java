package io.millrace.transform.netchange;

import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Row;
import io.millrace.model.StreamStart;
import io.millrace.model.Table;
import io.millrace.model.TablePattern;
import io.millrace.model.Transaction;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.transform.memory.Counter;
import io.millrace.transform.memory.Keys;
import io.millrace.transform.memory.Lookahead;
import io.millrace.transform.memory.Releases;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Net change at work. What cannot be summed goes on at once, behind whatever held change it must follow. */
final class Holding implements Step {
    private final NetChangeType.Netting settings;
    private final NetChangeType.Window window;
    private final boolean insertsAreNew;
    private final HeldChanges held;
    // When the window began. It is cleared with the changes.
    private final Counter since;
    // In an overlap nothing is held: an insert may meet a row, which the target forgives only until it has caught up.
    private final Counter overlap;
    private final Releases releases;
    private final Lookahead lookahead = new Lookahead();
    private boolean overlaps;

    Holding(NetChangeType.Netting settings, NetChangeType.Window window, boolean insertsAreNew, StepContext context) {
        this.window = window;
        this.settings = settings;
        this.insertsAreNew = insertsAreNew;
        this.held = new HeldChanges(context.state());
        this.since = new Counter(context.state(), "since");
        this.releases = new Releases(context.state(), "net");
        // The other counters are cleared with the changes.
        this.overlap = new Counter(counters -> context.state().space("overlap"), "lasts");
        if (context.afresh()) {
            held.takeAll();
            overlap.set(0);
        }
        this.overlaps = overlap.get() != 0;
    }

    @Override
    public Rule rule(Table input) {
        boolean named = settings.tables().isEmpty() || TablePattern.anyMatches(settings.tables(), input.name());
        return new Intake(input, named && input.hasKey() ? held.new OfShape(input) : null);
    }

    @Override
    public boolean looksAhead() {
        return true;
    }

    @Override
    public void fetch() {
        lookahead.fetch();
    }

    @Override
    public void mark(Entry mark, Consumer<Entry> output) {
        finish(output);
        output.accept(mark);
        if (StreamStart.opensOverlap(mark)) {
            overlaps = true;
            overlap.set(1);
        }
    }

    /** A reader does not wait for the window: a run that ends releases it. */
    @Override
    public @Nullable Instant release(Instant now, @Nullable Instant caughtUpTo, Consumer<Entry> output) {
        if (overlaps && caughtUpTo != null) {
            overlaps = false;
            overlap.set(0);
        }
        Duration length = window.length();
        if (held.count() > 0 && since.get() == 0) {
            since.set(now.toEpochMilli());
        }
        boolean over = length != null && (length.isZero() || now.toEpochMilli() - since.get() >= length.toMillis());
        if (over || held.count() == 0) {
            finish(output);
        } else {
            releases.keep(true);
        }
        return caughtUpTo;
    }

    @Override
    public void finish(Consumer<Entry> output) {
        releases.release(held.takeAll(), output);
        releases.keep(false);
    }

    @Override
    public long waiting() {
        return held.count();
    }

    private final class Intake implements Rule {
        private final Table shape;
        private final HeldChanges.@Nullable OfShape own;

        Intake(Table shape, HeldChanges.@Nullable OfShape own) {
            this.shape = shape;
            this.own = own;
        }

        @Override
        public Table shape() {
            return shape;
        }

        @Override
        public void expect(Transaction segment, int index) {
            if (own != null && held.count() > 0) {
                lookahead.expect(own.changes, segment.changes().get(index));
            }
        }

        @Override
        public void apply(Transaction segment, int index, Output output) {
            Change change = segment.changes().get(index);
            releases.saw(segment);
            boolean truncates = change instanceof Change.Truncate;
            if (truncates || (own != null && own.displacesAnother())) {
                held.takeAll().forEach(output::add);
            }
            if (own == null || truncates || overlaps) {
                output.add(change);
                return;
            }
            hold(change, own, output);
            if (held.weight() > settings.maxHeld().bytes()) {
                held.takeAll().forEach(output::add);
            }
        }

        private void hold(Change change, HeldChanges.OfShape changes, Output output) {
            byte[] key = Keys.old(change);
            Row before = change.before();
            Row after = change.after();
            if (before != null && after != null && !Arrays.equals(key, Keys.of(shape, after.over(before)))) {
                // Held changes of other rows may refer to either key.
                held.takeAll().forEach(output::add);
                output.add(change);
                return;
            }
            HeldChanges.Held first = changes.get(key);
            boolean loaded = change instanceof Change.Load;
            if (first != null && (loaded || !Sum.exists(first.change(), change))) {
                output.add(first.change());
                changes.put(key, null);
                first = null;
            }
            if (loaded) {
                output.add(change);
                return;
            }
            Change sum = first == null ? change : Sum.of(first.change(), change, insertsAreNew);
            // A new row keeps its place before the rows that refer to it; anything else takes that of its last change.
            long place = first != null && sum instanceof Change.Insert ? first.place() : held.nextPlace();
            changes.put(key, sum == null ? null : new HeldChanges.Held(sum, place));
        }
    }
}
