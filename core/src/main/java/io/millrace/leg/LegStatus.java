package io.millrace.leg;

import io.millrace.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A leg at one moment.
 *
 * @param problems why it is not flowing
 * @param changes how many changes this process has committed for it
 * @param parked how many transactions are parked
 * @param waiting how many rows its steps hold back
 * @param caughtUpTo see {@link Batch#caughtUpTo}
 * @param lag how far the sink is behind the pipeline's source; null until that is known
 * @param restsUntil see {@link Rest#until}
 */
public record LegStatus(
        String id,
        LegState state,
        List<Problem> problems,
        SourceReport source,
        long changes,
        long parked,
        long waiting,
        @Nullable Instant caughtUpTo,
        @Nullable Duration lag,
        @Nullable Instant restsUntil) {

    public boolean caughtUpTo(Instant time) {
        return caughtUpTo != null && !caughtUpTo.isBefore(time);
    }
}
