package io.millrace.compare;

import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * What to compare. All but the pipeline may be left out of a call.
 *
 * @param targets empty for every target
 * @param tables patterns of the source's tables; empty for every table
 * @param atRest whether the targets must also have every change, and the source get none meanwhile
 * @param limit how many differences of a table are named; 0 for {@link #USUAL_LIMIT}
 * @param waitSeconds how long a target may make no progress while it is waited for; 0 for {@link #USUAL_WAIT}
 */
public record CompareOrder(
        String pipeline,
        List<String> targets,
        List<String> tables,
        boolean repair,
        boolean atRest,
        int limit,
        long waitSeconds) {
    public static final int USUAL_LIMIT = 20;
    public static final int MOST_NAMED = 10_000;
    public static final Duration USUAL_WAIT = Duration.ofMinutes(1);

    public CompareOrder {
        targets = List.copyOf(Objects.requireNonNullElse(targets, List.of()));
        tables = List.copyOf(Objects.requireNonNullElse(tables, List.of()));
        limit = limit < 1 ? USUAL_LIMIT : Math.min(limit, MOST_NAMED);
        waitSeconds = waitSeconds < 1 ? USUAL_WAIT.toSeconds() : waitSeconds;
    }

    /** The same for one target. */
    public CompareOrder of(String target) {
        return new CompareOrder(pipeline, List.of(target), tables, repair, atRest, limit, waitSeconds);
    }
}
