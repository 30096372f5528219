package io.millrace.files.transport;

import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Ends a wait that has no timeout of its own, by closing the socket under it. One thread at a time waits. */
final class Patience {
    private static final int CHECKS = 10;

    private final Socket socket;
    private final long limit;
    private final Executor later;
    private volatile long since;
    private volatile boolean waiting;

    /** Watches until the socket is closed. */
    Patience(Socket socket, int millis) {
        this.socket = socket;
        this.limit = TimeUnit.MILLISECONDS.toNanos(millis);
        this.later = CompletableFuture.delayedExecutor(limit / CHECKS, TimeUnit.NANOSECONDS, Runnable::run);
        later.execute(this::check);
    }

    /** Begins a wait, or begins it anew because there was progress. */
    void begin() {
        since = System.nanoTime();
        waiting = true;
    }

    void end() {
        waiting = false;
    }

    private void check() {
        if (waiting && System.nanoTime() - since > limit) {
            try {
                socket.close();
            } catch (IOException e) {
                LoggerFactory.getLogger(Patience.class).debug("closing a silent connection", e);
            }
        } else if (!socket.isClosed()) {
            later.execute(this::check);
        }
    }
}
