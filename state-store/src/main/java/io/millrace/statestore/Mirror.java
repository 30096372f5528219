package io.millrace.statestore;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.leg.Ids;
import io.millrace.state.Board;
import io.millrace.state.Vault;
import io.millrace.stored.StoredFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a SQLite file's double in a {@link Vault}: an image of the file, and the statements since. The vault commits
 * first, under a new head. A local file that has the same head beside it is up to date, and one that parted
 * from that head is newer; any other is replaced.
 */
final class Mirror implements AutoCloseable {
    private static final StoredFormat<Head> FORMAT = new StoredFormat<>("shared state", 1, Head.class);
    private static final String HEAD = "-head";
    private static final String IMAGE = "-image";
    private static final String REDO = "-redo";
    // The head that a file had when it was last used with its double.
    private static final String PARTED = "-parted";

    // A new image is made when the statements outweigh the last, which keeps both the work and a takeover in
    // proportion.
    private static final long LEAST_REDO_BYTES = 1 << 20;

    private final Vault vault;
    private final Path file;
    private final @Nullable Companions companions;
    private Board.@Nullable Claim localFiles;
    private @Nullable Redo redo;
    private boolean doubled;
    private String head = "";

    record Head(String stamp) {}

    /** The local database. */
    interface Original {
        void commit() throws SQLException;

        void copyTo(Path image) throws SQLException;
    }

    /** @param companions picks {@link Companions} by name, if there are any */
    Mirror(Vault vault, Path file, @Nullable Predicate<String> companions) {
        this.vault = vault;
        this.file = file;
        this.companions = companions == null ? null : new Companions(vault, file.resolveSibling(""), companions);
    }

    /** For a file that is about to be written without its mirror. */
    static void detach(Path file) throws IOException {
        if (Files.exists(beside(file, HEAD))) {
            Files.move(beside(file, HEAD), beside(file, PARTED), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** For a file that is about to be deleted. */
    static void forget(Path file) throws IOException {
        for (String suffix : List.of(HEAD, PARTED, REDO, IMAGE)) {
            Files.deleteIfExists(beside(file, suffix));
        }
    }

    /** Before the file is opened. Returns whether it was replaced, so that {@link #replay} must follow. */
    boolean fetch() throws IOException {
        // The vault shuts a frozen owner out, but with this state directory it would wake to write these very files.
        localFiles = new BoardFiles(file.resolveSibling(""))
                .claim(String.valueOf(file.getFileName()))
                .orElseThrow(() -> StateDatabase.inUse(file).exception());
        if (!vault.sizes().containsKey(item(HEAD))) {
            return false;
        }
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        vault.read(item(HEAD), stored);
        head = stored.toString(UTF_8);
        FORMAT.read(head);
        if (hasHead(PARTED)) {
            vault.commit();
            return false;
        }
        doubled = true;
        boolean outdated = !hasHead(HEAD);
        if (outdated) {
            StateDatabase.delete(file);
            fetch(vault, item(IMAGE), file);
            fetch(vault, item(REDO), beside(file, REDO));
        }
        if (companions != null) {
            if (outdated) {
                companions.fetch();
            }
            companions.assumeSent();
        }
        vault.commit();
        return outdated;
    }

    void replay(BiConsumer<String, Object[]> statements, Original original) throws IOException, SQLException {
        Redo.replay(beside(file, REDO), statements);
        original.commit();
        Files.writeString(beside(file, HEAD), head);
    }

    /** Notes a statement that has changed the file. It asks nothing of the vault, so any thread that writes may call. */
    void add(String sql, Object[] parameters) throws IOException {
        redo = redo == null ? new Redo(beside(file, REDO)) : redo;
        redo.add(sql, parameters);
    }

    /** False while the vault lacks the file, or holds what it was before it was used without one. */
    boolean doubled() {
        return doubled;
    }

    /** Commits both. */
    void commit(Original original) throws IOException, SQLException {
        endRedo();
        if (doubled) {
            append(vault, item(REDO), beside(file, REDO));
            moveHead();
            original.commit();
            Map<String, Long> sizes = vault.sizes();
            if (sizes.getOrDefault(item(REDO), 0L) > Math.max(LEAST_REDO_BYTES, sizes.getOrDefault(item(IMAGE), 0L))) {
                sendImage(original);
            }
        } else {
            // Only now, since a file that is opened and never written may be one that the bookmark has disowned.
            original.commit();
            sendImage(original);
            doubled = true;
        }
        Files.writeString(beside(file, HEAD), head);
    }

    @Override
    public void close() throws IOException {
        Board.Claim held = localFiles;
        try (vault;
                held) {
            endRedo();
        }
    }

    static void append(Vault vault, String item, Path from) throws IOException {
        try (InputStream in = Files.newInputStream(from)) {
            vault.append(item, in);
        }
    }

    static void fetch(Vault vault, String item, Path to) throws IOException {
        Files.deleteIfExists(to);
        try (FileChannel out = FileChannel.open(to, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            vault.read(item, Channels.newOutputStream(out));
            out.force(true);
        }
    }

    private void endRedo() throws IOException {
        try (Redo unused = redo) {
            redo = null;
        }
    }

    private void sendImage(Original original) throws IOException, SQLException {
        Path image = beside(file, IMAGE);
        Files.deleteIfExists(image);
        original.copyTo(image);
        vault.delete(item(IMAGE));
        vault.delete(item(REDO));
        append(vault, item(IMAGE), image);
        moveHead();
        Files.delete(image);
    }

    private void moveHead() throws IOException {
        if (companions != null) {
            companions.send();
        }
        head = FORMAT.write(new Head(Ids.next() + Ids.next()));
        vault.delete(item(HEAD));
        vault.append(item(HEAD), new ByteArrayInputStream(head.getBytes(UTF_8)));
        vault.commit();
    }

    private boolean hasHead(String suffix) throws IOException {
        Path local = beside(file, suffix);
        return Files.exists(file)
                && Files.exists(local)
                && Arrays.equals(Files.readAllBytes(local), head.getBytes(UTF_8));
    }

    private String item(String suffix) {
        return file.getFileName() + suffix;
    }

    private static Path beside(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }
}
