package io.millrace.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.StreamStart;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.model.UserType;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of an entry: the length of a JSON head, the head with the
 * attributes and the tables, and then the changes. A change is a letter, its table's number and its rows, each as a
 * length and {@link RowBytes}.
 */
public final class EntryBytes {
    private static final StoredFormat<Head> FORMAT = new StoredFormat<>("stored transaction", 1, Head.class);

    record Head(
            @Nullable Attributes transaction,
            Audience audience,
            List<Shape> tables,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            StreamStart start,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Begin begin,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            LoadEnd end) {}

    record Begin(
            String id,
            Reason reason,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<LoadScope> scopes) {
        Begin {
            scopes = Objects.requireNonNullElse(scopes, List.of());
        }
    }

    record Attributes(String id, String committed, String position, long offset, boolean last) {}

    record Shape(
            TableName name,
            List<Column> columns,
            List<String> key,
            @Nullable String dialect,
            List<UserType> userTypes) {
        static Shape of(Table table) {
            return new Shape(table.name(), table.columns(), table.key(), table.dialect(), table.userTypes());
        }

        Table table() {
            return new Table(name, columns, key, dialect, userTypes);
        }
    }

    private EntryBytes() {}

    public static byte[] write(Entry entry) {
        if (!(entry instanceof Transaction segment)) {
            return written(begin(headOf(entry), 0));
        }
        Map<Table, Integer> tables = new LinkedHashMap<>();
        int size = 0;
        for (Change change : segment.changes()) {
            tables.putIfAbsent(change.table(), tables.size());
            size = Math.addExact(size, 1 + Integer.BYTES + bound(change.before()) + bound(change.after()));
        }
        Attributes attributes = new Attributes(
                segment.id(), segment.committed().toString(), segment.position(), segment.offset(), segment.last());
        List<Shape> shapes = tables.keySet().stream().map(Shape::of).toList();
        ByteBuffer out = begin(new Head(attributes, segment.audience(), shapes, null, null, null), size);
        for (Change change : segment.changes()) {
            out.put((byte) letter(change)).putInt(tables.getOrDefault(change.table(), -1));
            put(change.before(), out);
            put(change.after(), out);
        }
        return written(out);
    }

    public static Entry read(byte[] stored) {
        try {
            return decode(stored);
        } catch (BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | DateTimeException e) {
            throw StoredFormat.damaged(FORMAT.what()).exception(e);
        }
    }

    private static Entry decode(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        int headLength = in.getInt();
        Head head = FORMAT.read(new String(stored, Integer.BYTES, headLength, UTF_8));
        in.position(Integer.BYTES + headLength);
        List<Table> tables = head.tables.stream().map(Shape::table).toList();
        Attributes segment = head.transaction;
        if (segment == null) {
            return mark(head, tables);
        }
        RowBuilder builder = new RowBuilder();
        Supplier<Row> rows = () -> {
            int length = in.getInt();
            int start = in.position();
            in.position(start + length);
            return RowBytes.read(stored, start, start + length, builder);
        };
        List<Change> changes = new ArrayList<>();
        while (in.hasRemaining()) {
            changes.add(change(in.get(), tables.get(in.getInt()), rows));
        }
        return new Transaction(
                segment.id,
                Instant.parse(segment.committed),
                segment.position,
                segment.offset,
                segment.last,
                changes,
                head.audience);
    }

    private static Head headOf(Entry mark) {
        List<Table> tables = mark instanceof LoadBegin load
                ? load.tables()
                : mark instanceof Reshape reshape ? List.of(reshape.table()) : List.of();
        return new Head(
                null,
                mark.audience(),
                tables.stream().map(Shape::of).toList(),
                mark instanceof StreamStart start ? start : null,
                mark instanceof LoadBegin load ? new Begin(load.id(), load.reason(), load.scopes()) : null,
                mark instanceof LoadEnd end ? end : null);
    }

    private static Entry mark(Head head, List<Table> tables) {
        if (head.begin != null) {
            return new LoadBegin(head.begin.id, head.begin.reason, tables, head.audience, head.begin.scopes);
        }
        return head.start != null
                ? head.start
                : head.end != null ? head.end : new Reshape(tables.get(0), head.audience);
    }

    private static ByteBuffer begin(Head head, int more) {
        byte[] text = FORMAT.write(head).getBytes(UTF_8);
        return ByteBuffer.allocate(Integer.BYTES + text.length + more)
                .putInt(text.length)
                .put(text);
    }

    private static byte[] written(ByteBuffer out) {
        byte[] bytes = new byte[out.position()];
        out.flip().get(bytes);
        return bytes;
    }

    private static Change change(byte letter, Table table, Supplier<Row> rows) {
        return switch (letter) {
            case 'L' -> new Change.Load(table, rows.get());
            case 'I' -> new Change.Insert(table, rows.get());
            case 'U' -> new Change.Update(table, null, rows.get());
            case 'B' -> new Change.Update(table, rows.get(), rows.get());
            case 'D' -> new Change.Delete(table, rows.get());
            case 'T' -> new Change.Truncate(table);
            default -> throw new IllegalArgumentException("a change of the unknown kind " + letter);
        };
    }

    private static char letter(Change change) {
        return switch (change.operation()) {
            case LOAD -> 'L';
            case INSERT -> 'I';
            case UPDATE -> change.before() == null ? 'U' : 'B';
            case DELETE -> 'D';
            case TRUNCATE -> 'T';
        };
    }

    private static int bound(@Nullable Row row) {
        return row == null ? 0 : Integer.BYTES + RowBytes.bound(row);
    }

    private static void put(@Nullable Row row, ByteBuffer out) {
        if (row != null) {
            int start = out.position() + Integer.BYTES;
            RowBytes.write(row, out.position(start));
            out.putInt(start - Integer.BYTES, out.position() - start);
        }
    }
}
