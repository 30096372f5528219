package io.millrace.console.http;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads that serve requests. One more than there are threads for is refused, which closes its connection. */
final class Workers implements Executor, AutoCloseable {
    static final int MOST = 128;

    private static final ThreadFactory DAEMONS = task -> {
        Thread thread = new Thread(task, "api");
        thread.setDaemon(true);
        return thread;
    };

    private final Duration patience;
    private final Map<Thread, Deadline> deadlines = new ConcurrentHashMap<>();
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, MOST, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), DAEMONS);
    private final ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor(DAEMONS);

    Workers(Duration patience) {
        this.patience = patience;
        long look = patience.toMillis() / 10;
        var unused = watch.scheduleWithFixedDelay(
                () -> deadlines.values().forEach(Deadline::enforce), look, look, TimeUnit.MILLISECONDS);
    }

    @Override
    public void execute(Runnable request) {
        threads.execute(() -> {
            Deadline deadline = new Deadline(patience);
            // The server reads the request's head, and shakes hands, on this thread before any handler sees it.
            deadline.start();
            deadlines.put(Thread.currentThread(), deadline);
            try {
                request.run();
            } finally {
                deadline.stop();
                deadlines.remove(Thread.currentThread());
            }
        });
    }

    /** That of the request which the calling thread serves. */
    Deadline deadline() {
        return requireNonNull(deadlines.get(Thread.currentThread()));
    }

    @Override
    public void close() {
        watch.shutdownNow();
        threads.shutdownNow();
    }
}
