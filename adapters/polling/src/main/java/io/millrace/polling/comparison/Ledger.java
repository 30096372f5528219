package io.millrace.polling.comparison;

import io.millrace.model.TableName;
import io.millrace.polling.source.Capture;
import io.millrace.polling.source.Mark;
import io.millrace.statestore.StateDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The key and hash of each row as it was last given. What a batch changes is a generation, which is durable before the
 * batch is given, and can be taken back until the batch is acknowledged.
 */
final class Ledger implements AutoCloseable {
    /** A hash that no row is taken to have. */
    static final long UNSURE = 0;

    private static final String FILE = "ledger.db";
    private static final int FORMAT = 1;
    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE state (id, generation, settled, slots)",
            "INSERT INTO state VALUES (0, 0, 0, 0)",
            "CREATE TABLE tables (number INTEGER PRIMARY KEY AUTOINCREMENT, name UNIQUE, loading_from)",
            "CREATE TABLE entries (tab, key, hash, slot, generation, PRIMARY KEY (tab, key)) WITHOUT ROWID",
            "CREATE TABLE undo (step INTEGER PRIMARY KEY, generation, tab, key, hash, slot)");

    private final StateDatabase database;
    private long id;
    private long generation;
    private long settled;
    private long slots;
    private boolean touched;

    /** @param slot a number that no other entry has */
    record Entry(long hash, long slot) {}

    /** Takes entries one by one. */
    @FunctionalInterface
    interface Entries {
        void add(byte[] key, long slot);
    }

    Ledger(Capture capture) {
        this.database = new StateDatabase(
                capture.file(FILE),
                "ledger",
                FORMAT,
                SCHEMA,
                "Delete it, and load the targets again with 'millrace refresh'.",
                capture.claimVault(),
                null);
        database.write("PRAGMA cache_size = -32768");
        id = state("id");
        generation = state("generation");
        settled = state("settled");
        slots = state("slots");
    }

    static Path in(Capture capture) {
        return capture.directory().resolve(FILE);
    }

    void startAnew() {
        List.of("tables", "entries", "undo").forEach(table -> database.write("DELETE FROM " + table));
        id = Mark.newStore();
        generation = 0;
        settled = 0;
        slots = 0;
        commit();
    }

    /** Takes back what came after the mark. Returns false if it never stood there, or cannot return. */
    boolean returnTo(Mark mark) {
        long kept = mark.generation();
        if (mark.store() != id || kept > generation || kept < settled) {
            return false;
        }
        if (kept < generation) {
            database.write(
                    "INSERT OR REPLACE INTO entries SELECT tab, key, hash, slot, 0 FROM undo"
                            + " WHERE generation > ? AND tab IN (SELECT number FROM tables) ORDER BY step DESC",
                    kept);
            database.write("DELETE FROM entries WHERE hash IS NULL");
            database.write("UPDATE entries SET generation = 0 WHERE generation > ?", kept);
        }
        database.write("DELETE FROM undo");
        generation = kept;
        settled = kept;
        commit();
        return true;
    }

    /** Ends the generation, if anything is in it. */
    Mark seal() {
        if (touched) {
            generation++;
            touched = false;
            commit();
        }
        return new Mark(id, generation, 0, Map.of(), Map.of());
    }

    /** Becomes durable with the next generation. */
    void settle(Mark mark) {
        if (mark.generation() > settled) {
            settled = mark.generation();
            database.write(
                    "DELETE FROM undo WHERE step < coalesce("
                            + "(SELECT step FROM undo WHERE generation > ? ORDER BY step LIMIT 1), 1 << 62)",
                    settled);
        }
    }

    /** The number of a table whose rows it has; 0 for any other. */
    int numberOf(TableName table) {
        return database.read("SELECT number FROM tables WHERE name = ?", table.toString()).stream()
                .mapToInt(Integer::parseInt)
                .sum();
    }

    /** Begins a table, whose rows are to be {@link #enter}ed before the next {@link #commit}. */
    int add(TableName table) {
        database.write("INSERT INTO tables (name, loading_from) VALUES (?, 0)", table.toString());
        return numberOf(table);
    }

    void enter(int table, byte[] key, long hash) {
        database.write("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, 0)", table, key, hash, slots++);
    }

    /** Forgets every other table. */
    void retain(Set<String> tables) {
        for (String name : database.read("SELECT name FROM tables")) {
            if (!tables.contains(name)) {
                database.write("DELETE FROM entries WHERE tab = (SELECT number FROM tables WHERE name = ?)", name);
                database.write("DELETE FROM tables WHERE name = ?", name);
                commit();
            }
        }
    }

    @Nullable
    Entry find(int table, byte[] key) {
        List<Entry> found = database.read(
                row -> new Entry(row.getLong(1), row.getLong(2)),
                "SELECT hash, slot FROM entries WHERE tab = ? AND key = ?",
                table,
                key);
        return found.isEmpty() ? null : found.get(0);
    }

    long count(int table) {
        return Long.parseLong(database.read("SELECT count(*) FROM entries WHERE tab = ?", table)
                .get(0));
    }

    void each(int table, Entries into) {
        database.each(
                row -> Map.entry(row.getBytes(1), row.getLong(2)),
                entry -> into.add(entry.getKey(), entry.getValue()),
                "SELECT key, slot FROM entries WHERE tab = ?",
                table);
    }

    /** Notes that the row has been given, if it is just as it was given before. Returns whether it is. */
    boolean confirm(int table, byte[] key, long hash) {
        touched = true;
        return database.write(
                        "UPDATE entries SET generation = ? WHERE tab = ? AND key = ? AND hash = ?",
                        generation + 1,
                        table,
                        key,
                        hash)
                > 0;
    }

    /** Notes that the row has been given. Returns whether its key was known. */
    boolean put(int table, byte[] key, long hash) {
        boolean known = remember(table, key);
        if (!known) {
            database.write("INSERT INTO undo (generation, tab, key) VALUES (?, ?, ?)", generation + 1, table, key);
        }
        database.write(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
                        + " SET hash = excluded.hash, generation = excluded.generation",
                table,
                key,
                hash,
                known ? 0 : slots++,
                generation + 1);
        return known;
    }

    void delete(int table, byte[] key) {
        remember(table, key);
        database.write("DELETE FROM entries WHERE tab = ? AND key = ?", table, key);
    }

    void loadBegins(int table) {
        touched = true;
        database.write("UPDATE tables SET loading_from = ? WHERE number = ?", generation + 1, table);
    }

    /**
     * A loaded target now lacks the rows that the load did not meet, so they must count as changed even if they come
     * back as they were. Returns whether there are any.
     */
    boolean loadEnds(int table) {
        touched = true;
        return database.write(
                        "UPDATE entries SET hash = ? WHERE tab = ?"
                                + " AND generation < (SELECT loading_from FROM tables WHERE number = ?)",
                        UNSURE,
                        table,
                        table)
                > 0;
    }

    void commit() {
        database.write(
                "UPDATE state SET id = ?, generation = ?, settled = ?, slots = ?", id, generation, settled, slots);
        database.commit();
    }

    @Override
    public void close() {
        database.close();
    }

    private long state(String column) {
        return Long.parseLong(database.read("SELECT " + column + " FROM state").get(0));
    }

    private boolean remember(int table, byte[] key) {
        touched = true;
        return database.write(
                        "INSERT INTO undo (generation, tab, key, hash, slot)"
                                + " SELECT ?, tab, key, hash, slot FROM entries WHERE tab = ? AND key = ?",
                        generation + 1,
                        table,
                        key)
                > 0;
    }
}
