package io.millrace.engine;

import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Carries out {@code pause} and {@code resume} for one process's legs. */
public final class Pausing {
    private static final Duration LOOK = Duration.ofMillis(50);
    private static final Duration RETRY = Duration.ofMillis(500);

    /** Another process that shares the board sees a pause within a second, and then ends its transaction. */
    private static final Duration HANDOVER = Duration.ofSeconds(20);

    private final Engine engine;
    private final Consumer<String> notes;

    private interface Settling {
        List<Problem> attempt() throws InterruptedException;
    }

    /** @param notes hears of what could not be done, and does not keep the legs from being paused */
    public Pausing(Engine engine, Consumer<String> notes) {
        this.engine = engine;
        this.notes = notes;
    }

    /** Returns when the running legs have let go. */
    public void pause(PauseOrder order) throws InterruptedException {
        List<Leg> legs = order.legs().stream().map(engine::leg).toList();
        if (!order.whenCaughtUp()) {
            stop(legs);
            return;
        }
        legs.forEach(Leg::requireUnpaused);
        // Capture goes first, so that nothing is left in the queues.
        for (boolean heads : new boolean[] {true, false}) {
            List<Pursuit> pursuits = legs.stream()
                    .map(engine::pursuit)
                    .filter(pursuit -> pursuit.readsSource() == heads)
                    .toList();
            List<Leg> these = pursuits.stream().map(Pursuit::leg).toList();
            List<Leg> needed = new ArrayList<>(these);
            these.forEach(leg -> feeder(leg, legs).ifPresent(needed::add));
            Demand.during(needed, () -> catchUp(pursuits));
            stop(these);
        }
    }

    /** For legs that no process runs. One that was killed may have left files open. */
    public void pauseUnstarted(List<String> ids) throws InterruptedException {
        List<Leg> legs = ids.stream().map(engine::leg).toList();
        legs.forEach(Leg::pause);
        for (Leg leg : legs) {
            settle(leg, leg::settleUnstarted);
        }
    }

    public void resume(PauseOrder order) {
        for (Leg leg : order.legs().stream().map(engine::leg).toList()) {
            leg.resume();
            if (leg.paused()) {
                notes.accept(leg.id() + " goes on only when the pause window of its schedule ends.");
            }
        }
    }

    /** The capture leg that has to flow, also between its runs, for a leg to catch up. */
    private Optional<Leg> feeder(Leg leg, List<Leg> picked) {
        PipelineLegs pipeline = engine.pipelineOf(leg);
        if (pipeline.head().filter(picked::contains).isPresent()) {
            return Optional.empty();
        }
        Optional<Leg> head = pipeline.head().filter(found -> !found.paused());
        if (head.isEmpty() && pipeline.captureRests()) {
            notes.accept(leg.id() + " gets only what its queue holds, since capture is paused or between runs.");
        }
        return head;
    }

    private void catchUp(List<Pursuit> pursuits) throws InterruptedException {
        for (Pursuit pursuit : pursuits) {
            while (!pursuit.arrived()) {
                ProblemException.throwIfAny(pursuit.obstacles().stream()
                        .map(problem -> problem.at(pursuit.leg().id() + " cannot catch up, and was not paused"))
                        .toList());
                Thread.sleep(LOOK.toMillis());
            }
        }
    }

    private void stop(List<Leg> legs) throws InterruptedException {
        legs.forEach(Leg::pause);
        for (Leg leg : legs) {
            settle(leg, () -> ProblemException.resultOf(leg.settled()));
        }
    }

    private void settle(Leg leg, Settling settling) throws InterruptedException {
        Instant deadline = Instant.now().plus(HANDOVER);
        List<Problem> undone = settling.attempt();
        while (undone.stream().anyMatch(problem -> problem.code().equals(LegState.STANDBY_CODE))) {
            if (Instant.now().isAfter(deadline)) {
                throw Problem.passing(
                                "leg-elsewhere",
                                leg.id() + " is paused here, but another process still has it",
                                "Give the command where that process runs.")
                        .exception();
            }
            Thread.sleep(RETRY.toMillis());
            undone = settling.attempt();
        }
        undone.forEach(
                problem -> notes.accept(problem.at(leg.id() + " is paused, but could not finish what it had open")
                        .toString()));
    }
}
