package io.millrace.engine;

import io.millrace.configfile.Target;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells when legs have gone as far as they can toward a time. One thread calls it, every so often. */
public final class CatchUp {

    private static final Duration LOOK = Duration.ofMillis(50);
    // Two sides need four trips to mend a row, and a constraint may make them try again.
    private static final int MOST_TRIPS = 12;

    private final List<PipelineLegs> pipelines;

    private final Map<Leg, Instant> blockedSince = new HashMap<>();
    private Instant time;
    private long exchanged;
    private int trips;

    CatchUp(List<PipelineLegs> pipelines, Instant time) {
        this.pipelines = pipelines;
        this.time = time;
    }

    /** Whether each leg has caught up, has stopped or rests, has been blocked for a minute, or will be given nothing more. */
    public boolean finished() {
        boolean finished = true;
        for (PipelineLegs pipeline : pipelines) {
            boolean fed = pipeline.head()
                    .filter(head -> caughtUp(head) || !givenUp(head))
                    .isPresent();
            finished &= !fed || pipeline.head().filter(this::caughtUp).isPresent();
            for (Target target : pipeline.pipeline().targets()) {
                finished &= pipeline.delivery(target)
                        .map(leg -> caughtUp(leg) || givenUp(leg) || (!fed && drained(pipeline, target)))
                        .orElse(true);
            }
        }
        return finished && !awaitsAnswers();
    }

    /** In two-way replication what has arrived may be answered, so the time moves on until a trip brings nothing. */
    private boolean awaitsAnswers() {
        long changes = pipelines.stream()
                .filter(pipeline -> pipeline.pipeline().origin().twoWay() != null)
                .flatMap(pipeline -> pipeline.legs().stream())
                .mapToLong(leg -> leg.status().changes())
                .sum();
        if (changes == exchanged || trips == MOST_TRIPS) {
            return false;
        }
        exchanged = changes;
        trips++;
        time = Instant.now();
        return true;
    }

    void await() throws InterruptedException {
        while (!finished()) {
            Thread.sleep(LOOK.toMillis());
        }
    }

    /** Whether every source was refused from the outset and nothing is left to deliver, so that waiting is pointless. */
    public boolean refused() {
        return pipelines.stream()
                        .allMatch(pipeline -> pipeline.head()
                                .map(Leg::status)
                                .filter(head -> head.state() == LegState.STOPPED
                                        && head.caughtUpTo() == null
                                        && head.changes() == 0)
                                .isPresent())
                && finished();
    }

    private boolean caughtUp(Leg leg) {
        return leg.status().caughtUpTo(time);
    }

    private boolean givenUp(Leg leg) {
        LegState state = leg.status().state();
        if (state != LegState.RETRYING && state != LegState.STANDBY) {
            blockedSince.remove(leg);
            return state == LegState.STOPPED || state.resting();
        }
        Instant now = Instant.now();
        return blockedSince
                .computeIfAbsent(leg, blocked -> now)
                .plus(Pursuit.PATIENCE)
                .isBefore(now);
    }

    private static boolean drained(PipelineLegs pipeline, Target target) {
        return pipeline.backlog(target)
                .filter(backlog -> backlog.messages() == 0)
                .isPresent();
    }
}
