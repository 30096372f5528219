package io.millrace.engine;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * A figure that has to be asked of a server. The asking has a thread of its own, so a server that hangs holds up no
 * report, and nobody asks while nobody reads. Any thread may call.
 */
final class Gauge<T> {
    /** While an answer is late, the one before stands in for it this long. */
    private static final Duration STAND_IN = Duration.ofSeconds(10);

    private final Supplier<Optional<T>> question;
    private final Duration freshFor;
    private final Duration patience;
    private Optional<T> answer = Optional.empty();
    private boolean asking;
    private long askedAt;

    /**
     * @param question may throw a problem, which counts as no answer
     * @param patience how long after the asking began a reader still waits for it
     */
    Gauge(Supplier<Optional<T>> question, Duration freshFor, Duration patience) {
        this.question = question;
        this.freshFor = freshFor;
        this.patience = patience;
        this.askedAt = System.nanoTime() - freshFor.toNanos();
    }

    synchronized Optional<T> read() {
        if (!asking && age() >= freshFor.toNanos()) {
            asking = true;
            askedAt = System.nanoTime();
            Thread asker = new Thread(this::ask, "gauge");
            asker.setDaemon(true);
            asker.start();
        }
        try {
            while (asking && age() < patience.toNanos()) {
                TimeUnit.NANOSECONDS.timedWait(this, patience.toNanos() - age());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return asking && age() > STAND_IN.toNanos() ? Optional.empty() : answer;
    }

    private long age() {
        return System.nanoTime() - askedAt;
    }

    private void ask() {
        Optional<T> found = Optional.empty();
        try {
            found = question.get();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Gauge.class).debug("A figure for the status could not be read", e);
        } finally {
            answered(found);
        }
    }

    private synchronized void answered(Optional<T> found) {
        answer = found;
        asking = false;
        notifyAll();
    }
}
