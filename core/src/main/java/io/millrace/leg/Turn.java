package io.millrace.leg;

import java.util.Map;
import java.util.function.LongPredicate;

/**
 * A leg's part in one run of a schedule. Processes that share no board have only the bookmark in common, so the one that
 * has made the run notes that there, and the others leave it out. Any thread may call.
 */
public final class Turn {
    private static final String NOTE = "run";
    private static final String BEGUN = "begun";

    private final long begunMillis;
    private final LongPredicate doesInstead;
    private volatile boolean taken;

    /** @param doesInstead whether a run that began at the given time makes this one needless */
    public Turn(long begunMillis, LongPredicate doesInstead) {
        this.begunMillis = begunMillis;
        this.doesInstead = doesInstead;
    }

    /** Whether the leg has found that another process has made the run. */
    public boolean taken() {
        return taken;
    }

    void requireUntaken(Bookmark stored) {
        String begun = stored.notes().getOrDefault(NOTE, Map.of()).get(BEGUN);
        if (begun != null && doesInstead.test(Long.parseLong(begun))) {
            taken = true;
            throw Standby.because("another process has made this run").exception();
        }
    }

    Bookmark noteIn(Bookmark bookmark) {
        return bookmark.noting(NOTE, Map.of(BEGUN, Long.toString(begunMillis)));
    }

    static Bookmark withoutNote(Bookmark bookmark) {
        return bookmark.noting(NOTE, Map.of());
    }
}
