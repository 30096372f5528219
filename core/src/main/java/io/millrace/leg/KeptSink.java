package io.millrace.leg;

import io.millrace.model.Entry;
import io.millrace.parking.Gate;
import io.millrace.parking.Gates;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.parking.Parker;
import io.millrace.parking.Parking;
import io.millrace.problem.ProblemException;
import io.millrace.state.State;
import io.millrace.state.StateStore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sink together with the state and the parked transactions that go with its bookmark. It serves one connection's
 * life, as a sink does. The bookmarks that it takes and gives name no state: that is its own business.
 */
public final class KeptSink implements AutoCloseable {
    private final Sink sink;
    private final StateStore store;
    private final Gates gates;
    private final LegContext.Committer entrance;

    public KeptSink(Sink sink, Keeping keeping) {
        this.sink = sink;
        this.store = keeping.stores().get();
        this.gates = new Gates(store, keeping.onError(), keeping.maxParked());
        this.entrance = attach(sink);
    }

    /** For the calls that store no bookmark. */
    public Sink sink() {
        return sink;
    }

    /** See {@link Sink#open}. Throws if the state that the bookmark names is gone. */
    public Optional<Bookmark> open() {
        return open(false);
    }

    /** See {@link Sink#commit}. */
    public void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
        gates.beginBatch();
        entrance.commit(entries, bookmark, caughtUpTo);
    }

    /** Opens the sink and {@linkplain Sink#reset resets} it. A state that is gone is given up. */
    public void openAndReset(Bookmark bookmark) {
        open(true);
        gates.reset();
        sink.reset(seal(bookmark));
        confirm();
    }

    /** How many transactions are parked. */
    public long parked() {
        return gates.parked();
    }

    /** Whether the last commit ended inside a transaction, so that a replay has to wait. */
    public boolean insideTransaction() {
        return gates.insideTransaction();
    }

    /** @param bookmark the one that the sink holds */
    public ParkedReport attend(ParkedOrder order, Bookmark bookmark) {
        return gates.attend(order, bookmark);
    }

    @Override
    public void close() {
        sink.close();
        store.close();
    }

    private Optional<Bookmark> open(boolean mayLoseState) {
        store.lock();
        sink.own();
        Optional<Bookmark> stored = sink.open();
        try {
            store.resume(stored.map(Bookmark::state).orElse(null));
        } catch (ProblemException e) {
            if (!mayLoseState || !e.problem().code().equals(StateStore.LOST_CODE)) {
                throw e;
            }
            store.resume(null);
        }
        gates.open();
        return stored.map(bookmark -> bookmark.naming(null));
    }

    private Bookmark seal(Bookmark bookmark) {
        return bookmark.naming(store.seal());
    }

    private void confirm() {
        if (store.unsealed()) {
            throw new IllegalStateException("a sink wrote to its state or parked, and did not seal its bookmark");
        }
        store.confirm();
    }

    private LegContext.Committer attach(Sink next) {
        Gate gate = gates.add(next instanceof Parker parker ? parker : Parker.PLAIN, (entries, bookmark, time) -> {
            next.commit(entries, seal(bookmark), time);
            confirm();
        });
        next.attach(new LegContext() {
            @Override
            public State state() {
                return store;
            }

            @Override
            public Parking parking() {
                return gate;
            }

            @Override
            public Bookmark seal(Bookmark bookmark) {
                return KeptSink.this.seal(bookmark);
            }

            @Override
            public Committer handOn(Sink further) {
                return attach(further);
            }
        });
        return gate::commit;
    }
}
