package io.millrace.console.monitoring;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A leg's past at even steps, the oldest first. A point is null where nothing is known.
 *
 * @param endMillis when the last step began, since 1970
 * @param changesPerSecond each step's mean
 * @param lagMillis each step's greatest
 */
public record Series(
        String leg,
        long stepMillis,
        long endMillis,
        List<@Nullable Double> changesPerSecond,
        List<@Nullable Long> lagMillis) {}
