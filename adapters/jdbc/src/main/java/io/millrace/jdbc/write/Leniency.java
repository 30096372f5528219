package io.millrace.jdbc.write;

import io.millrace.model.TableName;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * When, outside a load, a change need not meet the row or the gap that it expects.
 *
 * @param replaysLoad see {@link io.millrace.parking.Parking#replaysLoadOf}
 * @param overlaps whether the target may already hold what is coming
 */
public record Leniency(Predicate<TableName> replaysLoad, BooleanSupplier overlaps) {
    public boolean covers(TableName table) {
        return overlaps.getAsBoolean() || replaysLoad.test(table);
    }

    /** An overlap leaves a table to its rules for conflicts, which guard what others have written there. */
    Destination applyTo(Destination destination) {
        boolean loose = (overlaps.getAsBoolean() && !destination.isArbitrated())
                || replaysLoad.test(destination.layout.source().name());
        return loose ? destination.loosened() : destination;
    }
}
