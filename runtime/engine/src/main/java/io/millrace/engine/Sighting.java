package io.millrace.engine;

import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.SourceReport;
import io.millrace.problem.Problem;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a refresh in another process needs to know of a leg.
 *
 * @param caughtUpTo in ISO 8601, by the clock of the process that captures
 */
public record Sighting(
        LegState state,
        List<Problem> problems,
        long parked,
        @Nullable String caughtUpTo) {
    static Sighting of(LegStatus status) {
        Instant time = status.caughtUpTo();
        return new Sighting(status.state(), status.problems(), status.parked(), time == null ? null : time.toString());
    }

    public LegStatus status(String leg) {
        Instant time = caughtUpTo == null ? null : Instant.parse(caughtUpTo);
        return new LegStatus(leg, state, problems, SourceReport.NOTHING, 0, parked, 0, time, null, null);
    }
}
