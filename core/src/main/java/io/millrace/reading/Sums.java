package io.millrace.reading;

import java.util.Arrays;
import java.util.BitSet;

/** For each chunk of a table, how many rows it has and the sum of their hashes. */
public final class Sums {
    public static final int CHUNKS = 1 << 16;

    private final long[] rows = new long[CHUNKS];
    private final long[] hashes = new long[CHUNKS];

    public void add(int chunk, long count, long hash) {
        rows[chunk] += count;
        hashes[chunk] += hash;
    }

    public long rows(int chunk) {
        return rows[chunk];
    }

    public long rows() {
        return Arrays.stream(rows).sum();
    }

    /** The chunks in which the two differ. */
    public BitSet unlike(Sums other) {
        BitSet chunks = new BitSet(CHUNKS);
        for (int chunk = 0; chunk < CHUNKS; chunk++) {
            chunks.set(chunk, rows[chunk] != other.rows[chunk] || hashes[chunk] != other.hashes[chunk]);
        }
        return chunks;
    }
}
