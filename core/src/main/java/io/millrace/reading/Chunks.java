package io.millrace.reading;

import io.millrace.model.Row;
import java.util.BitSet;
import java.util.function.Consumer;

/** A table's rows, dealt into chunks by a hash of their keys. No order or collation plays a part. */
public interface Chunks {
    /** How rows are dealt and hashed. Sums can be compared only where this is the same. */
    String method();

    Sums sums();

    /** Shows the rows of these chunks. */
    void scan(BitSet chunks, Consumer<Row> each);
}
