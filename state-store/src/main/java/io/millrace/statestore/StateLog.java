package io.millrace.statestore;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** The parts of {@link Writes}, in order. A part with a stamp is the last before a seal. */
final class StateLog implements AutoCloseable {
    static final List<String> SCHEMA =
            List.of("CREATE TABLE part (number INTEGER PRIMARY KEY, stamp TEXT, writes BLOB NOT NULL)");

    private final StateDatabase database;
    private long bytes;

    StateLog(StateDatabase database) {
        this.database = database;
    }

    /** How much was added since {@link #restart}. */
    long bytes() {
        return bytes;
    }

    /** Leaves only the stamp of the state that further writes are made to. It is durable with the next seal. */
    void restart(String stamp) {
        database.write("DELETE FROM part");
        database.write("INSERT INTO part (stamp, writes) VALUES (?, x'')", stamp);
        bytes = 0;
    }

    void add(byte[] writes) {
        database.write("INSERT INTO part (writes) VALUES (?)", (Object) writes);
        bytes += writes.length;
    }

    void seal(byte[] lastWrites, String stamp) {
        database.write("INSERT INTO part (stamp, writes) VALUES (?, ?)", stamp, lastWrites);
        bytes += lastWrites.length + stamp.length();
        database.commit();
    }

    OptionalLong find(String stamp) {
        return database.read(row -> row.getLong(1), "SELECT number FROM part WHERE stamp = ?", stamp).stream()
                .mapToLong(Long::longValue)
                .findFirst();
    }

    void read(long after, long last, Consumer<byte[]> parts) {
        database.each(
                row -> row.getBytes(1),
                parts,
                "SELECT writes FROM part WHERE number > ? AND number <= ? ORDER BY number",
                after,
                last);
    }

    @Override
    public void close() {
        database.close();
    }
}
