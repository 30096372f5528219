package io.millrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Transaction;
import io.millrace.stored.Digests;
import io.millrace.stored.RowBytes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names changes by their place in the source and by what they say, the same in every process and on every delivery. */
public final class Fingerprint {
    private final MessageDigest digest = Digests.sha256();

    public Fingerprint add(String text) {
        return add(text.getBytes(UTF_8));
    }

    public Fingerprint add(byte[] bytes) {
        digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).flip());
        digest.update(bytes);
        return this;
    }

    /** Adds the segment's change at the index. */
    public Fingerprint add(Transaction segment, int index) {
        Change change = segment.changes().get(index);
        add(segment.position() + "#" + (segment.offset() + index));
        add(change.operation().label() + " " + change.table().name());
        return add(change.before()).add(change.after());
    }

    /** Of what was added since the last call, as a UUID of version 8. */
    public UUID take() {
        ByteBuffer hash = ByteBuffer.wrap(digest.digest());
        return new UUID((hash.getLong() & ~0xF000L) | 0x8000L, (hash.getLong() >>> 2) | Long.MIN_VALUE);
    }

    /** As {@link #take}, in 64 bits. */
    public long takeLong() {
        return ByteBuffer.wrap(digest.digest()).getLong();
    }

    private Fingerprint add(@Nullable Row row) {
        if (row == null) {
            return add("");
        }
        ByteBuffer bytes = ByteBuffer.allocate(RowBytes.bound(row));
        RowBytes.write(row, bytes);
        return add(bytes.array());
    }
}
