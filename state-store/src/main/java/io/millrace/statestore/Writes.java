package io.millrace.statestore;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.state.State;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes to a state, as parts of bytes from which they can be made again. A part is a series of a letter and its
 * fields, each with its length before it: S names the space, P puts a key and a value, R removes a key, C clears.
 */
final class Writes {
    private static final int PART_BYTES = 1 << 20;
    private static final int FIRST_BYTES = 1 << 12;
    private static final byte SPACE = 'S';
    private static final byte PUT = 'P';
    private static final byte REMOVE = 'R';
    private static final byte CLEAR = 'C';

    private final Consumer<byte[]> fullParts;
    private ByteBuffer part = ByteBuffer.allocate(FIRST_BYTES);
    private String space = "";

    Writes(Consumer<byte[]> fullParts) {
        this.fullParts = fullParts;
    }

    static void redo(byte[] part, State state) {
        ByteBuffer in = ByteBuffer.wrap(part);
        while (in.hasRemaining()) {
            in.get();
            State.Space space = state.space(new String(field(in), UTF_8));
            while (next(in) != SPACE) {
                List<State.Pair> pairs = new ArrayList<>();
                while (skip(in, PUT)) {
                    pairs.add(new State.Pair(field(in), field(in)));
                }
                space.putAll(pairs);
                List<byte[]> keys = new ArrayList<>();
                while (skip(in, REMOVE)) {
                    keys.add(field(in));
                }
                space.removeAll(keys);
                if (skip(in, CLEAR)) {
                    space.clear();
                } else if (pairs.isEmpty() && keys.isEmpty()) {
                    throw new IllegalStateException("a state's log holds an unknown kind of write");
                }
            }
        }
    }

    void put(String name, byte[] key, byte[] value) {
        begin(name, PUT);
        add(key);
        add(value);
    }

    void remove(String name, byte[] key) {
        begin(name, REMOVE);
        add(key);
    }

    void clear(String name) {
        begin(name, CLEAR);
    }

    /** What has come since the last part. */
    byte[] endPart() {
        byte[] bytes = Arrays.copyOf(part.array(), part.position());
        part = ByteBuffer.allocate(FIRST_BYTES);
        return bytes;
    }

    private void begin(String name, byte kind) {
        if (part.position() >= PART_BYTES) {
            fullParts.accept(endPart());
        }
        if (part.position() == 0 || !name.equals(space)) {
            space = name;
            room(1).put(SPACE);
            add(name.getBytes(UTF_8));
        }
        room(1).put(kind);
    }

    private void add(byte[] field) {
        room(Integer.BYTES + field.length).putInt(field.length).put(field);
    }

    private ByteBuffer room(int bytes) {
        if (part.remaining() < bytes) {
            part = ByteBuffer.allocate(2 * part.position() + bytes).put(part.flip());
        }
        return part;
    }

    private static byte next(ByteBuffer in) {
        return in.hasRemaining() ? in.get(in.position()) : SPACE;
    }

    private static boolean skip(ByteBuffer in, byte kind) {
        boolean found = next(in) == kind;
        if (found) {
            in.get();
        }
        return found;
    }

    private static byte[] field(ByteBuffer in) {
        byte[] field = new byte[in.getInt()];
        in.get(field);
        return field;
    }
}
