package io.millrace.statestore;

import io.millrace.state.State;
import io.millrace.state.State.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One space of a state, as rows of a SQLite table. */
final class TableSpace implements State.Space {
    static final List<String> SCHEMA = List.of(
            "CREATE TABLE space (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
            "CREATE TABLE entry (space INTEGER, key BLOB, value BLOB, UNIQUE (space, key))");
    // A call into SQLite costs as much as the work on one key, so many keys go into a statement.
    private static final int MANY = 64;
    private static final String GET_MANY =
            "SELECT column1, value FROM (VALUES " + many(index -> "(" + index + ", ?" + (index + 2) + ")")
                    + ") CROSS JOIN entry ON key = column2 AND space = ?1";
    private static final String REMOVE_MANY =
            "DELETE FROM entry WHERE space = ? AND key IN (" + many(index -> "?") + ")";
    // With FAIL, SQLite keeps no journal by which to take back a statement.
    private static final String PUT =
            "INSERT OR FAIL INTO entry VALUES %s ON CONFLICT DO UPDATE SET value = excluded.value";
    private static final String PUT_ONE = PUT.replace("%s", "(?, ?, ?)");
    private static final String PUT_MANY =
            PUT.replace("%s", many(index -> "(?1, ?" + (2 * index + 2) + ", ?" + (2 * index + 3) + ")"));

    private final StateDatabase database;
    private final int number;

    TableSpace(StateDatabase database, String name) {
        this.database = database;
        database.write("INSERT OR IGNORE INTO space (name) VALUES (?)", name);
        this.number = database.read(row -> row.getInt(1), "SELECT number FROM space WHERE name = ?", name)
                .get(0);
    }

    static boolean allEmpty(StateDatabase database) {
        return database.read("SELECT 1 FROM entry LIMIT 1").isEmpty();
    }

    static void clearAll(StateDatabase database) {
        database.write("DELETE FROM entry");
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        List<byte[]> found = database.read(
                row -> row.getBytes(1), "SELECT value FROM entry WHERE space = ? AND key = ?", number, key);
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        database.write(PUT_ONE, number, key, value);
    }

    @Override
    public void remove(byte[] key) {
        database.write("DELETE FROM entry WHERE space = ? AND key = ?", number, key);
    }

    @Override
    public List<byte @Nullable []> getAll(List<byte[]> keys) {
        List<byte @Nullable []> values = new ArrayList<>(Collections.nCopies(keys.size(), null));
        int done = 0;
        for (; done + MANY <= keys.size(); done += MANY) {
            int first = done;
            database.each(
                    row -> Map.entry(row.getInt(1), row.getBytes(2)),
                    found -> values.set(first + found.getKey(), found.getValue()),
                    GET_MANY,
                    numbered(keys.subList(done, done + MANY)));
        }
        for (; done < keys.size(); done++) {
            values.set(done, get(keys.get(done)));
        }
        return values;
    }

    @Override
    public void putAll(List<Pair> pairs) {
        int done = 0;
        for (; done + MANY <= pairs.size(); done += MANY) {
            List<byte[]> fields = new ArrayList<>(2 * MANY);
            for (Pair pair : pairs.subList(done, done + MANY)) {
                fields.add(pair.key());
                fields.add(pair.value());
            }
            database.write(PUT_MANY, numbered(fields));
        }
        State.Space.super.putAll(pairs.subList(done, pairs.size()));
    }

    @Override
    public void removeAll(List<byte[]> keys) {
        int done = 0;
        for (; done + MANY <= keys.size(); done += MANY) {
            database.write(REMOVE_MANY, numbered(keys.subList(done, done + MANY)));
        }
        State.Space.super.removeAll(keys.subList(done, keys.size()));
    }

    @Override
    public List<Pair> scan(byte[] prefix, byte @Nullable [] after, int limit) {
        byte[] from = after == null || Arrays.compareUnsigned(after, prefix) < 0
                ? prefix
                : Arrays.copyOf(after, after.length + 1);
        StateDatabase.RowReader<Pair> pairs = row -> new Pair(row.getBytes(1), row.getBytes(2));
        String select = "SELECT key, value FROM entry WHERE space = ? AND key >= ?";
        byte[] beyond = beyond(prefix);
        return beyond == null
                ? database.read(pairs, select + " ORDER BY key LIMIT ?", number, from, limit)
                : database.read(pairs, select + " AND key < ? ORDER BY key LIMIT ?", number, from, beyond, limit);
    }

    @Override
    public void clear() {
        database.write("DELETE FROM entry WHERE space = ?", number);
    }

    private Object[] numbered(List<byte[]> fields) {
        List<Object> parameters = new ArrayList<>(1 + fields.size());
        parameters.add(number);
        parameters.addAll(fields);
        return parameters.toArray();
    }

    private static String many(IntFunction<String> item) {
        return IntStream.range(0, MANY).mapToObj(item).collect(Collectors.joining(", "));
    }

    /** The least key that is greater than all with this prefix, if there is one. */
    private static byte @Nullable [] beyond(byte[] prefix) {
        for (int length = prefix.length; length > 0; length--) {
            if (prefix[length - 1] != (byte) 0xff) {
                byte[] beyond = Arrays.copyOf(prefix, length);
                beyond[length - 1]++;
                return beyond;
            }
        }
        return null;
    }
}
