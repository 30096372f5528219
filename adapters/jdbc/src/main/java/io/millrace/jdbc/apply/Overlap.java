package io.millrace.jdbc.apply;

import io.millrace.leg.Bookmark;
import io.millrace.model.Entry;
import io.millrace.model.StreamStart;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether the target may already hold what is coming, as after a replay or a restored dump. That lasts from the start of
 * such a stream until the target has caught up, and travels in the bookmark.
 */
final class Overlap {
    private static final String NOTE = "overlap";

    private volatile boolean lasts;
    private boolean ending;

    /** Returns the bookmark without the note. */
    Bookmark resume(Bookmark stored) {
        lasts = stored.notes().containsKey(NOTE);
        return stored.noting(NOTE, Map.of());
    }

    /** Comes before each commit, and returns the bookmark to store with it. */
    Bookmark follow(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
        boolean begins = false;
        for (Entry entry : entries) {
            begins |= StreamStart.opensOverlap(entry);
        }
        lasts = begins || (lasts && !ending);
        ending = caughtUpTo != null;
        return lasts && !ending ? bookmark.noting(NOTE, Map.of("until", "caught up")) : bookmark;
    }

    boolean lasts() {
        return lasts;
    }
}
