package io.millrace.jdbc.bookkeeping;

import io.millrace.model.TableName;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A target's rows of {@code millrace_table}. Only the holder of the bookmark writes them, so they are read once. */
public final class HeldTables {
    private final Bookkeeping books;
    private final NavigableMap<String, HeldTable> byId = new TreeMap<>();
    private long revision;

    /** @param ours whether the leg is the one that asks */
    public record Writer(String leg, boolean ours, HeldTable table) {}

    private HeldTables(Bookkeeping books) {
        this.books = books;
    }

    public static HeldTables read(Bookkeeping books) throws SQLException {
        HeldTables tables = new HeldTables(books);
        if (books.exists(Bookkeeping.TABLE)) {
            try (PreparedStatement query =
                            books.prepare("SELECT state FROM " + books.sql(Bookkeeping.TABLE) + Bookkeeping.OURS);
                    ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    HeldTable held = HeldTable.FORMAT.read(rows.getString(1));
                    tables.byId.put(held.id(), held);
                }
            }
        }
        return tables;
    }

    public List<HeldTable> all() {
        return List.copyOf(byId.values());
    }

    /** Grows with every change that is not just one of counters. */
    public long revision() {
        return revision;
    }

    public List<TableName> sources() {
        return byId.values().stream().map(HeldTable::sourceName).distinct().toList();
    }

    /** All that are held for a source table. */
    public List<HeldTable> of(TableName source) {
        String prefix = HeldTable.id(source, "");
        return byId.subMap(prefix, prefix + Character.MAX_VALUE).values().stream()
                .filter(held -> held.sourceName().equals(source))
                .toList();
    }

    public Optional<HeldTable> get(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** Whoever writes a table of this database and keeps their books in the same place, this leg included. */
    public List<Writer> writers(TableName target) throws SQLException {
        List<Writer> writers = new ArrayList<>();
        if (byId.isEmpty() && !books.exists(Bookkeeping.TABLE)) {
            return writers;
        }
        try (PreparedStatement query = books.prepare("SELECT CASE WHEN pipeline = ? AND target = ? THEN 1 ELSE 0 END,"
                + " pipeline, target, state FROM " + books.sql(Bookkeeping.TABLE) + " WHERE pairing LIKE ?")) {
            query.setString(3, pairings(target));
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    HeldTable held = HeldTable.FORMAT.read(rows.getString(4));
                    if (held.target().equals(target.toString())) {
                        writers.add(new Writer(rows.getString(2) + "/" + rows.getString(3), rows.getInt(1) == 1, held));
                    }
                }
            }
        }
        return writers;
    }

    /** The other legs whose rows a table may hold. */
    public List<String> othersWriting(TableName target) throws SQLException {
        return writers(target).stream()
                .filter(writer -> !writer.ours && !writer.table.looksUp())
                .map(Writer::leg)
                .toList();
    }

    /** Waits for the table's writers in other processes, and holds them back until this transaction ends. */
    public void lockWriters(TableName target) throws SQLException {
        try (PreparedStatement lock = books.connection()
                .prepareStatement(
                        "UPDATE " + books.sql(Bookkeeping.TABLE) + " SET state = state WHERE pairing LIKE ?")) {
            lock.setString(1, pairings(target));
            lock.executeUpdate();
        }
    }

    // Databases differ in what else LIKE takes for a wildcard or an escape, so this may match a few more.
    private static String pairings(TableName target) {
        return "% > " + target.toString().replaceAll("[^A-Za-z0-9.]+", "%");
    }

    /** Drops what Millrace kept for the table, and leaves delivered data. */
    public void forget(HeldTable held) throws SQLException {
        books.dropWorkingTables(held);
        byId.remove(held.id());
        revision++;
        try (PreparedStatement delete =
                books.prepare("DELETE FROM " + books.sql(Bookkeeping.TABLE) + Bookkeeping.OURS + " AND pairing = ?")) {
            delete.setString(3, held.id());
            delete.executeUpdate();
        }
    }

    public void put(HeldTable held) throws SQLException {
        HeldTable earlier = byId.put(held.id(), held);
        if (held.equals(earlier)) {
            return;
        }
        if (earlier == null || !held.equals(earlier.counting(held.counters()))) {
            revision++;
        }
        String table = books.sql(Bookkeeping.TABLE);
        String sql = earlier == null
                ? "INSERT INTO " + table + " (state, pipeline, target, pairing) VALUES (?, ?, ?, ?)"
                : "UPDATE " + table + " SET state = ?" + Bookkeeping.OURS + " AND pairing = ?";
        try (PreparedStatement write = books.prepare(sql, 2)) {
            write.setString(1, HeldTable.FORMAT.write(held));
            write.setString(4, held.id());
            write.executeUpdate();
        }
    }
}
