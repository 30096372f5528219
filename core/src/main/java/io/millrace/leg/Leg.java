package io.millrace.leg;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import io.millrace.state.MemoryBoard;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Moves batches from a source to a sink, exactly once. After any failure it drops both connections and asks the sink
 * where to resume. One thread calls {@link #run} and, through the route, {@link #commit}; any thread may call the rest.
 */
public final class Leg implements Steerable {
    private static final Duration TAKE = Duration.ofMillis(50);
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(5);
    private static final Duration STANDBY = Duration.ofSeconds(1);
    private static final Duration DOZE = Duration.ofMillis(500);
    private static final Problem STOPPING =
            Problem.passing("stopping", "Millrace is stopping", "Give the command again.");
    private static final Problem RESUMED =
            Problem.passing("resumed", "the leg was told to go on before it had let go", "Give the command again.");

    private final LegDefinition definition;
    private final Clock clock;
    private final UnaryOperator<Problem> wording;
    private final LegMonitor monitor;
    private final Brake brake;
    private final BooleanSupplier sourceRests;
    private final BlockingQueue<CompletableFuture<List<Problem>>> awaitingRest = new LinkedBlockingQueue<>();
    private final List<Consumer<Batch>> watchers = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Asked> requests = new LinkedBlockingQueue<>();
    private final Errands errands = new Errands();
    private final Semaphore wakeUp = new Semaphore(0);
    private volatile boolean stopping;
    private volatile boolean committing;
    private volatile Map<String, Problem> detached = Map.of();
    private Duration retryDelay = FIRST_RETRY;
    private @Nullable OpenSink open;
    private volatile @Nullable Bookmark stored;
    private @Nullable Position committed;
    private boolean flowed;
    // The pause that was in force when the sink was last finished; null if it may have been written since.
    private @Nullable Pause settledUnder;

    private record Asked(Request request, CompletableFuture<Instant> stored) {}

    public Leg(LegDefinition definition, Clock clock) {
        this(definition, clock, UnaryOperator.identity(), new MemoryBoard(), () -> false);
    }

    /**
     * @param wording is applied to each problem that interrupts the leg
     * @param board keeps its pause
     * @param sourceRests whether the leg before this one rests, so that silence is no stall
     */
    public Leg(
            LegDefinition definition,
            Clock clock,
            UnaryOperator<Problem> wording,
            Board board,
            BooleanSupplier sourceRests) {
        this.brake = new Brake(definition.id(), board);
        this.sourceRests = sourceRests;
        this.wording = wording;
        this.definition = definition;
        this.monitor = new LegMonitor(definition.id(), clock);
        this.clock = clock;
    }

    @Override
    public String id() {
        return definition.id();
    }

    @Override
    public LegStatus status() {
        return monitor.status();
    }

    /** See {@link Sink#detached}. A target whose new stream has been asked for is no longer among them. */
    public Map<String, Problem> detached() {
        return detached;
    }

    /**
     * Runs until {@link #stop}. A lasting problem halts the flow until a {@link #request} comes.
     *
     * @param route takes each batch through the leg's steps to {@link #commit}, on the calling thread
     */
    public void run(Consumer<Batch> route) {
        try {
            while (!stopping) {
                brake.glance();
                Rest rest = brake.rest();
                if (rest != null && requests.isEmpty()) {
                    doze(rest);
                    continue;
                }
                Asked asked = requests.poll();
                try {
                    connect(route, asked);
                } catch (RuntimeException | Error e) {
                    ProblemException failure = worded(e);
                    if (!stopping) {
                        monitor.failed(failure);
                    }
                    if (asked != null) {
                        asked.stored.completeExceptionally(failure);
                    }
                    errands.fail(failure);
                    waitOut(failure);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            monitor.ended();
            requests.forEach(asked -> asked.stored.completeExceptionally(STOPPING.exception()));
            errands.fail(STOPPING.exception());
            dismiss(STOPPING);
        }
    }

    /** Commits a batch with its position. It is the end of the route. */
    public void commit(Batch batch) {
        OpenSink current = requireNonNull(open, "only the leg's own route may commit");
        committing = true;
        try {
            current.commit(batch);
            stored = current.bookmark();
            detached = current.detached();
            monitor.parked(current.kept().parked());
            monitor.waiting(current.sink().waiting());
            committed = batch.position();
            retryDelay = FIRST_RETRY;
            // Whoever sees the leg caught up may rely on its watchers having heard all until then.
            watchers.forEach(watcher -> watcher.accept(batch.with(current.sink().shown(batch.entries()))));
            monitor.committed(batch);
        } finally {
            committing = false;
        }
    }

    /** Ends {@link #run} once the batch in hand is committed. */
    public void stop() {
        stopping = true;
        wakeUp.release();
    }

    /**
     * Asks for a change of course. The result comes once the request is durable, and is a time that the leg will be
     * caught up to only when the request has been carried out.
     */
    @Override
    public CompletableFuture<Instant> request(Request request) {
        Asked asked = new Asked(request, new CompletableFuture<>());
        requests.add(asked);
        wakeUp.release();
        return asked.stored;
    }

    /** Stores a request in a leg that does not run. */
    public void store(Request request) {
        brake.look();
        try (KeptSink kept = newSink();
                Source source = definition.sources().get()) {
            OpenSink.resume(definition, kept, source, request, brake);
        }
    }

    /** The one that the leg last read or stored. If it has not come so far, this asks the sink. */
    public Optional<Bookmark> bookmark() {
        Bookmark known = stored;
        if (known != null) {
            return Optional.of(known);
        }
        try (Sink sink = definition.sinks().get()) {
            return sink.open();
        }
    }

    /** Has the running leg carry out an order between two batches. A leg that has stopped is tried again for it. */
    public CompletableFuture<ParkedReport> order(ParkedOrder order) {
        CompletableFuture<ParkedReport> report = errands.add(order);
        wakeUp.release();
        return report;
    }

    /** Carries out an order for a leg that does not flow. Its source is left alone, and so is a paused leg's target. */
    public ParkedReport attend(ParkedOrder order) {
        if (order.action() != ParkedOrder.Action.LIST) {
            requireUnpaused();
        }
        try (KeptSink sink = newSink()) {
            ParkedReport report = OpenSink.attend(definition, sink, order);
            monitor.parked(sink.parked());
            return report;
        }
    }

    /** Has the leg rest from its next transaction boundary until {@link #resume}, in this process and any other. */
    public void pause() {
        brake.give(true, clock.instant());
        wakeUp.release();
    }

    /** Ends a pause. A leg that has stopped is tried again. */
    public void resume() {
        brake.give(false, clock.instant());
        rouse();
    }

    /** By a command or for a window; it may not have let go yet. */
    public boolean paused() {
        brake.look();
        Rest rest = brake.rest();
        return rest != null && rest.state() == LegState.PAUSED;
    }

    public void requireUnpaused() {
        if (paused()) {
            throw Pause.inTheWay(id()).exception();
        }
    }

    /** Has the leg rest from its next transaction boundary or, with null, flow unless it is paused. */
    public void schedule(@Nullable Rest rest) {
        brake.schedule(rest);
        rouse();
    }

    /** Set for the length of a run, in one of its legs. */
    public void turn(@Nullable Turn turn) {
        brake.turn(turn);
    }

    /** Has the leg flow between its runs too, until the result is run. */
    public Runnable demand() {
        brake.demand(1);
        rouse();
        return () -> brake.demand(-1);
    }

    /**
     * For a running leg that was told to rest. The result comes once it has let go of its source and its sink, and is
     * whatever kept it from {@linkplain Sink#finish finishing} the sink.
     */
    public CompletableFuture<List<Problem>> settled() {
        CompletableFuture<List<Problem>> undone = new CompletableFuture<>();
        awaitingRest.add(undone);
        wakeUp.release();
        if (stopping) {
            dismiss(STOPPING);
        }
        return undone;
    }

    /** As {@link #settled}, on the calling thread, for a leg that does not run. */
    public List<Problem> settleUnstarted() {
        if (!brake.pause().equals(settledUnder)) {
            try (KeptSink kept = newSink()) {
                OpenSink.asItIs(definition, kept).ifPresent(this::settle);
            } catch (RuntimeException | Error e) {
                return worded(e).problems();
            }
        }
        return List.of();
    }

    /** Whether the sink may show a batch that the watchers have yet to hear of. */
    public boolean committing() {
        return committing;
    }

    /** Shows each committed batch to a watcher, which must not block, until the result is run. */
    public Runnable watch(Consumer<Batch> watcher) {
        watchers.add(watcher);
        return () -> watchers.remove(watcher);
    }

    private void connect(Consumer<Batch> route, @Nullable Asked asked) throws InterruptedException {
        dismissIfResumed();
        // A standby must not take over a leg that its owner has just let go of for a pause.
        brake.look();
        if (brake.rest() != null && asked == null) {
            return;
        }
        try (KeptSink kept = newSink();
                Source source = definition.sources().get()) {
            settledUnder = null;
            flowed = false;
            OpenSink current = OpenSink.resume(definition, kept, source, asked == null ? null : asked.request, brake);
            open = current;
            stored = current.bookmark();
            detached = current.detached();
            monitor.woke();
            if (asked != null) {
                monitor.starting();
                asked.stored.complete(clock.instant());
            }
            if (brake.rest() == null) {
                flow(route, current, source);
            }
            if (brake.rest() != null) {
                settle(current);
            } else if (stopping) {
                finish(current.sink());
            }
        } catch (ProblemException e) {
            throw e.lasting() && wasOvertaken()
                    ? Standby.because("another process moved the bookmark while this one was starting")
                            .exception(e)
                    : e;
        } finally {
            open = null;
        }
    }

    /** Where only the source has one owner, the last may commit and leave after the bookmark was read. That is no gap. */
    private boolean wasOvertaken() {
        if (open == null || flowed) {
            return false;
        }
        String read = open.bookmark().position();
        try (KeptSink again = newSink()) {
            return again.open()
                    .filter(now -> !Objects.equals(now.position(), read))
                    .isPresent();
        } catch (ProblemException e) {
            return false;
        }
    }

    private void flow(Consumer<Batch> route, OpenSink current, Source source) throws InterruptedException {
        KeptSink kept = current.kept();
        Runnable countParked = () -> monitor.parked(kept.parked());
        countParked.run();
        if (errands.run(kept, current.bookmark(), true, countParked)) {
            return;
        }
        String position = current.bookmark().position();
        source.open(new Start(
                position == null ? null : new Position(position),
                current.bookmark().loads(),
                Audience.of(definition.loaded()),
                Audience.of(definition.targets()),
                () -> kept.commit(List.of(), current.bookmark(), null)));
        Boundary boundary = new Boundary();
        try (ReadAhead batches = new ReadAhead(id(), source, definition.bufferBytes(), monitor::reported)) {
            while (!stopping
                    && requests.isEmpty()
                    && (brake.rest() == null || !boundary.reached())
                    && !errands.run(kept, current.bookmark(), false, countParked)) {
                Optional<Batch> batch = batches.take(TAKE, current.sink().maxChanges());
                if (batch.isPresent()) {
                    committed = null;
                    flowed = true;
                    route.accept(batch.get());
                    batches.acknowledge(requireNonNull(committed, "the route dropped a batch"));
                    boundary.passed(batch.get());
                } else {
                    current.sink().idle();
                    if (sourceRests.getAsBoolean()) {
                        monitor.rightlyQuiet();
                    }
                }
                brake.glance();
                dismissIfResumed();
            }
        }
    }

    private void doze(Rest rest) throws InterruptedException {
        errands.runEach(this::attend);
        CompletableFuture<List<Problem>> waiter = awaitingRest.poll();
        List<Problem> undone = waiter == null ? List.of() : settleUnstarted();
        monitor.rests(rest);
        if (waiter != null) {
            waiter.complete(undone);
        } else if (wakeUp.tryAcquire(DOZE.toMillis(), TimeUnit.MILLISECONDS)) {
            wakeUp.drainPermits();
        }
    }

    private void settle(OpenSink current) {
        Pause pause = brake.pause();
        current.settle(brake);
        monitor.waiting(current.sink().waiting());
        monitor.parked(current.kept().parked());
        settledUnder = pause;
    }

    private void rouse() {
        if (brake.rest() == null) {
            monitor.woke();
        }
        wakeUp.release();
    }

    private void dismissIfResumed() {
        if (!awaitingRest.isEmpty() && brake.rest() == null) {
            dismiss(RESUMED);
        }
    }

    private void dismiss(Problem why) {
        for (var waiter = awaitingRest.poll(); waiter != null; waiter = awaitingRest.poll()) {
            waiter.completeExceptionally(why.exception());
        }
    }

    private KeptSink newSink() {
        return new KeptSink(definition.sinks().get(), definition.keeping());
    }

    /** Unlike other failures during a stop, this one leaves something undone that the user expects. */
    private void finish(Sink sink) {
        try {
            sink.finish();
            monitor.waiting(sink.waiting());
        } catch (RuntimeException e) {
            monitor.failed(worded(e));
        }
    }

    private void waitOut(ProblemException failure) throws InterruptedException {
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

    private ProblemException worded(Throwable thrown) {
        ProblemException failure = ProblemException.from(thrown);
        List<Problem> problems = failure.problems().stream().map(wording).toList();
        return problems.equals(failure.problems()) ? failure : new ProblemException(problems, failure.getCause());
    }
}
