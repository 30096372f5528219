package io.millrace.engine;

import io.millrace.configfile.operations.Until;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.Turn;
import io.millrace.problem.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One run of some legs: each flows until it has done its part or cannot, and then finishes its sink and rests. */
final class Run {
    private static final Duration LOOK = Duration.ofMillis(50);

    private final Until until;
    private final Clock clock;
    private final Function<Leg, Pursuit> pursuits;
    private final BiConsumer<Leg, List<Problem>> rest;
    private final Instant begun;
    private final List<Part> parts;
    private final List<Part> leaders;

    /** @param rest tells a leg to rest, with the problems that it has had */
    Run(
            List<Leg> legs,
            Until until,
            Clock clock,
            Function<Leg, Pursuit> pursuits,
            BiConsumer<Leg, List<Problem>> rest) {
        this.until = until;
        this.clock = clock;
        this.pursuits = pursuits;
        this.rest = rest;
        this.begun = clock.instant();
        this.parts = legs.stream().map(Part::new).toList();
        List<Part> readers =
                parts.stream().filter(part -> part.pursuit.readsSource()).toList();
        this.leaders = readers.isEmpty() ? parts : readers;
    }

    /**
     * @param moreToCome whether another run may still add to the legs' queues
     * @param standsBy whether it waits for as long as another process has a leg
     */
    void complete(BooleanSupplier moreToCome, Turn turn, boolean standsBy) throws InterruptedException {
        while (!turn.taken() && !parts.stream().allMatch(part -> part.over)) {
            Thread.sleep(LOOK.toMillis());
            boolean fed = !moreToCome.getAsBoolean();
            boolean led = leaders.stream().allMatch(part -> part.over);
            for (Part part : parts) {
                if (!part.over && (led || leaders.contains(part))) {
                    part.look(fed, standsBy);
                }
            }
        }
    }

    /** What the sources gave or, in a target's own run, what it got. */
    long changes() {
        return leaders.stream()
                .mapToLong(part -> part.leg.status().changes() - part.changesBefore)
                .sum();
    }

    /** The legs that a pause kept from doing their part. */
    List<Leg> paused() {
        return parts.stream().filter(part -> part.paused).map(part -> part.leg).toList();
    }

    Map<String, List<Problem>> failures() {
        return parts.stream()
                .filter(part -> !part.problems.isEmpty())
                .collect(Collectors.toMap(part -> part.leg.id(), part -> part.problems));
    }

    private boolean limitReached() {
        return (until.rows() != null && changes() >= until.rows())
                || (until.elapsed() != null && !clock.instant().isBefore(begun.plus(until.elapsed())));
    }

    private final class Part {
        final Leg leg;
        final long changesBefore;
        Pursuit pursuit;
        long changesSeen;
        Instant lastChange = begun;
        boolean idle;
        boolean ending;
        boolean paused;
        boolean over;
        List<Problem> problems = List.of();

        Part(Leg leg) {
            this.leg = leg;
            this.pursuit = pursuits.apply(leg);
            this.changesBefore = leg.status().changes();
            this.changesSeen = changesBefore;
        }

        void look(boolean mayArrive, boolean standsBy) throws InterruptedException {
            LegStatus status = leg.status();
            if (status.state() == LegState.PAUSED) {
                paused = true;
                over = true;
                rest.accept(leg, problems);
            } else if (ending) {
                settle();
            } else if (!standsBy || status.state() != LegState.STANDBY) {
                problems = pursuit.obstacles();
                ending = !problems.isEmpty() || isDone(status, mayArrive);
                if (leaders.stream().anyMatch(leader -> leader.paused)) {
                    // The run goes on after the pause, and the load with it.
                    problems = problems.stream()
                            .filter(problem -> !problem.equals(Pursuit.LOAD_UNFINISHED))
                            .toList();
                }
                if (ending) {
                    rest.accept(leg, problems);
                }
            }
        }

        private boolean isDone(LegStatus status, boolean mayArrive) {
            if (!leaders.contains(this)) {
                return pursuit.arrived();
            }
            // Whatever follows the run would see a half-loaded table.
            if (status.state() == LegState.RUNNING && limitReached()) {
                return true;
            }
            return hasIdled(status) && mayArrive && pursuit.arrived();
        }

        private boolean hasIdled(LegStatus status) {
            if (until.idle() == null) {
                return true;
            }
            if (status.changes() != changesSeen) {
                changesSeen = status.changes();
                lastChange = clock.instant();
                idle = false;
            } else if (!idle && !clock.instant().isBefore(lastChange.plus(until.idle()))) {
                // The source may know of something that has not come yet.
                pursuit = pursuits.apply(leg);
                idle = true;
            }
            return idle;
        }

        private void settle() throws InterruptedException {
            List<Problem> undone;
            try {
                undone = leg.settled().get();
            } catch (ExecutionException stillFlowing) {
                return;
            }
            if (problems.isEmpty()
                    && undone.stream().anyMatch(problem -> problem.code().equals(LegState.STANDBY_CODE))) {
                return;
            }
            if (problems.isEmpty()) {
                problems = undone.isEmpty()
                        ? LegReport.of(leg.status(), null, null).problems()
                        : undone;
                rest.accept(leg, problems);
            }
            over = true;
        }
    }
}
