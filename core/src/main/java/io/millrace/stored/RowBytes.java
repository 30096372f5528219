package io.millrace.stored;

import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Rows as bytes: for each field a count in groups of seven bits (0 NULL, 1 absent, else the length plus 2), and its value. */
public final class RowBytes {
    private static final int NULL = 0;
    private static final int ABSENT = 1;
    private static final int VALUE = 2;
    private static final int LONGEST_COUNT = 5;

    private RowBytes() {}

    /** The most bytes that {@link #write} can need. */
    public static int bound(Row row) {
        return row.bytes().length + LONGEST_COUNT * row.size();
    }

    /** No row's bytes begin with those of another that has as many fields. */
    public static byte[] of(Row row) {
        ByteBuffer bytes = ByteBuffer.allocate(bound(row));
        write(row, bytes);
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    public static void write(Row row, ByteBuffer out) {
        for (int field = 0; field < row.size(); field++) {
            int start = row.start(field);
            int length = row.end(field) - start;
            int count = row.isNull(field) ? NULL : row.isAbsent(field) ? ABSENT : length + VALUE;
            for (; count > 0x7f; count >>>= 7) {
                out.put((byte) (count | 0x80));
            }
            out.put((byte) count).put(row.bytes(), start, length);
        }
    }

    public static Row read(byte[] bytes, int start, int end, RowBuilder row) {
        int at = start;
        while (at < end) {
            int count = 0;
            int shift = 0;
            do {
                if (at == end) {
                    throw StoredFormat.damaged("stored row").exception();
                }
                count |= (bytes[at] & 0x7f) << shift;
                shift += 7;
            } while (bytes[at++] < 0);
            if (count == NULL) {
                row.addNull();
            } else if (count == ABSENT) {
                row.addAbsent();
            } else if (count < 0 || count - VALUE > end - at) {
                throw StoredFormat.damaged("stored row").exception();
            } else {
                row.add(bytes, at, at + count - VALUE);
                at += count - VALUE;
            }
        }
        return row.build();
    }
}
