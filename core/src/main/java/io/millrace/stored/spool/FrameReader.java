package io.millrace.stored.spool;

import io.millrace.problem.Problem;
import io.millrace.stored.StoredFormat;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link FrameWriter} wrote. A file that was not finished ends in a problem. */
public final class FrameReader implements AutoCloseable {
    private final DataInputStream in;
    private final ByteBuffer number = ByteBuffer.allocate(Integer.BYTES);

    private final String what;
    private long left;

    public FrameReader(Path path) throws IOException {
        what = "file " + path;
        left = Files.size(path);
        in = new DataInputStream(new BufferedInputStream(new FileInputStream(path.toFile()), FrameWriter.BUFFER));
        try {
            StoredFormat.requireKnown(what, readInt(), FrameWriter.FORMAT);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** Null after the last. */
    public byte @Nullable [] next() throws IOException {
        int length = readInt();
        if (length == FrameWriter.END) {
            return null;
        }
        byte[] frame = new byte[take(length)];
        in.readFully(frame);
        return frame;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    Problem damaged() {
        return StoredFormat.damaged(what);
    }

    private int take(int length) {
        if (length < 0 || length > left) {
            throw damaged().exception();
        }
        left -= length;
        return length;
    }

    /** The stream's own takes a lock for each byte. */
    private int readInt() throws IOException {
        in.readFully(number.array(), 0, take(Integer.BYTES));
        return number.getInt(0);
    }
}
