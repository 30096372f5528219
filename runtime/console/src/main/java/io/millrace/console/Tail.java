package io.millrace.console;

import io.millrace.engine.Engine;
import io.millrace.leg.Leg;
import io.millrace.model.Batch;
import io.millrace.model.TablePattern;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Shows the changes that legs commit. A watcher that cannot keep up misses some; it never slows a leg. */
final class Tail implements AutoCloseable {
    private static final long MOST_WAITING_BYTES = 8L << 20;
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final BlockingQueue<Seen> waiting = new LinkedBlockingQueue<>();
    private final AtomicLong waitingBytes = new AtomicLong();
    private final AtomicLong missed = new AtomicLong();
    private final List<Runnable> unwatch = new ArrayList<>();
    private final List<TablePattern> tables;
    private final int perSecond;
    private long secondBegan = System.nanoTime();
    private long shownThisSecond;

    private record Seen(String leg, Batch batch, long weight) {}

    private Tail(Engine engine, TailOrder order) {
        tables = order.tables().stream().map(TablePattern::parse).toList();
        perSecond = order.perSecond() > 0 ? order.perSecond() : Integer.MAX_VALUE;
        order.legs().forEach(engine::leg);
        for (Leg leg : engine.legs()) {
            if (order.legs().isEmpty() || order.legs().contains(leg.id())) {
                unwatch.add(leg.watch(batch -> offer(leg.id(), batch)));
            }
        }
    }

    static void follow(Engine engine, TailOrder order, Reply<ShownChange> reply) throws InterruptedException {
        try (Tail tail = new Tail(engine, order)) {
            while (true) {
                reply.alive();
                tail.next(reply);
            }
        }
    }

    /** Gives the next batch's changes, or nothing after a quiet second. */
    private void next(Reply<ShownChange> reply) throws InterruptedException {
        Seen seen = waiting.poll(SECOND.toMillis(), TimeUnit.MILLISECONDS);
        if (System.nanoTime() - secondBegan >= SECOND.toNanos()) {
            secondBegan = System.nanoTime();
            shownThisSecond = 0;
            long count = missed.getAndSet(0);
            if (count > 0) {
                reply.note(count + " changes passed too quickly to be shown.");
            }
        }
        if (seen != null) {
            ShownChange.someOf(seen.leg, seen.batch, tables, this::hasRoom, reply::answer);
            waitingBytes.addAndGet(-seen.weight);
        }
    }

    private boolean hasRoom() {
        boolean room = shownThisSecond++ < perSecond;
        if (!room) {
            missed.incrementAndGet();
        }
        return room;
    }

    @Override
    public void close() {
        unwatch.forEach(Runnable::run);
    }

    private void offer(String leg, Batch batch) {
        if (waitingBytes.get() > MOST_WAITING_BYTES) {
            missed.addAndGet(batch.changeCount());
        } else if (!batch.entries().isEmpty()) {
            long weight = batch.weight();
            waitingBytes.addAndGet(weight);
            waiting.add(new Seen(leg, batch, weight));
        }
    }
}
