package io.millrace.files.flat.spool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.files.flat.manifest.Step;
import io.millrace.leg.Bookmark;
import io.millrace.model.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The records of all tables, the bookmark and the progress of hardening. They share one file, so that a commit is one
 * sync however many tables it touches. The caller must keep other processes away.
 */
public final class Spool implements Contents, AutoCloseable {
    private static final byte[] NOTHING = {};
    private static final long IDLE_SIZE = 1 << 20;

    private final Path path;
    private final SpoolCopy copy;
    private final long recordsPerSet;
    private final Map<Integer, Form> forms = new HashMap<>();
    private final Map<Form, Integer> numbers = new HashMap<>();
    private final BitSet declared = new BitSet();
    private Boundaries boundaries;
    private FrameFile file;
    private Progress progress = Progress.first();
    private @Nullable String bookmark;
    private int nextForm;
    private long compactSize;

    /** Opens the file as of its last commit, or makes it. */
    public Spool(Path path, SpoolCopy copy, long recordsPerSet) throws IOException {
        this.copy = copy;
        this.path = path;
        this.recordsPerSet = recordsPerSet;
        this.boundaries = new Boundaries(recordsPerSet);
        if (Files.notExists(path)) {
            try (FrameFile first = new FrameFile(successor(path), 0)) {
                byte[] text = Progress.FORMAT.write(progress).getBytes(UTF_8);
                first.append(Frame.PROGRESS, 0, text, text.length);
                first.commit();
            }
            promote(path);
        }
        long size = FrameFile.committedSize(path);
        FrameFile.read(path, FrameFile.START, size, this::recover);
        this.file = new FrameFile(path, size);
    }

    public Optional<Bookmark> bookmark() {
        return Optional.ofNullable(bookmark).map(Bookmark.FORMAT::read);
    }

    public Progress progress() {
        return progress;
    }

    /** The tables that have had a record. */
    public Set<TableName> tables() {
        Set<TableName> tables = new HashSet<>();
        progress.files().keySet().forEach(name -> tables.add(TableName.parse(name)));
        declared.stream().forEach(number -> tables.add(form(number).shape().name()));
        return tables;
    }

    /** The number that stands for a form for as long as the spool is open. */
    public int number(Form form) {
        int number = numbers.computeIfAbsent(form, added -> nextForm++);
        forms.put(number, form);
        return number;
    }

    public Form form(int number) {
        return requireNonNull(forms.get(number));
    }

    @Override
    public void key(int form, byte[] key, int length) throws IOException {
        append(Frame.KEY, form, key, length);
    }

    @Override
    public void record(int form, byte[] text, int length) throws IOException {
        append(Frame.RECORD, form, text, length);
    }

    /** Adds a mark, between transactions. */
    @Override
    public void mark(Step step) throws IOException {
        append(Frame.MARK, 0, Step.FORMAT.write(step));
        append(Frame.END, 0, NOTHING, 0);
    }

    public void endTransaction() throws IOException {
        if (boundaries.insideTransaction()) {
            append(Frame.END, 0, NOTHING, 0);
        }
    }

    /** Ends the set, between transactions, however little it holds. */
    public void endSet() throws IOException {
        if (waiting()) {
            append(Frame.CUT, 0, NOTHING, 0);
        }
    }

    /** Gives up the records of a transaction that has not ended. */
    public void dropUnfinished() throws IOException {
        if (boundaries.insideTransaction()) {
            append(Frame.VOID, 0, NOTHING, 0);
        }
    }

    /** Makes everything added durable together with the bookmark. */
    public void commit(Bookmark next) throws IOException {
        String text = Bookmark.FORMAT.write(next);
        if (!text.equals(bookmark) || file.uncommitted()) {
            bookmark = text;
            append(Frame.BOOKMARK, 0, text);
            file.commit();
            copy.send();
        }
    }

    public void commit(Progress next) throws IOException {
        commitHere(next);
        copy.send();
    }

    /** Whether whole transactions wait to be hardened. */
    public boolean waiting() {
        return boundaries.waiting();
    }

    /** Where the next set ends. One that is not full counts only with {@code all}. */
    public OptionalLong nextCut(boolean all) {
        return boundaries.nextCut(all);
    }

    /** How many bytes of the spool the next set takes. */
    public long sizeUpTo(long cut) {
        return cut - boundaries.from();
    }

    /** Gives the next set's contents. */
    public void read(long cut, Contents into) throws IOException {
        FrameFile.read(path, boundaries.from(), cut, (frame, number, payload, length, end) -> {
            if (boundaries.isVoid(end)) {
                return;
            }
            if (frame == Frame.RECORD) {
                into.record(number, payload, length);
            } else if (frame == Frame.KEY) {
                into.key(number, payload, length);
            } else if (frame == Frame.MARK) {
                into.mark(Step.FORMAT.read(new String(payload, 0, length, UTF_8)));
            }
        });
    }

    /** Frees the room of hardened records and old bookmarks, by moving what is left to a new file. */
    public void compact() throws IOException {
        boolean idle = !waiting() && !boundaries.insideTransaction();
        if (boundaries.from() == FrameFile.START && !(idle && file.size() > IDLE_SIZE + compactSize)) {
            return;
        }
        Boundaries old = boundaries;
        long size = file.size();
        file.close();
        file = new FrameFile(successor(path), 0);
        boundaries = new Boundaries(recordsPerSet);
        declared.clear();
        FrameFile.read(path, old.from(), size, (frame, number, payload, length, end) -> {
            if (frame.isContent() && !old.isVoid(end)) {
                append(frame, number, payload, length);
            }
        });
        if (bookmark != null) {
            append(Frame.BOOKMARK, 0, bookmark);
        }
        commitHere(progress.rewound());
        // Windows renames no file that is open.
        file.close();
        promote(path);
        compactSize = file.size();
        file = new FrameFile(path, compactSize);
        copy.sendWhole();
    }

    /** Drops what was not committed. */
    @Override
    public void close() throws IOException {
        file.close();
    }

    private void commitHere(Progress next) throws IOException {
        progress = next;
        boundaries.hardened(next.from());
        append(Frame.PROGRESS, 0, Progress.FORMAT.write(next));
        file.commit();
    }

    private void append(Frame frame, int number, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        append(frame, number, bytes, bytes.length);
    }

    private void append(Frame frame, int number, byte[] payload, int length) throws IOException {
        if (frame == Frame.RECORD && !declared.get(number)) {
            declared.set(number);
            append(Frame.FORM, number, Form.FORMAT.write(form(number)));
        }
        file.append(frame, number, payload, length);
        boundaries.follow(frame, file.size());
    }

    private void recover(Frame frame, int number, byte[] payload, int length, long end) {
        boundaries.follow(frame, end);
        if (frame == Frame.BOOKMARK) {
            bookmark = new String(payload, 0, length, UTF_8);
        } else if (frame == Frame.PROGRESS) {
            progress = Progress.FORMAT.read(new String(payload, 0, length, UTF_8));
            boundaries.hardened(progress.from());
        } else if (frame == Frame.FORM) {
            Form form = Form.FORMAT.read(new String(payload, 0, length, UTF_8));
            forms.put(number, form);
            numbers.put(form, number);
            declared.set(number);
            nextForm = Math.max(nextForm, number + 1);
        }
    }

    static Path successor(Path path) {
        return path.resolveSibling(path.getFileName() + ".next");
    }

    static void promote(Path path) throws IOException {
        Files.move(successor(path), path, StandardCopyOption.ATOMIC_MOVE);
        Directories.sync(requireNonNull(path.toAbsolutePath().getParent()));
    }
}
