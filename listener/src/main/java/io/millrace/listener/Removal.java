package io.millrace.listener;

import io.millrace.files.transport.FileInfo;
import io.millrace.listener.drop.Checksum;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.ledger.Extent;
import java.io.IOException;
import java.util.List;

/**
 * Makes sure that a file which is about to leave the directory is the one that was read. A look at its own name cannot,
 * since the process may freeze right after, and wake when a standby has moved on and another file has the name.
 */
record Removal(Session session) {
    /** Gives the file and its companions private names. False if it is another file, which is then read from there. */
    boolean secure(Extent read, List<String> companions) throws IOException {
        DropDirectory drop = session.drop();
        FileInfo file = read.file();
        // These go first: if the file is then still the same, they cannot be those of a later one.
        for (String companion : companions) {
            if (drop.stat(companion).isPresent()) {
                drop.makePrivate(companion, drop.path(companion));
            }
        }
        drop.makePrivate(file.path(), drop.path(file.path()));
        FileInfo found = drop.stat(file.path()).orElse(null);
        if (file.equals(found)) {
            return true;
        }
        // Object stores give a renamed file a new time. Equal content will do, if the commit shows that nobody took
        // over.
        if (found == null
                || found.size() != file.size()
                || !Checksum.matches(drop.read(drop.path(file.path()), 0), file.size(), read.checksum(), () -> {})) {
            return false;
        }
        session.ledger().put(session.ledger().progress());
        session.ledger().commit();
        return true;
    }

    /** Those of the names whose files have private names. */
    List<String> secured(List<String> names) {
        return names.stream().filter(session.drop()::isPrivate).toList();
    }

    /** Whether the file at a transport's path begins with what was read. */
    boolean startsAs(String path, Extent read) throws IOException {
        return Checksum.matches(session.drop().read(path, 0), read.file().size(), read.checksum(), session.pulse());
    }
}
