package io.millrace.jdbc.log;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Instant;

/** What moving a bookmark has in common in all logs. */
public final class Moves {
    private Moves() {}

    /** Refuses what is no place in the log as it is now. */
    public static StartPoint point(String text) {
        StartPoint point;
        try {
            point = StartPoint.parse(text);
        } catch (IllegalArgumentException e) {
            throw unreadable(e);
        }
        if (point.equals(StartPoint.LOAD)
                || point.time().filter(Instant.now()::isBefore).isPresent()) {
            throw refusal(text + " is no place in the log", "Give now, a position, or a time that is past.");
        }
        return point;
    }

    /** A load's rows belong at their own places in the log. */
    public static void requireNoLoad(StoredLoads loads) {
        if (!loads.groups().isEmpty()) {
            throw refusal("a load is going on", "Let it end, and give the command again.");
        }
    }

    public static ProblemException unreadable(IllegalArgumentException cause) {
        return refusal(String.valueOf(cause.getMessage()), "Give now, a position or a time.");
    }

    public static ProblemException refusal(String cause, String fix) {
        return Problem.lasting("cannot-move", cause, fix).exception();
    }

    /** @param offset how many changes of the next transaction have been given out */
    public static String describe(String place, long offset, StoredLoads loads) {
        return place
                + (offset > 0 ? ", " + offset + " changes into a transaction" : "")
                + (loads.groups().isEmpty() ? "" : ", loading");
    }
}
