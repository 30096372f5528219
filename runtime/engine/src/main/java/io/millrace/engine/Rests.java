package io.millrace.engine;

import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.Rest;
import io.millrace.problem.Problem;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells each leg what its pause windows and its runs come to. Any thread may call. */
final class Rests {
    private final Map<Leg, Rest> windows = new HashMap<>();
    private final Map<Leg, Rest> runs = new HashMap<>();

    /** @param until null outside a window */
    synchronized void window(Leg leg, @Nullable Instant until) {
        set(windows, leg, until == null ? null : Rest.pause(until));
    }

    synchronized void betweenRuns(Leg leg, @Nullable Instant next, List<Problem> failure) {
        set(runs, leg, new Rest(LegState.SCHEDULED, next, failure));
    }

    synchronized void inRun(Leg leg) {
        set(runs, leg, null);
    }

    // Telling a leg also tries one that has stopped again, so it is told of changes only.
    private void set(Map<Leg, Rest> kind, Leg leg, @Nullable Rest rest) {
        if (!Objects.equals(rest == null ? kind.remove(leg) : kind.put(leg, rest), rest)) {
            leg.schedule(windows.getOrDefault(leg, runs.get(leg)));
        }
    }
}
