package io.millrace.listener;

import io.millrace.files.transport.FilePaths;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.drop.Shelf;
import io.millrace.listener.ledger.Delivery;
import io.millrace.listener.ledger.Extent;
import io.millrace.listener.ledger.Receipt;
import io.millrace.listener.ledger.Watch;
import io.millrace.listener.settings.FilesSettings.Discard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes delivered files out of the drop directory, unless they have changed since they were read. */
final class Discarding {
    private static final Logger LOG = LoggerFactory.getLogger(Discarding.class);
    private static final Duration MEMORY = Duration.ofDays(30);

    private final Session session;
    private final DropDirectory drop;
    private final Shelf archive;
    private final Shelf rejected;
    private final Watching watching;
    private final Removal removal;
    private @Nullable String hideout;

    Discarding(Session session) {
        this.session = session;
        this.drop = session.drop();
        this.archive = new Shelf(drop, session.settings().archivePath());
        this.rejected = new Shelf(drop, session.settings().rejectPath());
        this.watching = new Watching(session);
        this.removal = new Removal(session);
    }

    /** Finds those of an earlier run's files that it had begun to discard. */
    void locate(List<Delivery> inherited) throws IOException {
        Set<String> names = new HashSet<>();
        for (Delivery delivery : inherited) {
            names.add(delivery.name());
            names.addAll(delivery.companions());
        }
        if (!names.isEmpty()) {
            drop.list(names::contains);
        }
    }

    void recheck() {
        hideout = null;
        archive.recheck();
        rejected.recheck();
    }

    /** Looks after the files that were discarded earlier. */
    void watch() throws IOException {
        watching.review();
        session.ledger().forgetBefore(System.currentTimeMillis() - MEMORY.toMillis());
        session.ledger().commit();
    }

    /**
     * Returns where people will find the file; empty if it is gone. The ledger is written last.
     *
     * @param recovering whether an earlier run may have moved it already, so that another may have taken its name
     */
    String discard(Delivery delivery, boolean recovering) throws IOException {
        Extent extent = delivery.extent();
        String path = drop.path(delivery.name());
        long now = System.currentTimeMillis();
        boolean renamed = drop.isPrivate(delivery.name());
        // Kept under a private name, it would hold up the next file of its name for ever.
        if (session.settings().discarding() == Discard.KEEP && !renamed) {
            session.ledger().put(new Receipt(extent, now, true, true));
            return drop.locate(path);
        }
        // Rejected records exist nowhere else, so their file is never deleted.
        boolean deleting = session.settings().discarding() == Discard.DELETE;
        boolean doomed = deleting && delivery.rejectedRecords() == 0;
        Shelf shelf = deleting ? rejected : archive;
        String tag = Shelf.tag(delivery.time(), delivery.sequence());
        String moved = null;
        if (drop.isUnchanged(extent.file()) && (!recovering || removal.startsAs(path, extent))) {
            // Its own companions were renamed before it, so one that was not belongs to the next file.
            if (removal.secure(
                    extent, recovering && renamed ? removal.secured(delivery.companions()) : delivery.companions())) {
                List<String> companions = removal.secured(delivery.companions());
                moved = doomed ? hide(delivery, companions) : shelve(delivery.name(), companions, shelf, tag);
            }
        } else if (recovering) {
            moved = find(doomed ? List.of(hidingPlace(delivery)) : shelf.places(delivery.name(), tag), extent);
        }
        if (moved == null) {
            LOG.info(
                    "{}: {} was changed or removed after it was read, and is not discarded yet",
                    session.pipeline(),
                    delivery.name());
            session.ledger().put(new Receipt(extent, now, false, true));
            return drop.locate(path);
        }
        boolean stays = watching.begin(
                new Watch(delivery.sequence(), extent, extent.file().at(moved), now, doomed));
        session.ledger().put(new Receipt(extent, now, false, !stays));
        return doomed ? "" : drop.locate(moved);
    }

    /** The trigger goes first: left alone, it would set off the next file of that name too early. */
    private static String shelve(String name, List<String> companions, Shelf shelf, String tag) throws IOException {
        shelf.putAny(companions, tag);
        return shelf.put(name, tag);
    }

    private String hide(Delivery delivery, List<String> companions) throws IOException {
        for (String companion : companions) {
            drop.delete(companion);
        }
        String place = hidingPlace(delivery);
        drop.move(delivery.name(), place);
        return place;
    }

    private String hidingPlace(Delivery delivery) throws IOException {
        hideout = hideout == null ? findHideout() : hideout;
        return FilePaths.join(
                hideout, ".millrace-" + session.ledger().progress().id() + "-" + delivery.sequence());
    }

    /** On the file's own disk, where a writer that has it open follows it. */
    private String findHideout() throws IOException {
        Path local = drop.transport().local(drop.path("")).orElse(null);
        if (local != null) {
            Path deleted = Files.createDirectories(session.listening().state().deleted());
            if (Files.getFileStore(deleted).equals(Files.getFileStore(local))) {
                return deleted.toString();
            }
        }
        return drop.path("");
    }

    private @Nullable String find(List<String> places, Extent extent) throws IOException {
        for (int index = places.size() - 1; index >= 0; index--) {
            String place = places.get(index);
            if (drop.transport().stat(place).isPresent() && removal.startsAs(place, extent)) {
                return place;
            }
        }
        return null;
    }
}
