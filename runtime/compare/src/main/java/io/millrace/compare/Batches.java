package io.millrace.compare;

import io.millrace.leg.Source;
import io.millrace.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers rows, and hands them on whenever there are enough for a batch. */
final class Batches implements Consumer<Row> {
    private final Consumer<List<Row>> each;
    private List<Row> rows = new ArrayList<>();
    private long weight;

    Batches(Consumer<List<Row>> each) {
        this.each = each;
    }

    @Override
    public void accept(Row row) {
        rows.add(row);
        weight += row.weight();
        if (rows.size() == Source.BATCH_CHANGES || weight > Source.BATCH_WEIGHT) {
            flush();
        }
    }

    void flush() {
        List<Row> full = rows;
        rows = new ArrayList<>();
        weight = 0;
        if (!full.isEmpty()) {
            each.accept(full);
        }
    }
}
