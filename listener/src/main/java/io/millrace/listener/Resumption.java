package io.millrace.listener;

import io.millrace.listener.ledger.Delivery;
import io.millrace.listener.ledger.Ledger;
import io.millrace.listener.ledger.Progress;
import io.millrace.listener.ledger.StateFiles;
import io.millrace.model.Position;
import io.millrace.problem.Problem;
import io.millrace.state.SharedState;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings the ledger into line with the bookmark. */
final class Resumption {

    private Resumption() {}

    static void requireUnused(StateFiles state) throws IOException {
        if (state.shared() == null && !Files.exists(state.ledger())) {
            return;
        }
        try (Ledger ledger = new Ledger(state)) {
            if (ledger.progress().used() || !ledger.pending().isEmpty()) {
                throw Problem.lasting(
                                "bookmark-lost",
                                "there is no bookmark, but " + state.ledger() + " shows that files were delivered",
                                "Restore the broker's data or the target, " + Advice.orStartAnew(state.pipeline()))
                        .exception();
            }
        }
    }

    /** Forgets the files that the sink never got, and returns where to go on. */
    static FilePosition align(Ledger ledger, StateFiles state, @Nullable Position bookmark) throws IOException {
        if (bookmark == null) {
            ledger.startAnew();
        }
        Progress progress = ledger.progress();
        FilePosition position =
                bookmark == null ? new FilePosition(progress.id(), progress.finished(), 0) : FilePosition.of(bookmark);
        List<Delivery> pending = ledger.pending();
        if (!position.ledger().equals(progress.id())
                || position.file() > progress.finished() + pending.size()
                || (position.sent() > 0
                        && position.file() > progress.finished()
                        && !Files.exists(state.spool(position.file())))) {
            throw Problem.lasting(
                            "ledger-lost",
                            state.directory()
                                    + " is not the state that the bookmark belongs to: it was lost, replaced or restored",
                            "Put the state directory back, " + Advice.orStartAnew(state.pipeline()) + " "
                                    + SharedState.ADVICE)
                    .exception();
        }
        if (position.completed() < progress.finished()) {
            throw Problem.lasting(
                            "position-gone",
                            "the bookmark is " + (progress.finished() - position.completed())
                                    + " files behind those that were delivered and discarded; it was probably restored from a backup",
                            "Put the newer bookmark back, " + Advice.orStartAnew(state.pipeline()))
                    .exception();
        }
        pending.stream()
                .filter(delivery -> delivery.sequence() > position.file())
                .forEach(ledger::remove);
        ledger.commit();
        state.sweep(position.file());
        return position;
    }
}
