package io.millrace.jdbc.reading;

import io.millrace.leg.Source;
import io.millrace.model.Row;

/** Says how many rows to ask for at once, going by the weight of the last ones, so that large rows do not fill the heap. */
final class Portions {
    private static final int GROWTH = 4;
    private static final long WEIGHT = 8L * Source.BATCH_WEIGHT;

    private final int most;
    private int size = 1;
    private long rows;
    private long weight;

    Portions(int most) {
        this.most = most;
    }

    int size() {
        return size;
    }

    /** Returns whether the row is the last of its portion. */
    boolean add(Row row) {
        rows++;
        weight += row.weight();
        return rows >= size;
    }

    /** Sizes the next portion. */
    int next() {
        long fitting = weight == 0 ? most : WEIGHT * rows / weight;
        size = (int) Math.max(1, Math.min(fitting, Math.min(most, size * GROWTH)));
        rows = 0;
        weight = 0;
        return size;
    }
}
