package io.millrace.leg;

import io.millrace.model.Batch;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.problem.Problem;
import io.millrace.state.Board;
import io.millrace.state.MemoryBoard;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Moves batches from a source to a sink, exactly once. After any failure it drops both connections and asks the sink
 * where to resume. One thread calls {@link #run} and, through the route, {@link #commit}; any thread may call the rest.
 */
public final class Leg implements Steerable {
    private final String id;
    private final Clock clock;
    private final LegMonitor monitor;
    private final Brake brake;
    private final Inbox inbox;
    private final Carrier carrier;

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
        this.id = definition.id();
        this.clock = clock;
        this.monitor = new LegMonitor(id, clock);
        this.brake = new Brake(id, board);
        this.inbox = new Inbox(brake);
        this.carrier = new Carrier(definition, clock, wording, sourceRests, monitor, brake, inbox);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public LegStatus status() {
        return monitor.status();
    }

    /** See {@link Sink#detached}. A target whose new stream has been asked for is no longer among them. */
    public Map<String, Problem> detached() {
        return carrier.detached();
    }

    /**
     * Runs until {@link #stop}. A lasting problem halts the flow until a {@link #request} comes.
     *
     * @param route takes each batch through the leg's steps to {@link #commit}, on the calling thread
     */
    public void run(Consumer<Batch> route) {
        carrier.run(route);
    }

    /** Commits a batch with its position. It is the end of the route. */
    public void commit(Batch batch) {
        carrier.commit(batch);
    }

    /** Ends {@link #run} once the batch in hand is committed. */
    public void stop() {
        inbox.stop();
    }

    /**
     * Asks for a change of course. The result comes once the request is durable, and is a time that the leg will be
     * caught up to only when the request has been carried out.
     */
    @Override
    public CompletableFuture<Instant> request(Request request) {
        return inbox.request(request);
    }

    /** Stores a request in a leg that does not run. */
    public void store(Request request) {
        carrier.store(request);
    }

    /** The one that the leg last read or stored. If it has not come so far, this asks the sink. */
    public Optional<Bookmark> bookmark() {
        return carrier.bookmark();
    }

    /** Has the running leg carry out an order between two batches. A leg that has stopped is tried again for it. */
    public CompletableFuture<ParkedReport> order(ParkedOrder order) {
        return inbox.order(order);
    }

    /** Carries out an order for a leg that does not flow. Its source is left alone, and so is a paused leg's target. */
    public ParkedReport attend(ParkedOrder order) {
        return carrier.attend(order);
    }

    /** Has the leg rest from its next transaction boundary until {@link #resume}, in this process and any other. */
    public void pause() {
        brake.give(true, clock.instant());
        inbox.wake();
    }

    /** Ends a pause. A leg that has stopped is tried again. */
    public void resume() {
        brake.give(false, clock.instant());
        rouse();
    }

    /** By a command or for a window; it may not have let go yet. */
    public boolean paused() {
        return brake.paused();
    }

    public void requireUnpaused() {
        brake.requireUnpaused();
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
        return inbox.awaitRest();
    }

    /** As {@link #settled}, on the calling thread, for a leg that does not run. */
    public List<Problem> settleUnstarted() {
        return carrier.settleUnstarted();
    }

    /** Whether the sink may show a batch that the watchers have yet to hear of. */
    public boolean committing() {
        return carrier.committing();
    }

    /** Shows each committed batch to a watcher, which must not block, until the result is run. */
    public Runnable watch(Consumer<Batch> watcher) {
        return carrier.watch(watcher);
    }

    private void rouse() {
        if (brake.rest() == null) {
            monitor.woke();
        }
        inbox.wake();
    }
}
