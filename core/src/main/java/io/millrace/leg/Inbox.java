package io.millrace.leg;

import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What other threads ask of a leg's thread. That one waits here when it cannot flow, and whatever comes wakes it. */
final class Inbox {
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(5);
    private static final Duration STANDBY = Duration.ofSeconds(1);
    private static final Duration DOZE = Duration.ofMillis(500);
    private static final Problem STOPPING =
            Problem.passing("stopping", "Millrace is stopping", "Give the command again.");
    private static final Problem RESUMED =
            Problem.passing("resumed", "the leg was told to go on before it had let go", "Give the command again.");

    private final Brake brake;
    private final BlockingQueue<Asked> requests = new LinkedBlockingQueue<>();
    private final BlockingQueue<CompletableFuture<List<Problem>>> awaitingRest = new LinkedBlockingQueue<>();
    private final Errands errands = new Errands();
    private final Semaphore wakeUp = new Semaphore(0);
    private volatile boolean stopping;
    private Duration retryDelay = FIRST_RETRY;

    record Asked(Request request, CompletableFuture<Instant> stored) {}

    Inbox(Brake brake) {
        this.brake = brake;
    }

    void wake() {
        wakeUp.release();
    }

    void stop() {
        stopping = true;
        wake();
    }

    CompletableFuture<Instant> request(Request request) {
        Asked asked = new Asked(request, new CompletableFuture<>());
        requests.add(asked);
        wake();
        return asked.stored;
    }

    CompletableFuture<ParkedReport> order(ParkedOrder order) {
        CompletableFuture<ParkedReport> report = errands.add(order);
        wake();
        return report;
    }

    /** See {@link Leg#settled}. */
    CompletableFuture<List<Problem>> awaitRest() {
        CompletableFuture<List<Problem>> undone = new CompletableFuture<>();
        awaitingRest.add(undone);
        wake();
        if (stopping) {
            dismiss(STOPPING);
        }
        return undone;
    }

    boolean stopping() {
        return stopping;
    }

    boolean hasRequest() {
        return !requests.isEmpty();
    }

    @Nullable
    Asked nextRequest() {
        return requests.poll();
    }

    Errands errands() {
        return errands;
    }

    @Nullable
    CompletableFuture<List<Problem>> nextAwaitingRest() {
        return awaitingRest.poll();
    }

    void dismissIfResumed() {
        if (!awaitingRest.isEmpty() && brake.rest() == null) {
            dismiss(RESUMED);
        }
    }

    /** Tells all who wait that the leg has ended. */
    void turnAway() {
        requests.forEach(asked -> asked.stored.completeExceptionally(STOPPING.exception()));
        errands.fail(STOPPING.exception());
        dismiss(STOPPING);
    }

    void doze() throws InterruptedException {
        if (wakeUp.tryAcquire(DOZE.toMillis(), TimeUnit.MILLISECONDS)) {
            wakeUp.drainPermits();
        }
    }

    /** Returns when the leg is to be tried again. Each wait is longer than the last, until {@link #resetRetries}. */
    void waitOut(ProblemException failure) throws InterruptedException {
        if (failure.problem().code().equals(LegState.STANDBY_CODE) && retryDelay.compareTo(STANDBY) > 0) {
            retryDelay = STANDBY;
        }
        wakeUp.drainPermits();
        if (stopping || !requests.isEmpty() || !errands.isEmpty() || !awaitingRest.isEmpty() || brake.rest() != null) {
            return;
        }
        if (failure.lasting()) {
            wakeUp.acquire();
        } else if (!wakeUp.tryAcquire(retryDelay.toMillis(), TimeUnit.MILLISECONDS)) {
            Duration doubled = retryDelay.multipliedBy(2);
            retryDelay = doubled.compareTo(LONGEST_RETRY) < 0 ? doubled : LONGEST_RETRY;
        }
    }

    void resetRetries() {
        retryDelay = FIRST_RETRY;
    }

    private void dismiss(Problem why) {
        for (var waiter = awaitingRest.poll(); waiter != null; waiter = awaitingRest.poll()) {
            waiter.completeExceptionally(why.exception());
        }
    }
}
