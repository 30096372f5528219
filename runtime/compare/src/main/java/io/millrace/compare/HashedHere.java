package io.millrace.compare;

import io.millrace.model.Row;
import io.millrace.reading.Chunks;
import io.millrace.reading.Rows;
import io.millrace.reading.Sums;
import java.util.BitSet;
import java.util.function.Consumer;

/** Reads every row and hashes it in this process, for two sides whose servers cannot hash alike. */
record HashedHere(Rows rows, Measure measure, Work work) implements Chunks {
    @Override
    public String method() {
        return "millrace";
    }

    @Override
    public Sums sums() {
        Sums sums = new Sums();
        rows.scan(work.counting(row -> sums.add(measure.chunk(row), 1, measure.hash(row))));
        return sums;
    }

    @Override
    public void scan(BitSet chunks, Consumer<Row> each) {
        rows.scan(work.counting(row -> {
            if (chunks.get(measure.chunk(row))) {
                each.accept(row);
            }
        }));
    }
}
