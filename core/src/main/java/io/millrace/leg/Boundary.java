package io.millrace.leg;

import io.millrace.model.Batch;
import java.time.Duration;

/** Tells whether one connection's batches have ended between two source transactions. */
final class Boundary {
    /** The rest of a transaction may never come, as when capture is down. Sinks show nothing of its start. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private boolean inside;
    private long lastEntry;

    void passed(Batch batch) {
        if (!batch.entries().isEmpty()) {
            inside = batch.endsInsideTransaction();
            lastEntry = System.nanoTime();
        }
    }

    boolean reached() {
        return !inside || System.nanoTime() - lastEntry > PATIENCE.toNanos();
    }
}
