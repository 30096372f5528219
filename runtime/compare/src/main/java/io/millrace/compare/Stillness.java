package io.millrace.compare;

import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;

/** Sees that a target has everything and that its source is no longer written, as a cut-over needs. */
final class Stillness implements AutoCloseable {
    private static final int MOST_NAMED = 10;

    private final Flow flow;
    private final Work work;
    private final Set<TableName> written = new ConcurrentSkipListSet<>();
    private Runnable unwatch = () -> {};

    Stillness(Flow flow, Work work) {
        this.flow = flow;
        this.work = work;
    }

    /** Drains the stream, and watches it from there on. */
    void begin() throws InterruptedException {
        drain();
        unwatch = flow.watch(this::note);
    }

    /** Throws if a change has come since {@link #begin}. */
    void require() throws InterruptedException {
        drain();
        if (!written.isEmpty()) {
            throw Problem.passing(
                            "source-in-use",
                            "the source is still being written: "
                                    + written.stream()
                                            .limit(MOST_NAMED)
                                            .map(TableName::toString)
                                            .collect(Collectors.joining(", ")),
                            "Stop what writes to it, and cut over again.")
                    .exception();
        }
    }

    @Override
    public void close() {
        unwatch.run();
    }

    private void drain() throws InterruptedException {
        work.doing("waiting for the target to catch up");
        if (!flow.catchUp(Instant.now())) {
            throw undrained(flow.halt().orElse("it has stopped"), "See 'millrace status'.");
        }
        if (flow.parked() > 0) {
            throw undrained("transactions are parked", "Replay or discard them with 'millrace parked'.");
        }
        if (flow.waiting() > 0) {
            throw undrained(
                    "its steps hold rows back", "Stop the pipeline, which ends a window, and see 'millrace status'.");
        }
    }

    private void note(Batch batch) {
        for (Entry entry : batch.entries()) {
            if (entry instanceof Transaction transaction) {
                transaction.changes().stream()
                        .filter(change -> !(change instanceof Change.Load))
                        .forEach(change -> written.add(change.table().name()));
            }
        }
    }

    private static ProblemException undrained(String why, String fix) {
        return Problem.lasting("not-drained", "the target does not have every change, as " + why, fix)
                .exception();
    }
}
