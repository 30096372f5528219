package io.millrace.salesforce.target;

import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Row;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one batch whose changes would come again after a crash. An orphan's changes get no receipts, since a
 * receipt outlives a failed commit, and what became of an orphan does not. Such a key must not pass to another row
 * within the batch, or the repeat would meet that row's record.
 */
final class Repeats {
    private final Mappings mappings;
    private final Orphans orphans;
    private final Set<Name> orphaned = new HashSet<>();
    private final Set<Name> repeated = new HashSet<>();
    private final Set<Name> vacated = new HashSet<>();

    Repeats(Mappings mappings, Orphans orphans) {
        this.mappings = mappings;
        this.orphans = orphans;
    }

    void begin(List<Entry> batch) {
        orphaned.clear();
        repeated.clear();
        vacated.clear();
        if (orphans.any()) {
            for (Entry entry : batch) {
                if (entry instanceof Transaction segment) {
                    segment.changes().forEach(this::noteIfOrphaned);
                }
            }
        }
    }

    /** Notes a write that was sent. Returns whether its changes get receipts. */
    boolean settle(Write write) {
        Name name = Name.of(write.mapping, write.key);
        boolean settled = write.refusal == null && !orphaned.contains(name);
        if (!settled) {
            repeated.add(name);
        }
        return settled;
    }

    /** Notes a change of key, once its write is settled. It comes again if either of its keys does. */
    void moved(Name from, Name to) {
        if (repeated.contains(from) || repeated.contains(to)) {
            repeated.add(from);
            repeated.add(to);
            vacated.add(from);
        }
    }

    /** Why a row cannot have this key now, if it cannot. */
    @Nullable
    Problem obstacle(Name name, boolean movesThere) {
        return (movesThere ? repeated : vacated).contains(name)
                ? Problem.lasting(
                        "key-reused",
                        "table " + name.table() + ": a row takes the key " + name.key()
                                + " just after a row that waits for its parent had it"
                                + "\nA crash now could give one row's record to the other.",
                        "Set 'on-error: park', start again, and replay what is parked with 'millrace parked --replay'.")
                : null;
    }

    private void noteIfOrphaned(Change change) {
        Mapping mapping = mappings.of(change.table()).orElse(null);
        if (mapping == null) {
            return;
        }
        List<Name> names = new ArrayList<>(2);
        boolean waits = false;
        for (Row row : Arrays.asList(change.before(), change.after())) {
            String key = row == null ? "" : mapping.keyOf(row);
            if (!key.isEmpty()) {
                Name name = Name.of(mapping, key);
                names.add(name);
                waits |= orphaned.contains(name) || orphans.holds(mapping, key);
            }
        }
        if (waits) {
            orphaned.addAll(names);
        }
    }
}
