package io.millrace.listener;

import io.millrace.files.transport.FileInfo;
import io.millrace.listener.drop.Candidate;
import io.millrace.listener.drop.OpenWriters;
import io.millrace.listener.drop.PrivateNames;
import io.millrace.listener.drop.Selection;
import io.millrace.listener.drop.Settling;
import io.millrace.listener.ledger.Extent;
import io.millrace.listener.ledger.Ledger;
import io.millrace.listener.ledger.Progress;
import io.millrace.listener.ledger.Receipt;
import io.millrace.listener.settings.FilesSettings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which of a listing's files are complete, and takes them in order. */
final class WholeFiles implements Rounds {
    private static final Logger LOG = LoggerFactory.getLogger(WholeFiles.class);

    private final Session session;
    private final FilesSettings settings;
    private final Ledger ledger;
    private final Completion completion;
    private final Rejections rejections;
    private final Selection selection;
    private final Settling settling;
    private final Intake intake;
    private final Set<String> left = new HashSet<>();
    private Set<String> toldOpen = Set.of();
    private @Nullable Set<String> openForWriting;

    WholeFiles(Session session, Dispatch dispatch, Completion completion, Rejections rejections) throws IOException {
        this.session = session;
        this.settings = session.settings();
        this.ledger = session.ledger();
        this.completion = completion;
        this.rejections = rejections;
        this.selection = new Selection(settings);
        this.settling = new Settling(settings.settleTime());
        this.intake = new Intake(session, dispatch, rejections, settling);
    }

    @Override
    public Outcome next() throws IOException {
        Instant begun = Instant.now();
        long begunNanos = System.nanoTime();
        List<Candidate> candidates = list();
        settling.observe(candidates, begun, begunNanos);
        openForWriting = null;
        // A file that is on its way and has changed since is looked at anew when it is finished.
        Set<String> busy = candidates.stream()
                .map(Candidate::name)
                .filter(name -> completion.underWay(name) != null)
                .collect(Collectors.toSet());
        boolean orderCounts = !settings.key().isEmpty() || settings.holdsAfterReject();
        List<String> waiting = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Progress.Hold hold = ledger.progress().hold();
            boolean behindHold = hold != null && !hold.name().equals(candidate.name());
            boolean mendComing = !waiting.isEmpty() || (hold != null && completion.underWay(hold.name()) != null);
            if (completion.limitReached() || (behindHold && !mendComing)) {
                break;
            }
            Intake.Result result = behindHold || busy.contains(candidate.name()) || (orderCounts && !waiting.isEmpty())
                    ? Intake.Result.LATER
                    : take(candidate);
            if (result == Intake.Result.LATER) {
                waiting.add(candidate.name());
            } else if (result == Intake.Result.LEFT && settings.holdsAfterReject()) {
                break;
            }
        }
        return outcome(begun, begunNanos, waiting);
    }

    /** The files that are new or have changed, with the one that the others wait for in front. */
    private List<Candidate> list() throws IOException {
        List<FileInfo> listing = session.drop().list(name -> selection.isCompanion(name) || selection.isData(name));
        Set<String> names = listing.stream().map(FileInfo::path).collect(Collectors.toSet());
        ledger.inPlace().values().stream()
                .filter(kept -> !names.contains(kept.file().path()))
                .toList()
                .forEach(gone -> ledger.put(new Receipt(gone, System.currentTimeMillis(), false, true)));
        left.stream()
                .filter(name -> !names.contains(name))
                .forEach(name -> session.troubles().set(name, null));
        left.retainAll(names);
        List<Candidate> candidates = Candidate.among(listing, selection, settings);
        candidates.removeIf(candidate -> {
            Extent kept = ledger.inPlace().get(candidate.name());
            return candidate.file().equals(completion.underWay(candidate.name()))
                    || (kept != null && candidate.file().equals(kept.file()));
        });
        Progress.Hold hold = ledger.progress().hold();
        if (hold != null) {
            candidates.sort(Comparator.comparing(candidate -> !candidate.name().equals(hold.name())));
        }
        return candidates;
    }

    private Intake.Result take(Candidate candidate) throws IOException {
        String name = candidate.name();
        Intake.Result result = Intake.Result.LEFT;
        if (name.chars().anyMatch(letter -> letter == 0xfffd || Character.isISOControl(letter))) {
            rejections.leave(
                    name,
                    "its name has control characters, or is not in the encoding of this process",
                    "Rename it, or run Millrace in a UTF-8 locale, as with LC_ALL=C.UTF-8.");
        } else if (!candidate.companions().stream().allMatch(PrivateNames::fits) || !PrivateNames.fits(name)) {
            rejections.leave(
                    name,
                    "its name, or its trigger's, has more than " + PrivateNames.LONGEST_NAME + " bytes",
                    "Shorten it.");
        } else if ((!candidate.triggered() && !settling.remaining(name).isZero()) || isOpenForWriting(candidate)) {
            return Intake.Result.LATER;
        } else {
            result = intake.take(candidate);
        }
        if (result == Intake.Result.LEFT) {
            left.add(name);
        } else if (result == Intake.Result.DONE) {
            left.remove(name);
        }
        return result;
    }

    private boolean isOpenForWriting(Candidate candidate) throws IOException {
        if (settings.remote() || candidate.triggered()) {
            return false;
        }
        if (openForWriting == null) {
            Set<String> open = OpenWriters.below(settings.directory().local()).stream()
                    .map(PrivateNames::original)
                    .collect(Collectors.toSet());
            open.stream()
                    .filter(name -> selection.isData(name) && !toldOpen.contains(name))
                    .forEach(name ->
                            LOG.info("{}: waiting for {}, which is open for writing", session.pipeline(), name));
            toldOpen = open;
            openForWriting = open;
        }
        return openForWriting.contains(candidate.name());
    }

    private Outcome outcome(Instant begun, long begunNanos, List<String> waiting) {
        Instant caughtUpTo = begun;
        Duration pause = settings.pollInterval();
        for (String name : waiting) {
            Instant absent = settling.absentAt(name);
            caughtUpTo = caughtUpTo == null || absent == null ? null : Collections.min(List.of(caughtUpTo, absent));
            Duration remaining = settling.remaining(name);
            if (!remaining.isZero() && remaining.compareTo(pause) < 0) {
                pause = remaining;
            }
        }
        return new Outcome(caughtUpTo, pause.minusNanos(System.nanoTime() - begunNanos));
    }
}
