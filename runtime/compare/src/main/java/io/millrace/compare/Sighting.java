package io.millrace.compare;

import io.millrace.model.Row;
import org.jspecify.annotations.Nullable;

/** What one side had under one identity when it was read. */
final class Sighting {
    final Row label;

    /** The first row's; see {@link Measure#values}. */
    final long[] values;

    long rows;
    private long hashes;

    Sighting(Measure measure, Row row) {
        this.label = measure.label(row);
        this.values = measure.values(row);
    }

    /** Null stands for no row. */
    static boolean same(@Nullable Sighting one, @Nullable Sighting other) {
        return (one == null || other == null) ? one == other : (one.rows == other.rows && one.hashes == other.hashes);
    }

    static long rows(@Nullable Sighting sighting) {
        return sighting == null ? 0 : sighting.rows;
    }

    void add(long hash) {
        rows++;
        hashes += hash;
    }
}
