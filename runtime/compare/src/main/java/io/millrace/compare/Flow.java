package io.millrace.compare;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.engine.LegIds;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.model.Batch;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stream that reaches one target, if this process delivers it. */
final class Flow {
    private static final Duration LOOK = Duration.ofMillis(10);
    private static final Set<LegState> GOING =
            Set.of(LegState.STARTING, LegState.LOADING, LegState.RUNNING, LegState.STALLED, LegState.RETRYING);

    private final @Nullable Leg delivery;
    private final List<Leg> legs;
    private final Duration patience;
    private final Work work;
    private final @Nullable Flow opposite;
    private boolean awake;

    /**
     * @param back the other direction of two-way replication
     * @param running the legs of this process
     */
    Flow(Pipeline pipeline, Target target, @Nullable Pipeline back, List<Leg> running, Duration patience, Work work) {
        String id = LegIds.of(pipeline, target);
        this.legs = running.stream()
                .filter(leg -> leg.id().equals(id) || leg.id().equals(LegIds.head(pipeline)))
                .toList();
        this.delivery =
                legs.stream().filter(leg -> leg.id().equals(id)).findFirst().orElse(null);
        this.patience = patience;
        this.work = work;
        Flow other = back == null ? null : new Flow(back, back.targets().get(0), null, running, patience, work);
        this.opposite = other == null || other.delivery == null ? null : other;
    }

    /** Has legs that wait for their schedule flow, until the result is run. */
    Runnable wake() {
        awake = true;
        List<Runnable> ends = legs.stream().map(Leg::demand).toList();
        return () -> ends.forEach(Runnable::run);
    }

    /** Why changes do not reach the target, if they do not. */
    Optional<String> halt() {
        if (delivery == null) {
            return Optional.of("the pipeline is not running");
        }
        return legs.stream()
                .map(Leg::status)
                .filter(status -> !GOING.contains(status.state()))
                .filter(status -> !awake || status.state() != LegState.SCHEDULED)
                // Another process reads the source then.
                .filter(status ->
                        status.state() != LegState.STANDBY || status.id().equals(delivery.id()))
                .map(status -> status.id() + " is " + status.state().label())
                .findFirst()
                .or(() -> opposite == null ? Optional.empty() : opposite.halt());
    }

    boolean committing() {
        return delivery != null && delivery.committing();
    }

    long parked() {
        return legs.stream().mapToLong(leg -> leg.status().parked()).sum();
    }

    long waiting() {
        return legs.stream().mapToLong(leg -> leg.status().waiting()).sum();
    }

    /** Waits until the target has all that the source had committed by then. False if changes do not reach it. */
    boolean catchUp(Instant time) throws InterruptedException {
        return await(status -> status.caughtUpTo(time));
    }

    /** In two-way replication, waits until the source has all that the target had committed by then. */
    void catchUpOpposite(Instant time) throws InterruptedException {
        if (opposite != null) {
            opposite.catchUp(time);
        }
    }

    /** Waits until this holds of the target's leg. False if changes do not reach the target. */
    boolean await(Predicate<LegStatus> reached) throws InterruptedException {
        LegStatus last = null;
        Instant progressed = Instant.now();
        while (delivery != null && halt().isEmpty()) {
            LegStatus status = delivery.status();
            if (reached.test(status)) {
                return true;
            }
            if (last != null
                    && (status.changes() != last.changes()
                            || !Objects.equals(status.caughtUpTo(), last.caughtUpTo()))) {
                progressed = Instant.now();
            } else if (progressed.plus(patience).isBefore(Instant.now())) {
                throw stuck(status);
            }
            last = status;
            work.pause(LOOK);
        }
        return false;
    }

    /** Shows each batch once the target has committed it, until the result is run. */
    Runnable watch(Consumer<Batch> watcher) {
        return delivery == null ? () -> {} : delivery.watch(watcher);
    }

    Runnable watchOpposite(Consumer<Batch> watcher) {
        return opposite == null ? () -> {} : opposite.watch(watcher);
    }

    private ProblemException stuck(LegStatus status) {
        return Problem.passing(
                        "not-caught-up",
                        status.id() + " has not caught up with the source, and has made no progress for "
                                + patience.toSeconds()
                                + " seconds\nA row that is late cannot be told from one that is wrong.",
                        "See 'millrace status'. For a source that looks for changes only now and then, give --wait more than its 'poll'.")
                .exception();
    }
}
