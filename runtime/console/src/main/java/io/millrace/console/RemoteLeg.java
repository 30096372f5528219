package io.millrace.console;

import io.millrace.engine.Sighting;
import io.millrace.engine.SteeringOrder;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.Request;
import io.millrace.leg.Steerable;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A delivery leg as its owner on the broker runs it, whichever process that is at the moment. One thread calls it. */
final class RemoteLeg implements Steerable {
    private static final Duration FRESH = Duration.ofMillis(300);

    private final String id;
    private final Relay relay;
    private @Nullable ApiClient owner;
    private @Nullable LegStatus last;
    private long asked;

    RemoteLeg(String id, Relay relay) {
        this.id = id;
        this.relay = relay;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public LegStatus status() {
        if (last == null || System.nanoTime() - asked > FRESH.toNanos()) {
            try {
                last = give(SteeringOrder.look(id)).status(id);
            } catch (ProblemException e) {
                if (e.lasting()) {
                    throw e;
                }
                last = new Sighting(LegState.RETRYING, e.problems(), 0, null).status(id);
            }
            asked = System.nanoTime();
        }
        return last;
    }

    @Override
    public CompletableFuture<Instant> request(Request request) {
        last = null;
        try {
            give(SteeringOrder.of(id, request));
            return CompletableFuture.completedFuture(Instant.now());
        } catch (ProblemException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Sighting give(SteeringOrder order) {
        ApiClient process = owner == null ? findOwner() : owner;
        owner = null;
        Sighting sighting = process.answers(Calls.STEER, order).get(0);
        // Any other state may mean that another process has taken over.
        owner = sighting.state() == LegState.RUNNING || sighting.state() == LegState.LOADING ? process : null;
        return sighting;
    }

    private ApiClient findOwner() {
        return new Census(relay.running(List.of(id)))
                .owner(id)
                .orElseThrow(() -> Problem.passing(
                                "leg-not-running",
                                "no process on the broker runs it",
                                "Start one, as with 'millrace run --only " + id + "'.")
                        .exception());
    }
}
