package io.millrace.jdbc.state;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A vault's rows of the {@link StateTable}. They are written through one session, which the next owner ends before it
 * reads them. That session is opened on first use, since most legs keep nothing.
 */
final class TableVault implements Vault {
    // Well within MySQL's least max_allowed_packet, also when every byte is escaped.
    private static final int PIECE_BYTES = 1 << 20;

    private final String name;
    private final Leases.Lease lease;
    private final Supplier<Session> sessions;
    private final Map<String, Long> sizes = new HashMap<>();
    private @Nullable Session session;
    private @Nullable StateTable table;
    private boolean tableExists;

    private interface Work<T> {
        T on(Connection connection, StateTable table) throws SQLException;
    }

    private record Piece(long ending, byte[] body) {}

    TableVault(String name, Leases.Lease lease, Supplier<Session> sessions) {
        this.name = name;
        this.lease = lease;
        this.sessions = sessions;
    }

    @Override
    public Map<String, Long> sizes() {
        return run((connection, found) -> Map.copyOf(sizes));
    }

    @Override
    public void read(String item, OutputStream into) throws IOException {
        long size = sizes().getOrDefault(item, 0L);
        for (long done = 0; done < size; ) {
            for (Piece piece : piecesAfter(item, done)) {
                done += piece.body.length;
                if (done != piece.ending) {
                    throw damaged(item);
                }
                into.write(piece.body);
            }
        }
    }

    @Override
    public void append(String item, InputStream bytes) throws IOException {
        byte[] piece = bytes.readNBytes(PIECE_BYTES);
        while (piece.length > 0 || !sizes().containsKey(item)) {
            insert(item, piece);
            piece = bytes.readNBytes(PIECE_BYTES);
        }
    }

    @Override
    public void delete(String item) {
        run((connection, found) -> sizes.remove(item) != null
                && Queries.update(connection, "DELETE FROM " + found.sql() + StateTable.ITEM, name, item));
    }

    @Override
    public void commit() {
        run((connection, found) -> {
            connection.commit();
            return true;
        });
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
        }
        lease.close();
    }

    /** Those that end within a piece's length, of which there is always one. */
    private List<Piece> piecesAfter(String item, long offset) {
        List<Piece> pieces = run((connection, found) -> Queries.query(
                connection,
                "SELECT ending, body FROM " + found.sql() + StateTable.ITEM
                        + " AND ending > ? AND ending <= ? ORDER BY ending",
                row -> new Piece(row.getLong(1), row.getBytes(2)),
                name,
                item,
                offset,
                offset + PIECE_BYTES));
        if (pieces.isEmpty()) {
            throw damaged(item);
        }
        return pieces;
    }

    private void insert(String item, byte[] piece) {
        run((connection, found) -> {
            if (!tableExists) {
                found.create();
                tableExists = true;
            }
            long ending = sizes.merge(item, (long) piece.length, Long::sum);
            return Queries.update(
                    connection, "INSERT INTO " + found.sql() + " VALUES (?, ?, ?, ?)", name, item, ending, piece);
        });
    }

    private <T> T run(Work<T> work) {
        Session open = session == null ? sessions.get() : session;
        session = open;
        try (Session.Watch unused = open.watch()) {
            Connection connection = StateTable.plain(open);
            table = table == null ? begin(open, connection) : table;
            return work.on(connection, table);
        } catch (SQLException e) {
            throw open.failure("use the shared copy of " + name, e);
        }
    }

    private StateTable begin(Session open, Connection connection) throws SQLException {
        lease.enlist(connection);
        StateTable found = StateTable.find(open);
        tableExists = found.exists();
        if (tableExists) {
            Queries.query(
                            connection,
                            "SELECT item, max(ending) FROM " + found.sql() + " WHERE vault = ? GROUP BY item",
                            row -> Map.entry(row.getString(1), row.getLong(2)),
                            name)
                    .forEach(size -> sizes.put(size.getKey(), size.getValue()));
        }
        connection.commit();
        return found;
    }

    private ProblemException damaged(String item) {
        return Problem.lasting(
                        "damaged-state",
                        "rows of '" + item + "' are missing from the shared copy of " + name,
                        "Restore the table millrace_state, or start anew with 'millrace remove --pipeline NAME' and 'millrace run'.")
                .exception();
    }
}
