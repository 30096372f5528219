package io.millrace.mysql.binlog;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;

/** The ways in which a log cannot be continued. */
public final class LogFaults {
    public static final String RELOAD = "Reload with 'millrace refresh'.";

    private LogFaults() {}

    public static ProblemException positionGone(String cause) {
        return Problem.lasting(
                        "position-gone",
                        cause + "\nMillrace never skips ahead.",
                        "Connect to the server and the log that the bookmark is for, or reload with 'millrace refresh'.")
                .exception();
    }

    public static ProblemException unreadable(String place, String what) {
        return problem(place, what).exception();
    }

    public static ProblemException malformed(String place, RuntimeException origin) {
        return problem(place, "is followed by a malformed event: " + origin.getMessage())
                .exception(origin);
    }

    private static Problem problem(String place, String what) {
        return Problem.lasting(
                "unreadable-log",
                "the log at " + place + " " + what,
                "If this is a damaged copy of the file, replace it. Otherwise reload with 'millrace refresh'.");
    }
}
