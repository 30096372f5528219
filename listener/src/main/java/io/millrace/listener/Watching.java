package io.millrace.listener;

import io.millrace.files.transport.FileInfo;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.ledger.Ledger;
import io.millrace.listener.ledger.Receipt;
import io.millrace.listener.ledger.Watch;
import io.millrace.listener.settings.FilesSettings;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches discarded files for a while. A writer that had only paused writes on into the moved file, which is then brought
 * back so that its rest is delivered.
 */
final class Watching {
    private static final Logger LOG = LoggerFactory.getLogger(Watching.class);
    private static final long FIRST_LOOK = 2000;
    private static final int BACK_OFF = 4;
    private static final int NEWEST = 8;
    private static final int PAGE = 1000;

    private final Session session;
    private final DropDirectory drop;
    private final Ledger ledger;
    private final long period;

    Watching(Session session) {
        this.session = session;
        this.drop = session.drop();
        this.ledger = session.ledger();
        // A trigger says that the writer has finished.
        this.period = session.settings().pickup() == FilesSettings.Pickup.IMMEDIATE
                ? session.settings().watch().toMillis()
                : 0;
    }

    /** Looks at a file that was just moved, and tells whether it stays discarded. */
    boolean begin(Watch watch) throws IOException {
        return look(watch, true);
    }

    /** Looks at the newest files, and at the others ever more rarely, so that the cost per file is bounded. */
    void review() throws IOException {
        for (Watch watch : ledger.newestWatches(NEWEST)) {
            look(watch, false);
        }
        long now = System.currentTimeMillis();
        for (List<Watch> due = ledger.watchesDue(now, PAGE); !due.isEmpty(); due = ledger.watchesDue(now, PAGE)) {
            for (Watch watch : due) {
                session.pulse().run();
                look(watch, true);
            }
        }
    }

    private boolean look(Watch watch, boolean due) throws IOException {
        String path = watch.moved().path();
        FileInfo found = drop.transport().stat(path).orElse(null);
        if (found == null) {
            ledger.remove(watch);
            return true;
        }
        long now = System.currentTimeMillis();
        if (!found.equals(watch.moved()) && hasMore(watch, found)) {
            bringBack(watch, now);
            return false;
        }
        long end = watch.since() + period;
        if (now >= end) {
            if (watch.doomed()) {
                drop.transport().delete(path);
            }
            ledger.remove(watch);
        } else if (due || !found.equals(watch.moved())) {
            long next = Math.min(end, now + Math.max(FIRST_LOOK, BACK_OFF * (now - watch.since())));
            ledger.put(new Watch(watch.sequence(), watch.extent(), found, watch.since(), watch.doomed()), next);
        }
        return true;
    }

    /** Only growth counts: someone who edits a file in the archive does not mean it to be loaded. */
    private boolean hasMore(Watch watch, FileInfo found) throws IOException {
        boolean sameStart = new Removal(session).startsAs(found.path(), watch.extent());
        return sameStart ? found.size() > watch.extent().file().size() : watch.doomed();
    }

    private void bringBack(Watch watch, long now) throws IOException {
        String name = watch.extent().file().path();
        ledger.put(watch, now + FIRST_LOOK);
        if (drop.stat(name).isEmpty()) {
            ledger.put(new Receipt(watch.extent(), now, false, true));
            ledger.commit();
            // Under its own name, it could replace a file that has come since the look.
            drop.makePrivate(name, watch.moved().path());
            ledger.remove(watch);
            LOG.warn(
                    "{}: {} was written to after it was discarded, and is back for its rest to be taken",
                    session.pipeline(),
                    name);
        }
    }
}
