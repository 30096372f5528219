package io.millrace.engine;

import io.millrace.configfile.Target;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.Request;
import io.millrace.leg.Steerable;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One refresh's hold on a pipeline's legs: it gives them requests, and sees how far they are. One thread calls it. */
final class Steering {
    private static final Duration LOOK = Duration.ofMillis(50);
    private static final Duration RETRY = Duration.ofSeconds(1);
    /** Longer than a server takes to end the session of an owner that has died. */
    private static final Duration STANDBY = Duration.ofSeconds(15);

    private static final Problem TAKEN_OVER = Problem.passing(
            LegState.STANDBY_CODE,
            "another process has taken it over",
            "Give the refresh again where 'millrace status' shows the leg running. A load that has begun goes on there.");

    private final PipelineLegs legs;
    private final Leg head;
    private final Map<Target, Steerable> deliveries;
    private final Consumer<String> notes;
    private final Clock clock;
    private final Set<String> toldOf = new HashSet<>();
    private Instant asked = Instant.MAX;
    private Instant lastOwned;

    Steering(PipelineLegs legs, Map<Target, Steerable> deliveries, Consumer<String> notes, Clock clock) {
        this.legs = legs;
        this.head = legs.head().orElseThrow();
        this.deliveries = deliveries;
        this.notes = notes;
        this.clock = clock;
        this.lastOwned = clock.instant();
    }

    Leg head() {
        return head;
    }

    Optional<Steerable> delivery(Target target) {
        return Optional.ofNullable(deliveries.get(target));
    }

    /** The legs that these targets' changes pass through. */
    List<Steerable> toward(List<Target> targets) {
        return Stream.concat(Stream.of(head), targets.stream().flatMap(target -> delivery(target).stream()))
                .toList();
    }

    boolean stopped(Target target) {
        return legs.detachment(target).isPresent()
                || delivery(target)
                        .filter(leg -> leg.status().state() == LegState.STOPPED)
                        .isPresent();
    }

    /** Whether the targets have all that was last asked of capture. */
    boolean done(List<Target> targets) {
        return toward(targets).stream().allMatch(leg -> leg.status().caughtUpTo(asked));
    }

    /** Waits a moment, and tells what the legs wait for. Throws if capture has gone where it cannot be followed. */
    void await(List<Target> targets) throws InterruptedException {
        if (head.status().state() != LegState.STANDBY) {
            lastOwned = clock.instant();
        } else if (lastOwned.plus(STANDBY).isBefore(clock.instant())) {
            throw failure(head, List.of(TAKEN_OVER));
        }
        for (Steerable leg : toward(targets)) {
            LegStatus status = leg.status();
            for (Problem problem : status.problems()) {
                if (status.state() != LegState.STOPPED && toldOf.add(status.id() + " " + problem.code())) {
                    notes.accept(problem.at("Waiting for " + status.id()).toString());
                }
            }
        }
        Thread.sleep(LOOK.toMillis());
    }

    /** As {@link #submit}, for capture. */
    void ask(Request request) throws InterruptedException {
        try {
            asked = submit(head, request);
            lastOwned = clock.instant();
        } catch (ProblemException e) {
            throw e.problem().code().equals(LegState.STANDBY_CODE) ? failure(head, List.of(TAKEN_OVER)) : e;
        }
    }

    /** Waits until the request is durable. If the leg stops instead, the caller finds that in its status. */
    static Instant submit(Steerable leg, Request request) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return leg.request(request).get();
            } catch (ExecutionException e) {
                ProblemException failure = ProblemException.from(e);
                if (failure.lasting()) {
                    return Instant.MAX;
                }
                // A connection that was just lost comes back; one that stays lost is the user's to mend.
                if (attempt == 5) {
                    throw failure(leg, failure.problems());
                }
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    static ProblemException failure(Steerable leg, List<Problem> problems) {
        return new ProblemException(
                problems.stream().map(problem -> problem.at(leg.id())).toList(), null);
    }
}
