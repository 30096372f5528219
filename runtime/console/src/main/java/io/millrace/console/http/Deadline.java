package io.millrace.console.http;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Ends a wait for one client. Interrupting a thread that reads or writes a channel closes that channel. */
final class Deadline {
    private final Duration patience;
    private @Nullable Thread waiter;
    private long since;
    private boolean interrupted;

    Deadline(Duration patience) {
        this.patience = patience;
    }

    synchronized void start() {
        waiter = Thread.currentThread();
        since = System.nanoTime();
    }

    /** Called by the thread that called {@link #start}, which may go on to work that no interrupt should reach. */
    synchronized void stop() {
        waiter = null;
        if (interrupted) {
            interrupted = false;
            Thread.interrupted();
        }
    }

    synchronized void enforce() {
        if (waiter != null && System.nanoTime() - since > patience.toNanos()) {
            interrupted = true;
            waiter.interrupt();
        }
    }
}
