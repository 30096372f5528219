package io.millrace.step;

import static java.util.Objects.requireNonNull;

import io.millrace.leg.Bookmark;
import io.millrace.leg.Source;
import io.millrace.model.Entry;
import io.millrace.model.Transaction;
import io.millrace.state.State;
import io.millrace.stored.EntryBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Keeps what steps have made of a transaction until its end, since it may yet be parked and would then come again. What
 * follows it waits in line. The entries are in the leg's state, and their numbers in the bookmark.
 */
final class Withheld {

    private final State.Space stored;
    private final Map<String, String> notes;
    // Entries from first up to ready may go on. Those from there up to end are of an unfinished transaction.
    private long first;
    private long ready;
    private long end;

    Withheld(State.Space stored, Map<String, String> notes) {
        this.stored = stored;
        this.notes = notes;
        String note = notes.get(Bookmark.WITHHELD);
        if (note != null) {
            String[] numbers = note.split(" ", -1);
            first = Long.parseLong(numbers[0]);
            ready = Long.parseLong(numbers[1]);
            end = Long.parseLong(numbers[2]);
        } else if (!stored.scan(new byte[0], null, 1).isEmpty()) {
            stored.clear();
        }
    }

    /**
     * Returns what is to be committed now.
     *
     * @param mayBeParked whether an unfinished transaction is to be kept back
     */
    List<Entry> exchange(List<Entry> entries, boolean mayBeParked) {
        int whole = mayBeParked ? startOfUnfinished(entries) : entries.size();
        if (first == end && whole == entries.size()) {
            return entries;
        }
        List<Entry> due = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            Entry entry = entries.get(index);
            while (end > ready && !Passage.continues(entry)) {
                stored.remove(key(--end));
            }
            if (first == end && index < whole) {
                due.add(entry);
            } else {
                stored.put(key(end++), EntryBytes.write(entry));
                ready = isUnfinished(entry) ? ready : end;
            }
        }
        takeBatch(due);
        notes.compute(Bookmark.WITHHELD, (key, old) -> first == end ? null : first + " " + ready + " " + end);
        return due;
    }

    /** Whether more is ready than the last {@link #exchange} gave. */
    boolean owes() {
        return first < ready;
    }

    private void takeBatch(List<Entry> due) {
        long changes = 0;
        long bytes = 0;
        while (owes() && bytes < Source.BATCH_WEIGHT) {
            byte[] next = requireNonNull(stored.get(key(first)));
            Entry entry = EntryBytes.read(next);
            changes += entry instanceof Transaction segment ? segment.changes().size() : 0;
            if (changes > Source.BATCH_CHANGES && bytes > 0) {
                return;
            }
            bytes += next.length;
            due.add(entry);
            stored.remove(key(first++));
        }
    }

    private static int startOfUnfinished(List<Entry> entries) {
        int start = entries.size();
        while (start > 0 && isUnfinished(entries.get(start - 1))) {
            start--;
        }
        return start;
    }

    private static boolean isUnfinished(Entry entry) {
        return entry instanceof Transaction segment && !segment.last();
    }

    private static byte[] key(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }
}
