package io.millrace.leg;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The work of a {@link Leg} on its source and its sink, one connection after another. The leg says who may call what. */
final class Carrier {
    private static final Duration TAKE = Duration.ofMillis(50);

    private final LegDefinition definition;
    private final Clock clock;
    private final UnaryOperator<Problem> wording;
    private final BooleanSupplier sourceRests;
    private final LegMonitor monitor;
    private final Brake brake;
    private final Inbox inbox;
    private final Errands errands;
    private final List<Consumer<Batch>> watchers = new CopyOnWriteArrayList<>();
    private volatile boolean committing;
    private volatile Map<String, Problem> detached = Map.of();
    private volatile @Nullable Bookmark stored;
    private @Nullable OpenSink open;
    private @Nullable Position committed;
    private boolean flowed;
    // The pause that was in force when the sink was last finished; null if it may have been written since.
    private @Nullable Pause settledUnder;

    Carrier(
            LegDefinition definition,
            Clock clock,
            UnaryOperator<Problem> wording,
            BooleanSupplier sourceRests,
            LegMonitor monitor,
            Brake brake,
            Inbox inbox) {
        this.definition = definition;
        this.clock = clock;
        this.wording = wording;
        this.sourceRests = sourceRests;
        this.monitor = monitor;
        this.brake = brake;
        this.inbox = inbox;
        this.errands = inbox.errands();
    }

    void run(Consumer<Batch> route) {
        try {
            while (!inbox.stopping()) {
                brake.glance();
                Rest rest = brake.rest();
                if (rest != null && !inbox.hasRequest()) {
                    doze(rest);
                    continue;
                }
                Inbox.Asked asked = inbox.nextRequest();
                try {
                    connect(route, asked);
                } catch (RuntimeException | Error e) {
                    ProblemException failure = worded(e);
                    if (!inbox.stopping()) {
                        monitor.failed(failure);
                    }
                    if (asked != null) {
                        asked.stored().completeExceptionally(failure);
                    }
                    errands.fail(failure);
                    inbox.waitOut(failure);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            monitor.ended();
            inbox.turnAway();
        }
    }

    void commit(Batch batch) {
        OpenSink current = requireNonNull(open, "only the leg's own route may commit");
        committing = true;
        try {
            current.commit(batch);
            stored = current.bookmark();
            detached = current.detached();
            monitor.parked(current.kept().parked());
            monitor.waiting(current.sink().waiting());
            committed = batch.position();
            inbox.resetRetries();
            // Whoever sees the leg caught up may rely on its watchers having heard all until then.
            watchers.forEach(watcher -> watcher.accept(batch.with(current.sink().shown(batch.entries()))));
            monitor.committed(batch);
        } finally {
            committing = false;
        }
    }

    void store(Request request) {
        brake.look();
        try (KeptSink kept = newSink();
                Source source = definition.sources().get()) {
            OpenSink.resume(definition, kept, source, request, brake);
        }
    }

    Optional<Bookmark> bookmark() {
        Bookmark known = stored;
        if (known != null) {
            return Optional.of(known);
        }
        try (Sink sink = definition.sinks().get()) {
            return sink.open();
        }
    }

    ParkedReport attend(ParkedOrder order) {
        if (order.action() != ParkedOrder.Action.LIST) {
            brake.requireUnpaused();
        }
        try (KeptSink sink = newSink()) {
            ParkedReport report = OpenSink.attend(definition, sink, order);
            monitor.parked(sink.parked());
            return report;
        }
    }

    List<Problem> settleUnstarted() {
        if (!brake.pause().equals(settledUnder)) {
            try (KeptSink kept = newSink()) {
                OpenSink.asItIs(definition, kept).ifPresent(this::settle);
            } catch (RuntimeException | Error e) {
                return worded(e).problems();
            }
        }
        return List.of();
    }

    Map<String, Problem> detached() {
        return detached;
    }

    boolean committing() {
        return committing;
    }

    Runnable watch(Consumer<Batch> watcher) {
        watchers.add(watcher);
        return () -> watchers.remove(watcher);
    }

    private void connect(Consumer<Batch> route, Inbox.@Nullable Asked asked) throws InterruptedException {
        inbox.dismissIfResumed();
        // A standby must not take over a leg that its owner has just let go of for a pause.
        brake.look();
        if (brake.rest() != null && asked == null) {
            return;
        }
        try (KeptSink kept = newSink();
                Source source = definition.sources().get()) {
            settledUnder = null;
            flowed = false;
            OpenSink current = OpenSink.resume(definition, kept, source, asked == null ? null : asked.request(), brake);
            open = current;
            stored = current.bookmark();
            detached = current.detached();
            monitor.woke();
            if (asked != null) {
                monitor.starting();
                asked.stored().complete(clock.instant());
            }
            if (brake.rest() == null) {
                flow(route, current, source);
            }
            if (brake.rest() != null) {
                settle(current);
            } else if (inbox.stopping()) {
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
        try (ReadAhead batches = new ReadAhead(
                definition.id(), source, definition.targets().isEmpty(), definition.bufferBytes(), monitor::reported)) {
            while (!inbox.stopping()
                    && !inbox.hasRequest()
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
                inbox.dismissIfResumed();
            }
        }
    }

    private void doze(Rest rest) throws InterruptedException {
        errands.runEach(this::attend);
        CompletableFuture<List<Problem>> waiter = inbox.nextAwaitingRest();
        List<Problem> undone = waiter == null ? List.of() : settleUnstarted();
        monitor.rests(rest);
        if (waiter != null) {
            waiter.complete(undone);
        } else {
            inbox.doze();
        }
    }

    private void settle(OpenSink current) {
        Pause pause = brake.pause();
        current.settle(brake);
        monitor.waiting(current.sink().waiting());
        monitor.parked(current.kept().parked());
        settledUnder = pause;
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

    private ProblemException worded(Throwable thrown) {
        ProblemException failure = ProblemException.from(thrown);
        List<Problem> problems = failure.problems().stream().map(wording).toList();
        return problems.equals(failure.problems()) ? failure : new ProblemException(problems, failure.getCause());
    }
}
