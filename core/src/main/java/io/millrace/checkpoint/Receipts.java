package io.millrace.checkpoint;

import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The changes after the bookmark that the target already has. */
final class Receipts {
    private final Fingerprint fingerprint = new Fingerprint();
    /** From earlier connections, and not met again so far. */
    private final Set<Long> inherited;
    /** Of the batch in hand. */
    private final List<Transaction> current = new ArrayList<>();
    /** Of the first {@link #fingerprinted} of those, since a batch may be stored many times. */
    private final List<Long> fingerprints = new ArrayList<>();
    /** Rows for which a change goes out again: their later changes must follow it, receipt or not. */
    private final Set<List<Object>> repeated = new HashSet<>();

    /** How many changes after the bookmark the inherited receipts lie among. */
    private long reach;

    private long inHand;
    private int fingerprinted;

    Receipts(List<Long> stored, long reach) {
        this.reach = reach;
        inherited = new HashSet<>(stored);
    }

    /** The entries without the changes that have a receipt. */
    List<Entry> outstanding(List<Entry> entries) {
        inHand = 0;
        for (Entry entry : entries) {
            if (entry instanceof Transaction segment) {
                inHand += segment.changes().size();
            }
        }
        if (inherited.isEmpty()) {
            repeated.clear();
            return entries;
        }
        List<Entry> rest = new ArrayList<>();
        int before = inherited.size();
        for (Entry entry : entries) {
            if (entry instanceof Transaction segment && !segment.changes().isEmpty()) {
                addOutstanding(segment, rest);
            } else {
                rest.add(entry);
            }
        }
        // A batch that is cut shorter than before may end ahead of the first receipt.
        if (inHand > 0 && inHand >= reach && inherited.size() == before) {
            inherited.clear();
        }
        return rest;
    }

    void add(Transaction delivered) {
        current.add(delivered);
    }

    boolean anyForBatch() {
        return !current.isEmpty();
    }

    /** The bookmark is about to pass the batch in hand. */
    void endBatch() {
        current.clear();
        fingerprints.clear();
        fingerprinted = 0;
        reach = Math.max(0, reach - inHand);
        inHand = 0;
    }

    long reach() {
        return Math.max(reach, inHand);
    }

    List<Long> all() {
        for (; fingerprinted < current.size(); fingerprinted++) {
            Transaction segment = current.get(fingerprinted);
            for (int index = 0; index < segment.changes().size(); index++) {
                fingerprints.add(of(segment, index));
            }
        }
        List<Long> all = new ArrayList<>(inherited);
        all.addAll(fingerprints);
        return all;
    }

    private void addOutstanding(Transaction segment, List<Entry> rest) {
        int size = segment.changes().size();
        int from = 0;
        for (int index = 0; index < size; index++) {
            List<List<Object>> rows = rowsOf(segment.changes().get(index));
            if (inherited.remove(of(segment, index)) && Collections.disjoint(repeated, rows)) {
                if (from < index) {
                    rest.add(segment.slice(from, index));
                }
                current.add(segment.slice(index, index + 1));
                from = index + 1;
            } else {
                repeated.addAll(rows);
            }
        }
        if (from < size) {
            rest.add(segment.slice(from, size));
        }
    }

    private long of(Transaction segment, int index) {
        return fingerprint.add(segment, index).takeLong();
    }

    private static List<List<Object>> rowsOf(Change change) {
        Table table = change.table();
        return Stream.of(change.before(), change.after())
                .filter(Objects::nonNull)
                .map(row -> List.<Object>of(table.name(), table.keyOf(row)))
                .toList();
    }
}
