package io.millrace.leg;

import io.millrace.problem.Problem;
import io.millrace.state.Board;
import io.millrace.stored.StoredFormat;
import java.time.Instant;
import java.util.Map;

/**
 * The last {@code pause} or {@code resume} that a leg was given. It is kept on the board, which can be written while the
 * target is down. A pause is also noted in the bookmark, for a standby process that has another board.
 */
public record Pause(boolean paused, long epochMillis) {
    private static final StoredFormat<Pause> FORMAT = new StoredFormat<>("pause", 1, Pause.class);
    private static final String NOTE = "pause";
    private static final String SINCE = "since";

    public static Pause read(Board board, String leg) {
        return board.read(name(leg)).map(FORMAT::read).orElse(new Pause(false, 0));
    }

    public static void forget(Board board, String leg) {
        board.delete(name(leg));
    }

    /** The problem of whatever needs the leg to flow. */
    public static Problem inTheWay(String leg) {
        return Problem.lasting(
                LegState.PAUSED_CODE,
                leg + " is paused",
                "Run 'millrace resume', or wait for the end of its pause window, and give the command again.");
    }

    /** A second pause is the same pause. */
    static Pause give(Board board, String leg, boolean paused, Instant now) {
        Pause last = read(board, leg);
        if (paused && last.paused) {
            return last;
        }
        Pause next = new Pause(paused, Math.max(now.toEpochMilli(), last.epochMillis + 1));
        board.write(name(leg), FORMAT.write(next));
        return next;
    }

    Bookmark noteIn(Bookmark bookmark) {
        return bookmark.noting(NOTE, Map.of(SINCE, Long.toString(epochMillis)));
    }

    /** Whether the bookmark tells of a later pause, which was given elsewhere. */
    boolean isOverruledBy(Bookmark bookmark) {
        String since = bookmark.notes().getOrDefault(NOTE, Map.of()).get(SINCE);
        return since != null && Long.parseLong(since) > epochMillis;
    }

    private static String name(String leg) {
        return Board.name("pauses", leg);
    }
}
