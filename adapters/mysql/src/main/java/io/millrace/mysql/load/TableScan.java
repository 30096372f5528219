package io.millrace.mysql.load;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.log.Loads;
import io.millrace.jdbc.log.load.Chunk;
import io.millrace.jdbc.log.load.ChunkSize;
import io.millrace.jdbc.log.load.Scan;
import io.millrace.jdbc.log.load.Step;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.mysql.MySql;
import io.millrace.mysql.Quoting;
import io.millrace.mysql.Wire;
import io.millrace.mysql.binlog.ServerLog;
import io.millrace.mysql.catalog.ListedTable;
import io.millrace.mysql.values.Cursor;
import io.millrace.mysql.values.Definition;
import io.millrace.mysql.values.SelectedValues;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a table in ranges of its key, each from a snapshot of its own. One with no key comes whole. */
final class TableScan implements Scan<ReadingSession> {
    // Lock wait; table, column or database gone; table altered since the snapshot.
    private static final Set<Integer> BUSY_OR_ALTERED = Set.of(1205, 1146, 1054, 1049, 1412);
    private static final String SNAPSHOT = "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY";

    private final MySql server;
    private final ServerLog log;
    private final ListedTable table;
    private final Table shape;
    private final List<Definition> key;
    private final List<List<String>> only;
    private final ChunkSize size = new ChunkSize();
    private List<String> cursor;
    private boolean exhausted;

    TableScan(MySql server, ServerLog log, ListedTable table, Loads.Remainder remainder) {
        this.server = server;
        this.log = log;
        this.table = table;
        this.shape = table.shape();
        this.key = table.key().stream()
                .map(part -> table.column(part).orElseThrow())
                .toList();
        this.cursor = remainder.cursor();
        this.only = remainder.only(shape);
    }

    @Override
    public Table shape() {
        return shape;
    }

    @Override
    public boolean exhausted() {
        return exhausted;
    }

    @Override
    public Piece next(ReadingSession session) {
        exhausted = true;
        try {
            Wire wire = session.wire();
            long place = key.isEmpty() ? exactSnapshot(wire.session()) : snapshot(wire.session());
            String rest = key.isEmpty() ? "" : nextRange(wire);
            boolean last = exhausted;
            return chunk -> read(wire, place, rest, last, chunk);
        } catch (SQLException e) {
            if (BUSY_OR_ALTERED.contains(e.getErrorCode())) {
                return chunk -> chunk.put(new Step.Abandoned(shape));
            }
            throw failure(e);
        }
    }

    /** Returns a place that no transaction in the snapshot lies beyond. */
    private long snapshot(Connection session) throws SQLException {
        Queries.execute(session, SNAPSHOT);
        return log.end(session);
    }

    /** Returns the very place that the snapshot shows the table at. MySQL tells that only while nobody writes the table. */
    private long exactSnapshot(Connection session) throws SQLException {
        if (MySql.isMariaDb(session)) {
            Queries.execute(session, SNAPSHOT);
            return ServerLog.snapshotPlace(session);
        }
        try (Connection guard = server.connect()) {
            Queries.execute(guard, "SET lock_wait_timeout = 1");
            Queries.execute(guard, "LOCK TABLES " + Quoting.table(table.name()) + " READ");
            return snapshot(session);
        }
    }

    private String nextRange(Wire wire) throws SQLException {
        String after = " WHERE " + (cursor.isEmpty() ? "TRUE" : compared(">", ">")) + chosen();
        String order = " ORDER BY " + Quoting.identifiers(table.key());
        Chunk.Rows ends = select(wire, key, after + order + " LIMIT 1 OFFSET " + (size.rows() - 1));
        for (Row end = ends.next(); end != null; end = ends.next()) {
            Row last = end;
            cursor = IntStream.range(0, key.size())
                    .mapToObj(part -> requireNonNull(last.text(part)))
                    .toList();
            exhausted = false;
        }
        return after + (exhausted ? "" : " AND " + compared("<", "<=")) + order;
    }

    private String chosen() {
        return only.isEmpty()
                ? ""
                : only.stream()
                        .map(values -> IntStream.range(0, key.size())
                                .mapToObj(
                                        part -> Quoting.identifier(key.get(part).name()) + "="
                                                + SelectedValues.literal(key.get(part), values.get(part)))
                                .collect(Collectors.joining(" AND ")))
                        .collect(Collectors.joining(" OR ", " AND (", ")"));
    }

    // Spelt out, because the server uses no index for a comparison of rows.
    private String compared(String strictly, String finalPart) {
        String condition = "";
        for (int part = key.size() - 1; part >= 0; part--) {
            String column = Quoting.identifier(key.get(part).name());
            String value = SelectedValues.literal(key.get(part), cursor.get(part));
            condition = condition.isEmpty()
                    ? column + finalPart + value
                    : "(" + column + strictly + value + " OR " + column + "=" + value + " AND " + condition + ")";
        }
        return condition;
    }

    private void read(Wire wire, long place, String rest, boolean last, Chunk chunk) throws InterruptedException {
        try {
            Chunk.Rows rows = select(wire, table.columns(), rest);
            chunk.put(new Step.ReadAt(place));
            if (key.isEmpty()) {
                chunk.put(new Step.Opened(shape, true));
            }
            chunk.putAll(rows, true, size);
            Queries.execute(wire.session(), "COMMIT");
        } catch (SQLException e) {
            throw failure(e);
        }
        if (last) {
            chunk.put(new Step.Scanned(shape));
        }
    }

    private Chunk.Rows select(Wire wire, List<Definition> columns, String rest) throws SQLException {
        wire.select(
                columns.stream().map(SelectedValues::expression).collect(Collectors.joining(", ", "SELECT ", " FROM "))
                        + Quoting.table(table.name())
                        + rest);
        SelectedValues values = new SelectedValues(table.name(), columns);
        return () -> {
            byte[] packet = wire.read();
            return packet == null ? null : values.read(new Cursor(packet, 0, packet.length));
        };
    }

    private ProblemException failure(SQLException cause) {
        return BUSY_OR_ALTERED.contains(cause.getErrorCode())
                ? Scan.held(table.name()).exception(cause)
                : server.failure("load table " + table.name(), cause);
    }
}
