package io.millrace.engine;

import io.millrace.config.LoadMode;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.leg.Sink;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Decides whether a pipeline that has never run may begin. */
final class FirstRun {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Duration LOOK = Duration.ofMillis(200);

    private FirstRun() {}

    static void check(Pipeline pipeline, Config config) {
        ProblemException.throwIfAny(obstacles(pipeline, config));
        Pipeline opposite = config.opposite(pipeline).orElse(null);
        if (opposite == null) {
            return;
        }
        // Were one direction to begin alone, it would carry over what the user does to mend the other.
        ProblemException.throwIfAny(obstacles(opposite, config).stream()
                .map(problem -> problem.at(opposite.name()))
                .toList());
        if (pipeline.targets().get(0).load() != LoadMode.NONE) {
            awaitCapture(opposite);
        }
    }

    // A target that is merely down must not hold the others back.
    private static List<Problem> obstacles(Pipeline pipeline, Config config) {
        return Inspection.problems(pipeline, config).stream()
                .filter(Problem::lasting)
                .toList();
    }

    /** A write to the side that is loaded is then either captured, or there when the load looks for rows. */
    private static void awaitCapture(Pipeline opposite) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!hasDelivered(opposite)) {
            if (System.nanoTime() - deadline > 0) {
                throw Problem.passing(
                                "awaiting-opposite",
                                "nothing is loaded until " + opposite.name() + " has begun, or a write could be missed",
                                "Run both pipelines. If this goes on, see what 'millrace status' says of that one.")
                        .exception();
            }
            LockSupport.parkNanos(LOOK.toNanos());
        }
    }

    // The target's bookmark can be read whichever process runs the legs.
    private static boolean hasDelivered(Pipeline pipeline) {
        try (Sink sink = pipeline.targets().get(0).definition().sink()) {
            return sink.open().filter(bookmark -> bookmark.position() != null).isPresent();
        }
    }
}
