package io.millrace.parking;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.fold.Fold;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Reshape;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.state.State;
import io.millrace.stored.Digests;
import io.millrace.stored.RowBytes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which parked transactions touch which rows, at one stage. Each record is a key alone, ending in a transaction's
 * number, so that the first holder of anything is one seek away.
 *
 * <p>Keys are compared only within one shape of a table. A change of another shape waits for all the table's earlier
 * ones, because a sink would take the old shape, coming late, for a further alteration.
 */
final class Holders {
    private static final byte[] NOTHING = {};
    private static final int DIGEST = 16;
    private static final long NOBODY = Long.MAX_VALUE;
    // Stands for the shape of a change that touches rows which it cannot name.
    private static final long EVERY_ROW = 0;

    private final State.Space space;
    private final byte stage;
    private final Parker parker;
    private final MessageDigest digest = Digests.sha256();
    private final Map<Table, Keys> keys = new HashMap<>();
    private final Map<TableName, Map<Long, Long>> firstByShape = new HashMap<>();

    private record Keys(long shape, byte[] table, List<int[]> fields) {}

    Holders(State.Space space, int stage, Parker parker) {
        this.space = space;
        this.stage = (byte) stage;
        this.parker = parker;
    }

    void add(Entry entry, long number) {
        visit(entry, record -> space.put(numbered(record, number), NOTHING));
    }

    void remove(Entry entry, long number) {
        visit(entry, record -> space.remove(numbered(record, number)));
    }

    boolean holds(TableName table) {
        return !firstByShape(table).isEmpty();
    }

    /** Why an entry of that number has to wait, if it does. */
    Parked.@Nullable Why obstacle(Entry entry, long number) {
        if (entry instanceof Reshape reshape) {
            Table table = reshape.table();
            long holder = firstOfOtherShapes(table.name(), keys(table).shape);
            return holder < number ? Parked.Why.behind(holder, table, null) : null;
        }
        for (Change change : Entries.changes(entry)) {
            Parked.Why why = obstacle(change, number);
            if (why != null) {
                return why;
            }
        }
        return null;
    }

    Parked.@Nullable Why obstacle(Change change, long number) {
        Table table = change.table();
        if (!holds(table.name())) {
            return null;
        }
        List<byte[]> rows = rows(change);
        long holder = rows.isEmpty()
                ? Collections.min(firstByShape(table.name()).values())
                : firstOfOtherShapes(table.name(), keys(table).shape);
        for (byte[] row : rows) {
            for (State.Pair first : space.scan(row, null, 1)) {
                holder = Math.min(holder, ByteBuffer.wrap(first.key()).getLong(row.length));
            }
        }
        return holder < number ? Parked.Why.behind(holder, table, change) : null;
    }

    private void visit(Entry entry, Consumer<byte[]> records) {
        Set<Table> whole = new HashSet<>();
        for (Change change : Entries.changes(entry)) {
            List<byte[]> rows = rows(change);
            rows.forEach(records);
            if (rows.isEmpty()) {
                whole.add(change.table());
            }
        }
        for (Table table : Entries.shapes(entry)) {
            records.accept(numbered(keys(table).table, whole.contains(table) ? EVERY_ROW : keys(table).shape));
            firstByShape.remove(table.name());
        }
    }

    private long firstOfOtherShapes(TableName table, long shape) {
        long first = NOBODY;
        for (Map.Entry<Long, Long> held : firstByShape(table).entrySet()) {
            first = held.getKey() == shape ? first : Math.min(first, held.getValue());
        }
        return first;
    }

    private Map<Long, Long> firstByShape(TableName table) {
        return firstByShape.computeIfAbsent(table, name -> {
            byte[] prefix = prefix(name);
            Map<Long, Long> found = new HashMap<>();
            for (List<State.Pair> next = space.scan(prefix, null, 1); !next.isEmpty(); ) {
                ByteBuffer record = ByteBuffer.wrap(next.get(0).key()).position(prefix.length);
                long shape = record.getLong();
                found.put(shape, record.getLong());
                next = space.scan(prefix, numbered(numbered(prefix, shape), NOBODY), 1);
            }
            return found;
        });
    }

    /** A record's start for each row that the change names, before and after; none if it may touch any row. */
    private List<byte[]> rows(Change change) {
        Keys known = keys(change.table());
        Row before = change.before();
        Row after = change.after();
        List<byte[]> rows = new ArrayList<>(2);
        for (int index = 0; index < known.fields.size(); index++) {
            int[] fields = known.fields.get(index);
            Row old = before == null ? null : before.project(fields);
            Row next = after == null ? null : after.project(fields);
            if (old != null && next != null) {
                next = next.over(old);
            }
            if ((old != null && old.hasAbsent()) || (next != null && next.hasAbsent())) {
                return List.of();
            }
            if (old != null) {
                rows.add(record(known, index, old));
            }
            if (next != null && !next.equals(old)) {
                rows.add(record(known, index, next));
            }
        }
        return rows;
    }

    private byte[] record(Keys known, int index, Row key) {
        ByteBuffer text = ByteBuffer.allocate(known.table.length + 1 + RowBytes.bound(key));
        RowBytes.write(key, text.put(known.table).put((byte) index));
        digest.update(text.flip());
        return hashed('R');
    }

    private Keys keys(Table table) {
        return keys.computeIfAbsent(table, shape -> {
            List<int[]> fields = new ArrayList<>();
            fields.add(Fold.identity(shape));
            for (List<String> key : parker.otherKeys(shape)) {
                fields.add(key.stream()
                        .mapToInt(shape::indexOf)
                        .filter(field -> field >= 0)
                        .toArray());
            }
            String described = shape.columns().stream()
                    .map(column -> column.name() + " " + column.type() + " " + column.nativeType() + column.nullable())
                    .collect(Collectors.joining("\n", shape.key().toString(), ""));
            long hash =
                    ByteBuffer.wrap(digest.digest(described.getBytes(UTF_8))).getLong();
            return new Keys(hash | 1, prefix(shape.name()), fields);
        });
    }

    private byte[] prefix(TableName table) {
        digest.update(table.toString().getBytes(UTF_8));
        return hashed('T');
    }

    private byte[] hashed(char kind) {
        return ByteBuffer.allocate(2 + DIGEST)
                .put(stage)
                .put((byte) kind)
                .put(digest.digest(), 0, DIGEST)
                .array();
    }

    private static byte[] numbered(byte[] start, long number) {
        return ByteBuffer.allocate(start.length + Long.BYTES)
                .put(start)
                .putLong(number)
                .array();
    }
}
