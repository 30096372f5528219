package io.millrace.engine;

import io.millrace.configfile.Target;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.problem.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one leg toward having everything that its source had committed by now. One thread calls it, every so often. */
final class Pursuit {
    /** What is meant to end must not wait for ever on a system that is down. */
    static final Duration PATIENCE = Duration.ofMinutes(1);

    /** Each look at a queue costs a call to the broker. */
    private static final Duration QUEUE_LOOK = Duration.ofMillis(100);

    static final Problem LOAD_UNFINISHED = Problem.lasting(
            "load-unfinished",
            "it has only a part of a load, and capture is paused or between runs",
            "Let capture go on until the load has ended.");

    private final PipelineLegs pipeline;
    private final Leg leg;
    private final @Nullable Target queued;
    private final Instant time = Instant.now();
    private final Clock clock;
    private @Nullable Instant blockedSince;
    private long looked = System.nanoTime() - QUEUE_LOOK.toNanos();
    private int emptyLooks;

    /** @param clock measures the patience */
    Pursuit(PipelineLegs pipeline, Leg leg, Clock clock) {
        this.pipeline = pipeline;
        this.leg = leg;
        this.queued = pipeline.pipeline().targets().stream()
                .filter(target -> pipeline.delivery(target).equals(Optional.of(leg)))
                .findFirst()
                .orElse(null);
        this.clock = clock;
    }

    Leg leg() {
        return leg;
    }

    boolean readsSource() {
        return queued == null;
    }

    /** While capture rests no later time will come, and a target has all there is once its queue is empty. */
    boolean arrived() {
        if (queued == null || !pipeline.captureRests()) {
            return leg.status().caughtUpTo(time);
        }
        // Only a leg that has connected shows whether it is in a load.
        return pipeline.detachment(queued).isEmpty()
                && drained(queued)
                && !Set.of(LegState.STARTING, LegState.LOADING)
                        .contains(leg.status().state());
    }

    /** Why it will not arrive; none while there is hope. */
    List<Problem> obstacles() {
        List<Problem> problems = hindrances();
        if (problems.isEmpty()) {
            blockedSince = null;
            return problems;
        }
        Instant now = clock.instant();
        blockedSince = blockedSince == null ? now : blockedSince;
        boolean hopeless = problems.stream().anyMatch(Problem::lasting)
                || blockedSince.plus(PATIENCE).isBefore(now);
        return hopeless ? problems : List.of();
    }

    private List<Problem> hindrances() {
        LegStatus status = leg.status();
        if (isBlocked(status)) {
            return status.problems();
        }
        if (queued == null) {
            return List.of();
        }
        List<Problem> upstream = pipeline.detachment(queued)
                .map(List::of)
                .or(() -> pipeline.head()
                        .map(Leg::status)
                        .filter(Pursuit::isBlocked)
                        .map(LegStatus::problems))
                .or(() -> status.state() == LegState.LOADING && pipeline.captureRests()
                        ? Optional.of(List.of(LOAD_UNFINISHED))
                        : Optional.empty())
                .orElse(status.state() == LegState.STALLED ? status.problems() : List.of());
        return upstream.isEmpty() || !drained(queued) ? List.of() : upstream;
    }

    private static boolean isBlocked(LegStatus status) {
        return status.state() == LegState.STOPPED
                || status.state() == LegState.RETRYING
                || status.state() == LegState.STANDBY;
    }

    /** It takes two looks, because a broker's count may miss a message that it is just passing on. */
    private boolean drained(Target target) {
        if (System.nanoTime() - looked >= QUEUE_LOOK.toNanos()) {
            boolean empty = pipeline.backlog(target)
                    .filter(backlog -> backlog.messages() == 0)
                    .isPresent();
            emptyLooks = empty ? Math.min(2, emptyLooks + 1) : 0;
            looked = System.nanoTime();
        }
        return emptyLooks == 2;
    }
}
