package io.millrace.listener.ledger;

import io.millrace.leg.Ids;
import io.millrace.state.SharedState;
import io.millrace.statestore.StateDatabase;
import io.millrace.stored.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which files are on their way, which were delivered, and what is still owed for them. Times are milliseconds since 1970. */
public final class Ledger implements AutoCloseable {
    /** When a notice is due that waits for {@link #releaseNotices}. */
    public static final long HELD = Long.MAX_VALUE;

    private static final int FORMAT = 1;
    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE progress (one INTEGER PRIMARY KEY, entry TEXT NOT NULL)",
            "CREATE TABLE pending (sequence INTEGER PRIMARY KEY, entry TEXT NOT NULL)",
            "CREATE TABLE receipt (name TEXT PRIMARY KEY, in_place INTEGER NOT NULL, since INTEGER NOT NULL, entry TEXT NOT NULL)",
            "CREATE INDEX receipt_age ON receipt (in_place, since)",
            "CREATE TABLE watch (sequence INTEGER PRIMARY KEY, due INTEGER NOT NULL, entry TEXT NOT NULL)",
            "CREATE INDEX watch_due ON watch (due)",
            "CREATE TABLE notice (id INTEGER PRIMARY KEY, due INTEGER NOT NULL, entry TEXT NOT NULL)",
            "CREATE INDEX notice_due ON notice (due)",
            "CREATE TABLE children (parent_table TEXT, parent_key BLOB, entry TEXT NOT NULL,"
                    + " PRIMARY KEY (parent_table, parent_key)) WITHOUT ROWID");

    private final StateDatabase database;
    private final Map<String, Extent> inPlace = new HashMap<>();
    private Progress progress;

    public Ledger(StateFiles state) throws IOException {
        Files.createDirectories(state.directory());
        SharedState shared = state.shared();
        database = new StateDatabase(
                state.ledger(),
                "ledger",
                FORMAT,
                SCHEMA,
                "Restore it, or start the pipeline anew with 'millrace remove --pipeline NAME' and 'millrace run'.",
                shared == null ? null : shared.claim(state.vaultName()),
                StateFiles::goesWithLedger);
        try {
            progress = read(Progress.FORMAT, "SELECT entry FROM progress").stream()
                    .findFirst()
                    .orElse(new Progress("", 0, false, null));
            read(Receipt.FORMAT, "SELECT entry FROM receipt WHERE in_place = 1")
                    .forEach(receipt -> inPlace.put(receipt.extent().file().path(), receipt.extent()));
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    public Progress progress() {
        return progress;
    }

    public void put(Progress next) {
        progress = next;
        database.write("REPLACE INTO progress VALUES (1, ?)", Progress.FORMAT.write(next));
    }

    /** Forgets every file but those that are watched, and takes a new id. Sequences go on where they were. */
    public void startAnew() {
        database.write("DELETE FROM pending");
        database.write("DELETE FROM receipt");
        inPlace.clear();
        put(new Progress(Ids.next(), progress.finished(), false, null));
    }

    public List<Delivery> pending() {
        return read(Delivery.FORMAT, "SELECT entry FROM pending ORDER BY sequence");
    }

    public void put(Delivery delivery) {
        database.write("INSERT INTO pending VALUES (?, ?)", delivery.sequence(), Delivery.FORMAT.write(delivery));
    }

    public void remove(Delivery delivery) {
        database.write("DELETE FROM pending WHERE sequence = ?", delivery.sequence());
    }

    /** The delivered files that are still in the drop directory, by name. */
    public Map<String, Extent> inPlace() {
        return Collections.unmodifiableMap(inPlace);
    }

    public Optional<Receipt> receipt(String name) {
        return read(Receipt.FORMAT, "SELECT entry FROM receipt WHERE name = ?", name).stream()
                .findFirst();
    }

    public void put(Receipt receipt) {
        String name = receipt.extent().file().path();
        database.write(
                "REPLACE INTO receipt VALUES (?, ?, ?, ?)",
                name,
                receipt.inPlace(),
                receipt.since(),
                Receipt.FORMAT.write(receipt));
        if (receipt.inPlace()) {
            inPlace.put(name, receipt.extent());
        } else {
            inPlace.remove(name);
        }
    }

    /** Forgets files that left the drop directory before the given time. */
    public void forgetBefore(long time) {
        database.write("DELETE FROM receipt WHERE in_place = 0 AND since < ?", time);
    }

    public List<Watch> watchesDue(long now, int most) {
        return read(Watch.FORMAT, "SELECT entry FROM watch WHERE due <= ? ORDER BY due LIMIT ?", now, most);
    }

    public List<Watch> newestWatches(int most) {
        return read(Watch.FORMAT, "SELECT entry FROM watch ORDER BY sequence DESC LIMIT ?", most);
    }

    public void put(Watch watch, long due) {
        database.write("REPLACE INTO watch VALUES (?, ?, ?)", watch.sequence(), due, Watch.FORMAT.write(watch));
    }

    public void remove(Watch watch) {
        database.write("DELETE FROM watch WHERE sequence = ?", watch.sequence());
    }

    public void put(Notice notice, long due) {
        database.write("INSERT INTO notice (due, entry) VALUES (?, ?)", due, Notice.FORMAT.write(notice));
    }

    /** Takes out the first notice that is due. It is back after a restart, unless {@link #commit} follows. */
    public Optional<Notice> takeNotice(long now) {
        String first = "(SELECT id FROM notice WHERE due <= ? ORDER BY due, id LIMIT 1)";
        Optional<Notice> notice = read(Notice.FORMAT, "SELECT entry FROM notice WHERE id = " + first, now).stream()
                .findFirst();
        notice.ifPresent(found -> database.write("DELETE FROM notice WHERE id = " + first, now));
        return notice;
    }

    public boolean hasHeldNotices() {
        return !database.read("SELECT id FROM notice WHERE due = ? LIMIT 1", HELD)
                .isEmpty();
    }

    public void releaseNotices() {
        database.write("UPDATE notice SET due = 0 WHERE due = ?", HELD);
    }

    public List<Children.Child> children(String table, byte[] key) {
        List<Children> found = read(
                Children.FORMAT, "SELECT entry FROM children WHERE parent_table = ? AND parent_key = ?", table, key);
        return found.isEmpty() ? List.of() : found.get(0).rows();
    }

    public void put(String table, byte[] key, Children children) {
        database.write("REPLACE INTO children VALUES (?, ?, ?)", table, key, Children.FORMAT.write(children));
    }

    public void commit() {
        database.commit();
    }

    @Override
    public void close() {
        database.close();
    }

    private <T extends Record> List<T> read(StoredFormat<T> format, String sql, Object... parameters) {
        return database.read(sql, parameters).stream().map(format::read).toList();
    }
}
