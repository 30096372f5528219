package io.millrace.files.flat.spool;

import io.millrace.state.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A spool's copy in shared state, from which a standby goes on. The copy is what counts: a commit is complete only once
 * it is there, and a process that has been taken over can add nothing. A note beside the spool says how the two stand.
 */
public final class SpoolCopy implements AutoCloseable {
    private static final String ITEM = "spool";
    private static final String FETCHED = "fetched";
    private static final String SENT = "sent";
    /** Followed by what the spool was when it was last used with its copy. */
    private static final String PARTED = "parted ";

    private final @Nullable Vault vault;
    private final Path spool;
    private final Path noteFile;
    private String note = "";
    private long sent;

    /** @param vault null where state is not shared; it is closed with this */
    public SpoolCopy(@Nullable Vault vault, Path spool) {
        this.vault = vault;
        this.spool = spool;
        this.noteFile = spool.resolveSibling(spool.getFileName() + "-copy");
    }

    /** Before the spool is opened: replaces it by its copy, unless it has since gone on without one. */
    public void fetch() throws IOException {
        if (Files.notExists(spool)) {
            Files.deleteIfExists(noteFile);
        }
        note = Files.exists(noteFile) ? Files.readString(noteFile) : "";
        if (vault == null) {
            note(wasShared() ? PARTED + fingerprint(spool) : note);
        } else if (vault.sizes().containsKey(ITEM)) {
            Path fetched = Spool.successor(spool);
            Files.deleteIfExists(fetched);
            try (FileChannel out = FileChannel.open(fetched, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                vault.read(ITEM, Channels.newOutputStream(out));
                vault.commit();
                out.force(true);
            }
            if (note.startsWith(PARTED) && note.equals(PARTED + fingerprint(fetched))) {
                Files.delete(fetched);
            } else {
                note(note.equals(SENT) ? SENT : FETCHED);
                Spool.promote(spool);
                sent = Files.size(spool);
            }
        }
    }

    public boolean exists() {
        return vault != null;
    }

    /** Whether the spool came from another machine, and this one has not yet written with it. */
    public boolean isFromElsewhere() {
        return note.equals(FETCHED);
    }

    /** Whether the spool had a copy that is gone, as after a {@code remove} on another machine. */
    public boolean isGone() {
        return vault != null && sent == 0 && wasShared();
    }

    /** Brings the copy up to date. The spool must end with a commit. */
    public void send() throws IOException {
        if (vault == null) {
            return;
        }
        long size = Files.size(spool);
        if (size > sent) {
            if (sent == 0) {
                vault.delete(ITEM);
            }
            try (InputStream added =
                    Channels.newInputStream(FileChannel.open(spool).position(sent))) {
                vault.append(ITEM, added);
            }
            vault.commit();
            sent = size;
        }
        note(SENT);
    }

    /** For a spool that was written anew. */
    void sendWhole() throws IOException {
        sent = 0;
        send();
    }

    /** Deletes the spool too. */
    public void delete() throws IOException {
        if (vault != null && vault.sizes().containsKey(ITEM)) {
            vault.delete(ITEM);
            vault.commit();
        }
        Files.delete(spool);
        Files.deleteIfExists(noteFile);
        note = "";
    }

    @Override
    public void close() {
        if (vault != null) {
            vault.close();
        }
    }

    private boolean wasShared() {
        return note.equals(SENT) || note.equals(FETCHED);
    }

    private void note(String next) throws IOException {
        if (!next.equals(note)) {
            Files.writeString(
                    Spool.successor(noteFile),
                    next,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            Spool.promote(noteFile);
            note = next;
        }
    }

    private static String fingerprint(Path file) throws IOException {
        try (CheckedInputStream content = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            return content.transferTo(OutputStream.nullOutputStream()) + " "
                    + content.getChecksum().getValue();
        }
    }
}
