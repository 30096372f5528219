package io.millrace.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unit that a leg moves and commits. With no entries it is a heartbeat.
 *
 * @param position where to resume so as to get exactly what follows these entries
 * @param caughtUpTo if known, a time on Millrace's clock such that everything the pipeline's source had committed by
 *     then, and every load begun, is in this batch or an earlier one. An empty batch has none while a
 *     transaction is unfinished.
 */
public record Batch(
        List<Entry> entries, Position position, @Nullable Instant caughtUpTo) {
    private static final int ENTRY_WEIGHT = 240;

    public static Batch heartbeat(Position position, @Nullable Instant caughtUpTo) {
        return new Batch(List.of(), position, caughtUpTo);
    }

    /** One batch that does the work of several that follow each other. */
    public static Batch join(List<Batch> batches) {
        if (batches.size() == 1) {
            return batches.get(0);
        }
        List<Entry> entries = new ArrayList<>();
        Instant caughtUpTo = null;
        for (Batch batch : batches) {
            entries.addAll(batch.entries);
            // A queue gives a stream's start alone. The time of the stream before would end an overlap too early.
            if (batch.caughtUpTo != null
                    || (!batch.entries.isEmpty() && StreamStart.opensOverlap(batch.entries.get(0)))) {
                caughtUpTo = batch.caughtUpTo;
            }
        }
        return new Batch(entries, batches.get(batches.size() - 1).position, caughtUpTo);
    }

    public Batch with(List<Entry> otherEntries) {
        return new Batch(otherEntries, position, caughtUpTo);
    }

    public boolean endsInsideTransaction() {
        return !entries.isEmpty()
                && entries.get(entries.size() - 1) instanceof Transaction transaction
                && !transaction.last();
    }

    public int changeCount() {
        int count = 0;
        for (Entry entry : entries) {
            if (entry instanceof Transaction transaction) {
                count += transaction.changes().size();
            }
        }
        return count;
    }

    /** About how many bytes of heap the batch holds. */
    public long weight() {
        long weight = ENTRY_WEIGHT + (long) position.text().length();
        for (Entry entry : entries) {
            weight += ENTRY_WEIGHT;
            if (entry instanceof Transaction transaction) {
                for (Change change : transaction.changes()) {
                    weight += change.weight();
                }
            }
        }
        return weight;
    }
}
