package io.millrace.engine;

import java.util.List;

/**
 * What {@code pause} and {@code resume} are asked.
 *
 * @param legs their ids, as the status gives them
 * @param whenCaughtUp whether a pause first waits for everything that the source has committed by now
 */
public record PauseOrder(List<String> legs, boolean whenCaughtUp) {
    public PauseOrder {
        legs = List.copyOf(legs);
    }
}
