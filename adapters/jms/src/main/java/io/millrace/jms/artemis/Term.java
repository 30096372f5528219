package io.millrace.jms.artemis;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A time through which one broker of a pair has answered without a break. A broker loses its place to its backup only
 * after a longer break, so what it says within a term is true. What it says later may not be: a primary that wakes
 * from a freeze confirms commits that its backup never got, until it finds that it has been replaced.
 */
final class Term {
    /** A ZooKeeper session of four seconds outlasts the last sign of life by at least two thirds of that. */
    static final Duration BREAK = Duration.ofMillis(2500);

    // A replaced primary stops within a third of its ZooKeeper session after it wakes.
    private static final Duration PROBATION = Duration.ofSeconds(2);

    private final String broker;
    private final long begun = System.nanoTime();
    private final Set<Runnable> atTheEnd = new HashSet<>();
    private volatile long heard = begun;
    private volatile boolean ended;

    Term(String broker) {
        this.broker = broker;
    }

    /** Notes the answer to a question that was put at the given {@link System#nanoTime}. */
    void answered(long asked) {
        require();
        heard = asked;
    }

    boolean lasts() {
        return !ended && System.nanoTime() - heard < BREAK.toNanos();
    }

    /** Whether the broker has answered for longer than a replaced one can. */
    boolean proven() {
        return heard - begun >= PROBATION.toNanos();
    }

    void require() {
        if (!lasts()) {
            throw over();
        }
    }

    ProblemException over() {
        return Problem.passing(
                        ArtemisFailures.UNAVAILABLE,
                        broker + ": the active broker has stopped answering",
                        "Nothing, if its backup takes over: Millrace goes on there.")
                .exception();
    }

    /** Has the action run when the term ends, or now if it has. Running the result calls that off. */
    Runnable atTheEnd(Runnable action) {
        synchronized (atTheEnd) {
            if (!ended) {
                atTheEnd.add(action);
                return () -> forget(action);
            }
        }
        action.run();
        return () -> {};
    }

    boolean inUse() {
        synchronized (atTheEnd) {
            return !atTheEnd.isEmpty();
        }
    }

    void end() {
        List<Runnable> actions;
        synchronized (atTheEnd) {
            ended = true;
            actions = List.copyOf(atTheEnd);
            atTheEnd.clear();
        }
        actions.forEach(Runnable::run);
    }

    private void forget(Runnable action) {
        synchronized (atTheEnd) {
            atTheEnd.remove(action);
        }
    }
}
