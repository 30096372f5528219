package io.millrace.cli;

import io.millrace.problem.Problem;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns SIGTERM and Ctrl-C into a request that the command can honour, with its own exit status. */
final class StopSignal {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(30);
    private static final CountDownLatch ASKED = new CountDownLatch(1);
    private static final BlockingQueue<Integer> STATUS = new ArrayBlockingQueue<>(1);

    private StopSignal() {}

    /** From now on a signal waits for {@link #exit}. */
    static void listen() {
        Runtime.getRuntime().addShutdownHook(new Thread(StopSignal::finish, "stop"));
    }

    /** Sleeps, and tells whether a signal has come. */
    static boolean await(Duration time) throws InterruptedException {
        return ASKED.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Throws if a signal has come. */
    static void requireNone(String undone, String fix) {
        if (ASKED.getCount() == 0) {
            throw Problem.passing("interrupted", undone, fix).exception();
        }
    }

    static void exit(int status) {
        STATUS.add(status);
        System.exit(status);
    }

    private static void finish() {
        if (!STATUS.isEmpty()) {
            return;
        }
        ASKED.countDown();
        try {
            Integer status = STATUS.poll(LONGEST_STOP.toMillis(), TimeUnit.MILLISECONDS);
            // The JVM would otherwise report the signal, which service managers take for a failure.
            Runtime.getRuntime().halt(status == null ? Main.PROBLEM : status);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
