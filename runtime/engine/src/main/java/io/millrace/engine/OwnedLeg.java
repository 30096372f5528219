package io.millrace.engine;

import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.Request;
import io.millrace.leg.Steerable;
import io.millrace.problem.Problem;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A delivery leg for one refresh: this process's own while that has it, and otherwise the one that does. */
record OwnedLeg(@Nullable Leg own, Steerable elsewhere) implements Steerable {
    @Override
    public String id() {
        return elsewhere.id();
    }

    @Override
    public LegStatus status() {
        LegStatus status = owner().status();
        if (owner().equals(elsewhere) && status.state().resting()) {
            throw Problem.lasting(
                            LegState.PAUSED_CODE,
                            id() + " rests in another process, so it cannot be loaded now",
                            "Run 'millrace resume', or wait until it runs. A load that has begun reaches it then.")
                    .exception();
        }
        return status;
    }

    @Override
    public CompletableFuture<Instant> request(Request request) {
        return owner().request(request);
    }

    /** A leg that has stopped here may well flow, or wait for its target, in another process, and is then not to be reloaded. */
    private Steerable owner() {
        if (own == null || own.status().state() == LegState.STANDBY) {
            return elsewhere;
        }
        if (own.status().state() != LegState.STOPPED) {
            return own;
        }
        LegState there = elsewhere.status().state();
        return there == LegState.STOPPED ? own : elsewhere;
    }
}
