package io.millrace.parking;

import static java.util.Objects.requireNonNull;

import io.millrace.config.OnError;
import io.millrace.config.Size;
import io.millrace.leg.Bookmark;
import io.millrace.leg.LegContext;
import io.millrace.problem.Problem;
import io.millrace.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A leg's gates and the lot that they share, for one connection's life. It carries out the orders of users. */
public final class Gates {
    private final State state;
    private final OnError onError;
    private final Size limit;
    // The first is the nearest to the target, and so holds the older changes.
    private final List<Gate> gates = new ArrayList<>();
    private @Nullable Lot lot;
    private boolean inUse;
    private boolean full;

    /** The tables that were loading when the transactions now being replayed came. */
    Set<String> replayedLoads = Set.of();

    public Gates(State state, OnError onError, Size limit) {
        this.state = state;
        this.onError = onError;
        this.limit = limit;
    }

    /** Adds a gate that is nearer to the target than those before it. */
    public Gate add(Parker parker, LegContext.Committer sink) {
        gates.add(0, new Gate(this, state, parker, sink));
        return gates.get(0);
    }

    /** Called once the state is at the bookmark. */
    public void open() {
        lot = new Lot(state);
        for (int stage = 0; stage < gates.size(); stage++) {
            gates.get(stage).open(stage);
        }
    }

    /** Called before each commit that comes from the source. */
    public void beginBatch() {
        boolean empty = parked() == 0 && gates.stream().allMatch(Gate::isClear);
        if (empty) {
            lot().renumber();
        }
        inUse = !empty || wanted() || gates.stream().anyMatch(Gate::parksUnasked);
        // A leg that stopped inside a transaction could not replay its way out.
        full = parked() > 0 && lot().bytes() >= limit.bytes() && !insideTransaction();
    }

    /** Forgets unfinished transactions and loads, and what was parked before steps that the config no longer has. */
    public void reset() {
        gates.forEach(Gate::reset);
        lot().all().filter(transaction -> transaction.stage() >= gates.size()).forEach(lot()::remove);
    }

    public long parked() {
        return lot().count();
    }

    public boolean insideTransaction() {
        return entrance().isInside();
    }

    /** A replay must not be ordered {@link #insideTransaction}. */
    public ParkedReport attend(ParkedOrder order, Bookmark bookmark) {
        List<Long> unknown = order.numbers().stream()
                .filter(number -> lot().find(number).isEmpty())
                .sorted()
                .toList();
        long done = 0;
        if (unknown.isEmpty() && parked() > 0 && order.action() != ParkedOrder.Action.LIST) {
            inUse = true;
            full = false;
            done = order.action() == ParkedOrder.Action.REPLAY ? replay(order, bookmark) : discard(order);
            entrance().commit(List.of(), bookmark, null);
        }
        return new ParkedReport(
                done, parked(), unknown, meant(order).limit(order.limit()).toList());
    }

    Lot lot() {
        return requireNonNull(lot);
    }

    boolean wanted() {
        return onError == OnError.PARK;
    }

    boolean inUse() {
        return inUse;
    }

    void requireRoom() {
        if (full && lot().bytes() >= limit.bytes()) {
            throw Problem.lasting(
                            "parking-full",
                            "the parked transactions have reached max-parked, " + limit,
                            "Replay or discard them with 'millrace parked', reload with 'millrace refresh', or raise max-parked.")
                    .exception();
        }
    }

    private Gate entrance() {
        return gates.get(gates.size() - 1);
    }

    private Stream<Parked> meant(ParkedOrder order) {
        return lot().all().filter(transaction -> order.means(transaction.number()));
    }

    private long discard(ParkedOrder order) {
        long before = parked();
        // The rest of one that is still arriving would reach the sink without its start.
        meant(order)
                .filter(transaction -> !entrance().isInside(transaction.number()))
                .forEach(lot()::remove);
        return before - parked();
    }

    private long replay(ParkedOrder order, Bookmark bookmark) {
        // Steps may owe the rest of a transaction, which nothing must interrupt.
        entrance().commit(List.of(), bookmark, null);
        long done = 0;
        for (Gate gate : gates) {
            Replay replay = new Replay(gate, lot(), gate.bookmark());
            meant(order)
                    .filter(transaction -> transaction.stage() == gate.stage())
                    .forEach(replay::add);
            done += replay.finish();
        }
        return done;
    }
}
