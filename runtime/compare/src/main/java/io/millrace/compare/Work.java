package io.millrace.compare;

import io.millrace.model.Row;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads both sides at once on threads of its own, while the caller's thread tells how far they are. */
final class Work implements AutoCloseable {
    private static final Duration TELLING = Duration.ofMillis(500);

    private final String target;
    private final Consumer<CompareEvent> events;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "compare");
        thread.setDaemon(true);
        return thread;
    });
    private final LongAdder rows = new LongAdder();
    private volatile boolean givenUp;
    private String doing = "connecting";
    private int tablesDone;
    private int tables;
    private long toldAt = System.nanoTime();

    /** What the two sides gave. */
    record Both<T>(T source, T target) {}

    /** @param events throws once the caller has gone */
    Work(String target, Consumer<CompareEvent> events) {
        this.target = target;
        this.events = events;
    }

    void beginTable(int done, int all) {
        tablesDone = done;
        tables = all;
        rows.reset();
    }

    void doing(String what) {
        doing = what;
    }

    /** Counts the rows that pass, and ends the reading once the work has been given up. */
    Consumer<Row> counting(Consumer<Row> each) {
        return row -> {
            if (givenUp) {
                throw new CancellationException();
            }
            rows.increment();
            each.accept(row);
        };
    }

    <T> Both<T> both(Supplier<T> source, Supplier<T> target) throws InterruptedException {
        List<T> results = all(List.of(source, target));
        return new Both<>(results.get(0), results.get(1));
    }

    <T> T one(Supplier<T> task) throws InterruptedException {
        return all(List.of(task)).get(0);
    }

    void pause(Duration time) throws InterruptedException {
        Thread.sleep(time.toMillis());
        tell();
    }

    @Override
    public void close() {
        givenUp = true;
        threads.shutdownNow();
    }

    /** Returns, or throws a task's failure, only when no task uses its connection any more. */
    private <T> List<T> all(List<Supplier<T>> tasks) throws InterruptedException {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        CountDownLatch ended = new CountDownLatch(tasks.size());
        List<CompletableFuture<T>> results = new ArrayList<>();
        for (Supplier<T> task : tasks) {
            results.add(CompletableFuture.supplyAsync(task, threads).whenComplete((result, thrown) -> {
                if (thrown != null && failure.compareAndSet(null, thrown)) {
                    givenUp = true;
                }
                ended.countDown();
            }));
        }
        while (!ended.await(TELLING.toMillis(), TimeUnit.MILLISECONDS)) {
            tell();
        }
        tell();
        givenUp = false;
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw ProblemException.from(thrown);
        }
        return results.stream().map(CompletableFuture::join).toList();
    }

    private void tell() {
        if (System.nanoTime() - toldAt >= TELLING.toNanos()) {
            toldAt = System.nanoTime();
            try {
                events.accept(new CompareEvent(
                        new CompareEvent.Progress(target, doing, tablesDone, tables, rows.sum()), null));
            } catch (ProblemException e) {
                // It is no failure of the table in hand, after which the next would be tried.
                throw new IllegalStateException(e);
            }
        }
    }
}
