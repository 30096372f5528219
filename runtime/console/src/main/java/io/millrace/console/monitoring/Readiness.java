package io.millrace.console.monitoring;

import io.millrace.engine.Engine;
import io.millrace.leg.LegState;
import java.util.Set;

/** Tells whether legs do what they are meant to. */
public final class Readiness {
    private static final Set<LegState> HINDERED =
            Set.of(LegState.STARTING, LegState.STALLED, LegState.RETRYING, LegState.STOPPED, LegState.NOT_RUNNING);

    private Readiness() {}

    /** Asks no server. */
    public static boolean of(Engine engine) {
        return engine.legs().stream().allMatch(leg -> of(leg.status().state()));
    }

    static boolean of(LegState state) {
        return !HINDERED.contains(state);
    }
}
