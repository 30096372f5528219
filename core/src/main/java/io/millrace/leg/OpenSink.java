package io.millrace.leg;

import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A leg's sink with the bookmark that it holds. It serves one connection's life, on the leg's thread. */
final class OpenSink {
    private final KeptSink kept;
    private Bookmark bookmark;

    private OpenSink(KeptSink kept, Bookmark bookmark) {
        this.kept = kept;
        this.bookmark = bookmark;
    }

    /** Reads the bookmark, and stores in it whatever the config or a request has changed. */
    static OpenSink resume(LegDefinition leg, KeptSink kept, Source source, @Nullable Request request, Brake brake) {
        if (request instanceof Request.Move move) {
            Bookmark moved = Bookmarks.moved(move, leg);
            kept.openAndReset(moved);
            return new OpenSink(kept, moved);
        }
        Bookmark stored = kept.open().orElse(null);
        if (stored == null && request instanceof Request.Jump jump) {
            Bookmark marked = Bookmarks.jumped(Bookmarks.first(leg), jump, leg, Set.of());
            kept.commit(List.of(), marked, null);
            return new OpenSink(kept, marked);
        }
        if (stored == null) {
            leg.firstRunCheck().run();
            source.requireFirstRun();
            kept.sink().requireFirstRun();
        } else {
            brake.requireNothingElsewhere(stored);
            verify(leg, kept, stored);
        }
        // The note of a run goes with the first batch, when this process is sure to own the leg.
        Bookmark before = stored == null ? Bookmarks.first(leg) : Turn.withoutNote(stored);
        Bookmark next = Bookmarks.withConfiguredTargets(before, leg);
        if (request instanceof Request.Refresh refresh) {
            next = Bookmarks.requested(next, refresh);
        } else if (request instanceof Request.Jump jump) {
            next = Bookmarks.jumped(next, jump, leg, kept.sink().detached().keySet());
        }
        // A leg with targets thus has a bookmark before its source creates anything.
        if (!next.equals(before)) {
            kept.commit(List.of(), next, null);
        }
        return new OpenSink(kept, next);
    }

    /** Empty for a leg that has never run. */
    static Optional<OpenSink> asItIs(LegDefinition leg, KeptSink kept) {
        return kept.open().map(stored -> {
            verify(leg, kept, stored);
            return new OpenSink(kept, stored);
        });
    }

    /** Carries out an order on a sink that is not yet open, and has no source. */
    static ParkedReport attend(LegDefinition leg, KeptSink kept, ParkedOrder order) {
        Bookmark bookmark = kept.open().orElseGet(() -> Bookmarks.first(leg));
        if (order.action() == ParkedOrder.Action.REPLAY && kept.parked() > 0) {
            verify(leg, kept, bookmark);
            if (kept.insideTransaction()) {
                throw Problem.passing(
                                "inside-transaction",
                                "the leg ended in the middle of a large transaction",
                                "Start 'millrace run', and replay while it runs or after it has caught up.")
                        .exception();
            }
        }
        return kept.attend(order, bookmark);
    }

    KeptSink kept() {
        return kept;
    }

    Sink sink() {
        return kept.sink();
    }

    Bookmark bookmark() {
        return bookmark;
    }

    void commit(Batch batch) {
        List<Entry> entries = Bookmarks.openStreams(bookmark, batch);
        Bookmark next = Bookmarks.after(bookmark, entries, batch.position());
        kept.commit(Bookmarks.withoutEmptyLoads(bookmark, entries), next, batch.caughtUpTo());
        bookmark = next;
    }

    /** Shows readers all that was committed, before a rest. */
    void settle(Brake brake) {
        // Steps release what they hold only after a commit on this connection.
        kept.commit(List.of(), brake.noteIn(bookmark), null);
        sink().finish();
    }

    /** See {@link Leg#detached}. */
    Map<String, Problem> detached() {
        Map<String, Problem> found = sink().detached();
        if (!found.isEmpty()) {
            found = new HashMap<>(found);
            found.keySet()
                    .removeIf(target -> bookmark.streams().stream()
                            .anyMatch(start -> start.audience().includes(target)));
        }
        return found;
    }

    private static void verify(LegDefinition leg, KeptSink kept, Bookmark stored) {
        Bookmarks.requireSameShaping(stored, leg);
        kept.sink().verify();
    }
}
