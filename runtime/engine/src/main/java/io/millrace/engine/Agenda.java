package io.millrace.engine;

import io.millrace.problem.ProblemException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Whether one job has work in this process, and who waits for its runs. Any thread may ask; its runner does the rest. */
final class Agenda {
    private final Object lock;
    private final Clock clock;
    private final Semaphore wakeUp = new Semaphore(0);
    // These two are guarded by the lock.
    private final List<CompletableFuture<RunOutcome>> asking = new ArrayList<>();
    private boolean working = true;
    private volatile boolean capturing = true;
    private volatile @Nullable Instant next;
    private List<CompletableFuture<RunOutcome>> served = List.of();

    /** @param lock the same for all jobs, so that work which passes from one to another is never seen in neither */
    Agenda(Object lock, Clock clock) {
        this.lock = lock;
        this.clock = clock;
    }

    /** The result is that of the next run to begin, once its actions are done. */
    CompletableFuture<RunOutcome> ask() {
        CompletableFuture<RunOutcome> outcome = new CompletableFuture<>();
        synchronized (lock) {
            asking.add(outcome);
        }
        wakeUp.release();
        return outcome;
    }

    boolean isAsked() {
        synchronized (lock) {
            return !asking.isEmpty();
        }
    }

    boolean busy() {
        synchronized (lock) {
            return isAsked() || working;
        }
    }

    /** Whether a run is under way or about to begin. */
    boolean hasMoreToCome() {
        synchronized (lock) {
            return isAsked() || capturing || isDue();
        }
    }

    /** When the next run begins by the clock, if one does. */
    @Nullable
    Instant next() {
        return next;
    }

    void plan(@Nullable Instant time) {
        next = time;
    }

    /** Whether a run is to begin. The job counts as idle from now on if none is. */
    boolean findWork(boolean requested) {
        synchronized (lock) {
            working = isAsked() || requested || isDue();
            capturing = working;
            return working;
        }
    }

    /** Ends early if someone asks. */
    void nap(Duration time) throws InterruptedException {
        var unused = wakeUp.tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The run that begins is for all who have asked so far. */
    void begin() {
        synchronized (lock) {
            served = List.copyOf(asking);
            asking.clear();
            working = true;
            capturing = true;
        }
    }

    boolean servesAnyone() {
        return !served.isEmpty();
    }

    /** Only the run's actions are left. */
    void endCapture() {
        capturing = false;
    }

    void complete(RunOutcome outcome) {
        served.forEach(waiter -> waiter.complete(outcome));
        served = List.of();
    }

    /** Those whom the run is for wait no longer, though it goes on. */
    void disappoint(ProblemException why) {
        served.forEach(waiter -> waiter.completeExceptionally(why));
    }

    /** @param underWay whether the process that keeps the schedule has a run to finish or to begin */
    void leaveToAnother(boolean underWay) {
        synchronized (lock) {
            working = false;
            capturing = underWay;
        }
    }

    /** Another process's run has served those who ask. */
    void answerWith(RunOutcome outcome) {
        synchronized (lock) {
            asking.forEach(waiter -> waiter.complete(outcome));
            asking.clear();
        }
    }

    void giveUp(ProblemException failure) {
        synchronized (lock) {
            disappoint(failure);
            asking.forEach(waiter -> waiter.completeExceptionally(failure));
            asking.clear();
            working = false;
            capturing = false;
        }
    }

    private boolean isDue() {
        Instant due = next;
        return due != null && !clock.instant().isBefore(due);
    }
}
