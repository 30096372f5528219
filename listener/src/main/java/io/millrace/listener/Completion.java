package io.millrace.listener;

import io.millrace.files.transport.FileInfo;
import io.millrace.listener.ledger.Delivery;
import io.millrace.listener.ledger.Ledger;
import io.millrace.listener.ledger.Notice;
import io.millrace.listener.ledger.Progress;
import io.millrace.listener.ledger.StateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows files from their sending to their acknowledgement, and then finishes them. Every step can be repeated. */
final class Completion {
    private static final Logger LOG = LoggerFactory.getLogger(Completion.class);

    /** Finishing an earlier run's file costs another transfer, so little of that work is put at risk. */
    private static final int RECOVERY_STEP = 16;

    private final Session session;
    private final Ledger ledger;
    private final Discarding discarding;
    private final long inherited;
    private final Deque<Delivery> pending = new ArrayDeque<>();
    private final Map<String, FileInfo> byName = new HashMap<>();
    private long changes;

    Completion(Session session, Discarding discarding, FilePosition start) {
        this.session = session;
        this.ledger = session.ledger();
        this.discarding = discarding;
        this.inherited = start.completed();
        ledger.pending().forEach(this::follow);
    }

    void expect(Delivery delivery) {
        ledger.put(delivery);
        follow(delivery);
    }

    int files() {
        return pending.size();
    }

    Delivery oldest() {
        return pending.getFirst();
    }

    /** The file of this name that is on its way, as it was when it was read. */
    @Nullable
    FileInfo underWay(String name) {
        return byName.get(name);
    }

    boolean limitReached() {
        return session.listening().limits().reached(pending.size(), changes);
    }

    /** Finishes the files up to this sequence, and carries out the actions that are due. */
    void upTo(long acknowledged) throws IOException {
        if (!pending.isEmpty() && oldest().sequence() <= acknowledged) {
            discarding.recheck();
            try {
                while (!pending.isEmpty() && oldest().sequence() <= acknowledged) {
                    long sequence = oldest().sequence();
                    finish(oldest());
                    if (sequence <= inherited && sequence % RECOVERY_STEP == 0) {
                        ledger.commit();
                    }
                }
            } catch (IOException | UncheckedIOException | Handoff.Closing e) {
                // These come between two files' entries, and what is done need not be done again.
                ledger.commit();
                throw e;
            }
            ledger.commit();
        }
        session.notifier().runDue();
    }

    private void follow(Delivery delivery) {
        pending.add(delivery);
        byName.put(delivery.name(), delivery.extent().file());
        changes += delivery.changes();
    }

    private void finish(Delivery delivery) throws IOException {
        StateFiles state = session.listening().state();
        if (delivery.changes() > 1) {
            Files.deleteIfExists(state.spool(delivery.sequence()));
        }
        if (session.settings().fullDump()) {
            state.promoteBaseline(delivery.sequence());
        }
        String place = discarding.discard(delivery, delivery.sequence() <= inherited);
        Progress progress = ledger.progress().finishing(delivery.sequence());
        boolean releases = progress.hold() != null && progress.hold().name().equals(delivery.name());
        ledger.put(releases ? progress.holding(null) : progress);
        ledger.remove(delivery);
        pending.remove();
        byName.remove(delivery.name());
        changes -= delivery.changes();
        session.listening().limits().finished(delivery);
        if (delivery.repeat()) {
            LOG.info(
                    "{}: {} is the same as the last file of that name, and was not loaded again",
                    session.pipeline(),
                    delivery.name());
        } else {
            LOG.info(
                    "{}: delivered {} with {} change{}",
                    session.pipeline(),
                    delivery.name(),
                    delivery.changes(),
                    delivery.changes() == 1 ? "" : "s");
            session.notifier()
                    .owe(new Notice.Event(session.pipeline(), delivery.name(), place, delivery.changes(), ""));
        }
    }
}
