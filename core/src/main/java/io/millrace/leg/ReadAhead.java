package io.millrace.leg;

import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Polls an open source on a thread of its own, into a bounded buffer, so that reading overlaps with the sink's work. */
final class ReadAhead implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    // Each wait that runs out costs a broker a call, so a queue that has long had no change is waited on for longer.
    private static final Duration QUIET_POLL = Duration.ofMillis(250);
    private static final int POLLS_UNTIL_QUIET = 250;
    private static final Duration KEEP_ALIVE = Duration.ofMillis(200);
    // A sink must put aside the start of a transaction that it cannot finish, so the rest is worth a short wait.
    private static final Duration REST_OF_TRANSACTION = Duration.ofMillis(100);
    private static final Duration CLOSE = Duration.ofSeconds(5);

    private final Source source;
    private final boolean queued;
    private final long capacity;
    private final Consumer<SourceReport> reports;
    private final Thread reader;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition filled = lock.newCondition();
    private final Condition wanted = lock.newCondition();
    private final Deque<Waiting> buffer = new ArrayDeque<>();
    private final AtomicReference<@Nullable Position> safe = new AtomicReference<>();
    private long weight;
    private long pollsWithoutEntries;
    private @Nullable ProblemException failure;
    private volatile boolean closing;

    private record Waiting(Batch batch, long weight, int changes) {}

    /** @param queued whether the source is a {@link io.millrace.config.Broker#reader} */
    ReadAhead(String name, Source source, boolean queued, long capacity, Consumer<SourceReport> reports) {
        this.source = source;
        this.queued = queued;
        this.capacity = capacity;
        this.reports = reports;
        this.reader = new Thread(this::read, name + " reader");
        reader.setDaemon(true);
        reader.start();
    }

    /** Everything that is waiting, as one batch. A failure of the source comes after the batches that it gave. */
    Optional<Batch> take(Duration timeout, int maxChanges) throws InterruptedException {
        lock.lock();
        try {
            awaitFilled(timeout, () -> !buffer.isEmpty());
            if (buffer.isEmpty()) {
                if (failure != null) {
                    throw failure;
                }
                return Optional.empty();
            }
            awaitFilled(
                    REST_OF_TRANSACTION,
                    () -> weight >= capacity || buffer.stream().anyMatch(next -> !next.batch.endsInsideTransaction()));
            List<Batch> taken = new ArrayList<>();
            for (int count = joinable(maxChanges); count > 0; count--) {
                Waiting next = buffer.remove();
                weight -= next.weight;
                taken.add(next.batch);
            }
            wanted.signal();
            return Optional.of(Batch.join(taken));
        } finally {
            lock.unlock();
        }
    }

    void acknowledge(Position position) {
        safe.set(position);
    }

    /** Passes on the last acknowledgement and stops polling. The source stays open. */
    @Override
    public void close() {
        closing = true;
        lock.lock();
        try {
            wanted.signal();
        } finally {
            lock.unlock();
        }
        try {
            reader.join(CLOSE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        reader.interrupt();
    }

    /** How many batches to join: as many as fit, less any that would split a transaction needlessly. */
    private int joinable(int maxChanges) {
        int count = 0;
        int toBoundary = 0;
        long changes = 0;
        for (Waiting next : buffer) {
            changes += next.changes;
            if (count > 0 && changes > maxChanges) {
                break;
            }
            count++;
            toBoundary = next.batch.endsInsideTransaction() ? toBoundary : count;
        }
        return toBoundary > 0 ? toBoundary : count;
    }

    private void awaitFilled(Duration timeout, BooleanSupplier ready) throws InterruptedException {
        long left = timeout.toNanos();
        while (left > 0 && failure == null && !ready.getAsBoolean()) {
            left = filled.awaitNanos(left);
        }
    }

    private void read() {
        try {
            while (!closing) {
                passOnAcknowledgement();
                if (awaitRoom()) {
                    boolean quiet = pollsWithoutEntries++ >= POLLS_UNTIL_QUIET;
                    source.poll(queued && quiet ? QUIET_POLL : POLL).ifPresent(this::add);
                    reports.accept(source.report());
                } else {
                    source.keepAlive();
                }
            }
            passOnAcknowledgement();
        } catch (InterruptedException | RuntimeException | Error e) {
            lock.lock();
            try {
                failure = ProblemException.from(e);
                filled.signal();
            } finally {
                lock.unlock();
            }
        }
    }

    private void passOnAcknowledgement() {
        Position position = safe.getAndSet(null);
        if (position != null) {
            source.acknowledge(position);
        }
    }

    private boolean awaitRoom() throws InterruptedException {
        lock.lock();
        try {
            long left = KEEP_ALIVE.toNanos();
            while (weight >= capacity && left > 0 && !closing) {
                left = wanted.awaitNanos(left);
            }
            return weight < capacity;
        } finally {
            lock.unlock();
        }
    }

    private void add(Batch batch) {
        if (!batch.entries().isEmpty()) {
            pollsWithoutEntries = 0;
        }
        Waiting next = new Waiting(batch, batch.weight(), batch.changeCount());
        lock.lock();
        try {
            buffer.add(next);
            weight += next.weight;
            filled.signal();
        } finally {
            lock.unlock();
        }
    }
}
