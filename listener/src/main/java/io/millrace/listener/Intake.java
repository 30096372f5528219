package io.millrace.listener;

import static java.util.Objects.requireNonNull;

import io.millrace.files.transport.FileInfo;
import io.millrace.files.transport.Refusals;
import io.millrace.listener.content.BadRecords;
import io.millrace.listener.drop.Candidate;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.drop.LocalCopy;
import io.millrace.listener.drop.Settling;
import io.millrace.listener.ledger.Delivery;
import io.millrace.listener.ledger.Extent;
import io.millrace.listener.ledger.Receipt;
import io.millrace.listener.ledger.StateFiles;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.stored.spool.Spool;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one file whole, and then sends it, rejects it, or finds that it was not complete after all. */
final class Intake {
    /** Files that wait for others to join their batch are sent before one of this size is read. */
    private static final long LARGE = 1 << 20;

    private final Session session;
    private final DropDirectory drop;
    private final Dispatch dispatch;
    private final Rejections rejections;
    private final Settling settling;
    private final Interpreter interpreter;
    private final StateFiles state;
    private final Set<FileInfo> unmovable = new HashSet<>();

    enum Result {
        /** Sent or rejected. */
        DONE,
        /** To be tried again soon. */
        LATER,
        /** It needs a person. */
        LEFT
    }

    Intake(Session session, Dispatch dispatch, Rejections rejections, Settling settling) throws IOException {
        this.session = session;
        this.drop = session.drop();
        this.dispatch = dispatch;
        this.rejections = rejections;
        this.settling = settling;
        this.interpreter = new Interpreter(session, dispatch);
        this.state = session.listening().state();
    }

    Result take(Candidate candidate) throws IOException {
        FileInfo file = candidate.file();
        if (unmovable.contains(file)) {
            return Result.LEFT;
        }
        if (file.size() > LARGE) {
            dispatch.flush(null);
        }
        Receipt earlier = session.ledger().receipt(file.path()).orElse(null);
        Path download = state.scratch().resolve("download");
        Optional<LocalCopy> copy;
        try {
            copy = LocalCopy.fetch(
                    drop, file, earlier == null ? 0 : earlier.extent().file().size(), download, session.pulse());
        } catch (FileSystemException e) {
            if (!drop.isUnchanged(file)) {
                return Result.LATER;
            }
            rejections.leave(file.path(), Refusals.reason(e), "Let this user read it.");
            return Result.LEFT;
        }
        try {
            return copy.isEmpty() ? Result.LATER : read(candidate, copy.get(), continued(earlier, file, copy.get()));
        } finally {
            if (file.size() > LARGE) {
                Files.deleteIfExists(download);
            }
        }
    }

    /** What was delivered of this very file before, if anything. */
    private @Nullable Extent continued(@Nullable Receipt earlier, FileInfo file, LocalCopy copy) {
        if (earlier == null
                || earlier.extent().file().size() > file.size()
                || earlier.extent().checksum() != copy.prefixChecksum()) {
            return null;
        }
        FilesSettings settings = session.settings();
        boolean identical = earlier.extent().file().size() == file.size();
        boolean recent =
                System.currentTimeMillis() - earlier.since() < settings.watch().toMillis();
        if (settings.fullDump()) {
            // Another dump may have come between, and then the same rows are news.
            return identical && earlier.inPlace() ? earlier.extent() : null;
        }
        boolean same = earlier.growing() || (settings.resent() == FilesSettings.Resent.SKIP && (identical || recent));
        return same ? earlier.extent() : null;
    }

    private Result read(Candidate candidate, LocalCopy copy, @Nullable Extent delivered) throws IOException {
        FileInfo file = candidate.file();
        boolean repeat = delivered != null && delivered.file().size() == file.size();
        if (!repeat && interpreter.looksUnfinished(file, copy) && givesMoreTime(candidate)) {
            return Result.LATER;
        }
        long sequence = dispatch.nextSequence();
        boolean sent = false;
        try (Spool changes = dispatch.newSpool();
                BadRecords faults = new BadRecords(
                        state.scratch().resolve("report"),
                        session.settings().reject() == FilesSettings.Reject.RECORD)) {
            Extent extent = repeat
                    ? requireNonNull(delivered).of(file)
                    : interpreter.read(candidate, copy, delivered, changes, faults);
            if (!drop.isUnchanged(file) || (faults.count() > 0 && givesMoreTime(candidate))) {
                return Result.LATER;
            }
            if (faults.fatal()) {
                return reject(candidate, extent, faults);
            }
            interpreter.accept();
            session.troubles().set(file.path(), null);
            if (faults.count() > 0) {
                rejections.rejectRecords(file.path(), faults);
            }
            sent = true;
            dispatch.send(
                    new Delivery(
                            sequence,
                            System.currentTimeMillis(),
                            extent,
                            changes.count(),
                            faults.count(),
                            repeat,
                            candidate.companions()),
                    changes);
            return Result.DONE;
        } finally {
            if (!sent) {
                Files.deleteIfExists(state.baseline(sequence));
            }
        }
    }

    private boolean givesMoreTime(Candidate candidate) {
        return !candidate.triggered() && settling.doubt(candidate.name());
    }

    private Result reject(Candidate candidate, Extent read, BadRecords faults) throws IOException {
        if (session.settings().holdsAfterReject()) {
            // After a crash, the files before this one would otherwise be held behind it.
            dispatch.drain();
        }
        try {
            rejections.rejectFile(candidate, read, faults);
            return Result.DONE;
        } catch (FileSystemException e) {
            unmovable.add(candidate.file());
            rejections.leave(
                    candidate.name(),
                    faults.first().cause() + "\nIt cannot be moved to the reject directory: " + Refusals.reason(e),
                    faults.first().fix());
            return Result.LEFT;
        }
    }
}
