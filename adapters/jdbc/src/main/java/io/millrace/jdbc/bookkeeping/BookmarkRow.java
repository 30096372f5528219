package io.millrace.jdbc.bookkeeping;

import io.millrace.leg.Bookmark;
import io.millrace.problem.Problem;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** A target's row of {@code millrace_bookmark}. Every transaction writes it first, and so holds its lock throughout. */
public final class BookmarkRow {
    private final Bookkeeping books;
    private final String table;
    private long version;

    public BookmarkRow(Bookkeeping books) {
        this.books = books;
        this.table = books.sql(Bookkeeping.BOOKMARK);
    }

    /** The row as this has last seen it, to be moved on through another connection. */
    public BookmarkRow through(Bookkeeping other) {
        BookmarkRow row = new BookmarkRow(other);
        row.version = version;
        return row;
    }

    /** Locks the row before reading it: the commit of a process that was killed may still be on its way. */
    public Optional<Bookmark> read() throws SQLException {
        try (PreparedStatement lock = books.prepare("UPDATE " + table + " SET version = version" + Bookkeeping.OURS)) {
            if (lock.executeUpdate() == 0) {
                seed();
            }
        }
        try (PreparedStatement query = books.prepare("SELECT version, bookmark FROM " + table + Bookkeeping.OURS);
                ResultSet row = query.executeQuery()) {
            row.next();
            version = row.getLong(1);
            return Optional.ofNullable(row.getString(2)).map(Bookmark.FORMAT::read);
        }
    }

    public void move(Bookmark bookmark) throws SQLException {
        try (PreparedStatement update = books.prepare(
                "UPDATE " + table + " SET version = version + 1, bookmark = ?" + Bookkeeping.OURS + " AND version = ?",
                2)) {
            update.setString(1, Bookmark.FORMAT.write(bookmark));
            update.setLong(4, version);
            if (update.executeUpdate() != 1) {
                throw contended().exception();
            }
        }
        version++;
    }

    // The row is there before any bookmark, so that there is something to lock.
    private void seed() throws SQLException {
        try (PreparedStatement insert =
                books.prepare("INSERT INTO " + table + " (pipeline, target, version) VALUES (?, ?, 0)")) {
            insert.executeUpdate();
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith("23")) {
                throw contended().exception(e);
            }
            throw e;
        }
    }

    public Problem contended() {
        return Problem.passing(
                "bookmark-moved",
                "another process has moved this target's bookmark in " + table,
                "If this goes on, stop the other Millrace that runs this pipeline.");
    }
}
