package io.millrace.stored.spool;

import io.millrace.model.Change;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.stored.RowBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the file of a {@link Spool}. */
final class FileCursor implements Cursor {
    private final FrameReader in;
    private final List<Table> known;
    private final List<Table> tables = new ArrayList<>();
    private final RowBuilder builder = new RowBuilder();

    /** @param known the tables by number, if they are still at hand: a stored shape lacks its dialect */
    FileCursor(Path file, List<Table> known) throws IOException {
        this.in = new FrameReader(file);
        this.known = known;
    }

    @Override
    public @Nullable Change next() throws IOException {
        byte[] frame = in.next();
        try {
            return frame == null ? null : change(frame);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw in.damaged().exception(e);
        }
    }

    private Change change(byte[] frame) throws IOException {
        int number = ByteBuffer.wrap(frame).getInt(1);
        if (number == tables.size()) {
            byte[] stored = in.next();
            if (stored == null) {
                throw in.damaged().exception();
            }
            tables.add(known.isEmpty() ? StoredTables.read(stored).get(0) : known.get(number));
        }
        return Change.of(
                Spool.OPERATIONS[frame[0]],
                tables.get(number),
                RowBytes.read(frame, Spool.HEAD, frame.length, builder));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
