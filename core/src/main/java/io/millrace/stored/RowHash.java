package io.millrace.stored;

import io.millrace.model.Row;
import io.millrace.model.Table;

/** The 64 bits by which a row is remembered in order to see whether it has changed. They are stored. */
public final class RowHash {
    private RowHash() {}

    /** A sum over the named values of the first fields, so that the order of columns does not count. */
    public static long of(Table table, Row row, int fields) {
        byte[] bytes = row.bytes();
        long sum = 0;
        for (int field = 0; field < fields; field++) {
            if (!row.isNull(field) && !row.isAbsent(field)) {
                sum += ofValue(table.columns().get(field).name().hashCode(), bytes, row.start(field), row.end(field));
            }
        }
        return sum;
    }

    /** One value, under a number that stands for its column. */
    public static long ofValue(int column, byte[] bytes, int start, int end) {
        long hash = mix(column + 1L);
        for (int at = start; at < end; at++) {
            hash = (Long.rotateLeft(hash, 29) ^ (bytes[at] & 0xff)) * 0x9e3779b97f4a7c15L;
        }
        return mix(hash);
    }

    /** The finalizer of SplitMix64. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
