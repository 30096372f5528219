package io.millrace.console.monitoring;

import io.millrace.engine.Engine;
import io.millrace.leg.Leg;
import io.millrace.leg.LegStatus;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells whether legs do what they are meant to. */
public final class Readiness {
    private Readiness() {}

    /** The ids of those that do not. Asks no server. */
    public static Set<String> hindered(Engine engine) {
        return engine.legs().stream()
                .map(Leg::status)
                .filter(leg -> isHindered(leg) || engine.scheduler().troubled(leg.id()))
                .map(LegStatus::id)
                .collect(Collectors.toSet());
    }

    private static boolean isHindered(LegStatus leg) {
        return switch (leg.state()) {
            case STARTING, STALLED, RETRYING, STOPPED, NOT_RUNNING -> true;
            case SCHEDULED -> !leg.problems().isEmpty();
            case RUNNING, LOADING, STANDBY, PAUSED -> false;
        };
    }
}
