package io.millrace.leg;

import io.millrace.problem.Problem;

/** How a source, a sink or a store says that another process owns the leg. */
public final class Standby {
    private Standby() {}

    public static Problem because(String cause) {
        return Problem.passing(
                LegState.STANDBY_CODE,
                cause,
                "Nothing, if another Millrace runs this pipeline: this one takes over when that one ends.");
    }
}
