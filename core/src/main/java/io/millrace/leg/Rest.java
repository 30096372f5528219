package io.millrace.leg;

import io.millrace.problem.Problem;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a leg is to keep away from its source and its sink.
 *
 * @param state {@link LegState#PAUSED} or {@link LegState#SCHEDULED}
 * @param until when it will flow again, if that is known
 * @param problems why its last run failed
 */
public record Rest(LegState state, @Nullable Instant until, List<Problem> problems) {
    public static Rest pause(@Nullable Instant until) {
        return new Rest(LegState.PAUSED, until, List.of());
    }
}
