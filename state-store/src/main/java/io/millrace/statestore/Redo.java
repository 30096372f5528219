package io.millrace.statestore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A file of statements with their parameters. Run again on a copy of a database, they make it equal the original. */
final class Redo implements AutoCloseable {
    private static final int NULL = 0;
    private static final int NUMBER = 1;
    private static final int TEXT = 2;
    private static final int BYTES = 3;
    private static final int STATEMENT = 1;
    private static final int BUFFER_BYTES = 1 << 16;

    private final DataOutputStream out;
    private final Map<String, Integer> numbers = new HashMap<>();

    Redo(Path file) throws IOException {
        out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES));
    }

    /** Reads any number of such files that were joined end to end. */
    static void replay(Path file, BiConsumer<String, Object[]> statements) throws IOException {
        Map<Integer, String> texts = new HashMap<>();
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES))) {
            while (in.read() == STATEMENT) {
                int number = in.readUnsignedShort();
                if (read(in) instanceof String text) {
                    texts.put(number, text);
                }
                Object[] parameters = new Object[in.readUnsignedShort()];
                for (int index = 0; index < parameters.length; index++) {
                    parameters[index] = read(in);
                }
                statements.accept(requireNonNull(texts.get(number)), parameters);
            }
        }
    }

    /** A statement's text is written once, and its number after that. */
    void add(String sql, Object[] parameters) throws IOException {
        Integer known = numbers.putIfAbsent(sql, numbers.size());
        out.write(STATEMENT);
        out.writeShort(known == null ? numbers.size() - 1 : known);
        write(known == null ? sql : null);
        out.writeShort(parameters.length);
        for (Object parameter : parameters) {
            write(parameter);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void write(@Nullable Object value) throws IOException {
        if (value == null) {
            out.write(NULL);
        } else if (value instanceof byte[] bytes) {
            write(BYTES, bytes);
        } else if (value instanceof String text) {
            write(TEXT, text.getBytes(UTF_8));
        } else {
            out.write(NUMBER);
            out.writeLong(
                    value instanceof Boolean flag
                            ? (flag ? 1 : 0)
                            : value instanceof Integer small ? small : (Long) value);
        }
    }

    private void write(int kind, byte[] bytes) throws IOException {
        out.write(kind);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static @Nullable Object read(DataInputStream in) throws IOException {
        return switch (in.readUnsignedByte()) {
            case NULL -> null;
            case NUMBER -> in.readLong();
            case TEXT -> new String(in.readNBytes(in.readInt()), UTF_8);
            default -> in.readNBytes(in.readInt());
        };
    }
}
