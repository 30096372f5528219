package io.millrace.files.flat;

import static java.util.Objects.requireNonNull;

import io.millrace.files.flat.harden.Hardener;
import io.millrace.files.flat.harden.Outbox;
import io.millrace.files.flat.spool.Spool;
import io.millrace.files.flat.spool.SpoolCopy;
import io.millrace.files.flat.spool.SpoolLock;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import io.millrace.model.Entry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits to the spool, and hardens what it holds when that is due. */
final class FlatFileSink implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(FlatFileSink.class);

    private final FlatFileTarget target;
    private @Nullable SpoolLock lock;
    private @Nullable SpoolCopy copy;
    private @Nullable Open open;
    private boolean claimed;
    private @Nullable Instant waitingSince;

    private record Open(Spool spool, SpoolCopy copy, Spooler spooler, Hardener hardener) {}

    private interface Work {
        void on(Open open) throws IOException;
    }

    FlatFileSink(FlatFileTarget target) {
        this.target = target;
    }

    @Override
    public Optional<Bookmark> open() {
        try {
            lock = new SpoolLock(target.state());
            copy = target.claimCopy();
            Spool spool = openSpool(copy);
            open = new Open(
                    spool,
                    copy,
                    new Spooler(target, spool),
                    new Hardener(
                            spool,
                            target.destination(),
                            target.settings().naming(),
                            target.scratch(),
                            target.clock(),
                            copy.exists()));
            return spool.bookmark();
        } catch (IOException e) {
            throw target.destination().explain(e);
        }
    }

    @Override
    public void requireFirstRun() {
        run(current -> {
            try (Outbox outbox = target.destination().connect()) {
                outbox.requireNoOtherClaim(current.spool.progress());
            }
        });
    }

    /** What an earlier connection left has waited for an unknown time, and so is hardened at once. */
    @Override
    public void verify() {
        run(current -> harden(current, true));
    }

    @Override
    public void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
        run(current -> {
            if (!claimed) {
                harden(current, true);
            }
            for (Entry entry : entries) {
                current.spooler.add(entry);
            }
            current.spool.commit(bookmark);
            hardenIfDue(current);
        });
    }

    @Override
    public void reset(Bookmark bookmark) {
        run(current -> {
            try (Outbox outbox = target.destination().connect()) {
                outbox.takeOver(current.spool.progress());
            }
            current.spool.dropUnfinished();
            current.spool.commit(bookmark);
            harden(current, true);
        });
    }

    @Override
    public void idle() {
        run(this::hardenIfDue);
    }

    @Override
    public void finish() {
        run(this::hardenRest);
    }

    /** Hardens what is left, gives up the directory and deletes the spool. */
    void retire() {
        run(current -> {
            hardenRest(current);
            try (Outbox outbox = target.destination().connect()) {
                outbox.release(current.spool.progress());
            }
            current.spool.close();
            current.copy.delete();
        });
    }

    @Override
    public void close() {
        SpoolLock held = lock;
        lock = null;
        SpoolCopy claimedCopy = copy;
        copy = null;
        try (held;
                claimedCopy) {
            if (open != null) {
                open.spool.close();
            }
        } catch (IOException e) {
            LOG.debug("closing {}", target.spool(), e);
        }
    }

    private Spool openSpool(SpoolCopy shared) throws IOException {
        long rows = target.settings().hardening().rows();
        shared.fetch();
        if (shared.isGone()) {
            boolean removed;
            try (Spool old = new Spool(target.spool(), shared, rows);
                    Outbox outbox = target.destination().connect()) {
                removed = !outbox.isClaimedBy(old.progress());
            }
            if (removed) {
                // The machine that removed the target has hardened what this one still holds.
                shared.delete();
            }
        }
        return new Spool(target.spool(), shared, rows);
    }

    private void hardenRest(Open current) throws IOException {
        if (current.spool.waiting() || !current.spool.progress().renames().isEmpty()) {
            harden(current, true);
        }
    }

    private void hardenIfDue(Open current) throws IOException {
        Instant now = target.clock().instant();
        if (waitingSince == null && current.spool.waiting()) {
            waitingSince = now;
        }
        // A clock that was set back must not hold files up.
        boolean late = waitingSince != null
                && Duration.between(waitingSince, now)
                                .abs()
                                .compareTo(target.settings().hardening().every())
                        >= 0;
        if (late || current.spool.nextCut(false).isPresent()) {
            harden(current, late);
        } else {
            current.spool.compact();
        }
    }

    private void harden(Open current, boolean all) throws IOException {
        if (current.copy.isFromElsewhere()) {
            try (Outbox outbox = target.destination().connect()) {
                outbox.requireAnyClaim();
            }
        }
        current.hardener.harden(all);
        // Only now is it certain that this spool is the one that the directory belongs to.
        current.copy.send();
        current.spool.compact();
        claimed = true;
        waitingSince = current.spool.waiting() ? target.clock().instant() : null;
    }

    private void run(Work work) {
        try {
            work.on(requireNonNull(open));
        } catch (IOException e) {
            throw target.destination().explain(e);
        }
    }
}
