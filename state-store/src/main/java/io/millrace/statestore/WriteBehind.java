package io.millrace.statestore;

import io.millrace.problem.ProblemException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Makes large writes on another thread, in order, so that the leg's target can work meanwhile. */
final class WriteBehind {
    private static final int LARGE = 256;

    // The most that may wait, in keys.
    private static final int MOST_WAITING = 1 << 18;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> new Thread(task, "state"));
    private CompletableFuture<?> pending = CompletableFuture.completedFuture(null);
    private int waiting;

    void add(int keys, Runnable write) {
        waiting += keys;
        if (!pending.isDone() && waiting < MOST_WAITING) {
            pending = pending.thenRunAsync(write, thread);
            return;
        }
        await();
        waiting = keys;
        if (keys < LARGE) {
            write.run();
        } else {
            pending = CompletableFuture.runAsync(write, thread);
        }
    }

    /** Returns once every write is made, and throws for ever after one has failed. */
    void await() {
        try {
            pending.join();
        } catch (CompletionException e) {
            throw ProblemException.from(e);
        }
    }

    /** Waits, whatever becomes of the writes. */
    void end() {
        pending.exceptionally(failure -> null).join();
        thread.shutdown();
    }
}
