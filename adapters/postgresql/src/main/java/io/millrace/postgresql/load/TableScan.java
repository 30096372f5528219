package io.millrace.postgresql.load;

import io.millrace.jdbc.log.Loads.Remainder;
import io.millrace.jdbc.log.load.Chunk;
import io.millrace.jdbc.log.load.ChunkSize;
import io.millrace.jdbc.log.load.Scan;
import io.millrace.jdbc.log.load.Step;
import io.millrace.model.Table;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.catalog.Catalog;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Cuts what is left of one table into chunks. */
final class TableScan implements Scan<Connection> {
    // Lock not available; table, column, schema or type gone.
    private static final Set<String> BUSY_OR_ALTERED = Set.of("55P03", "42P01", "42703", "3F000", "42704");

    private final Postgres database;
    private final ChunkSize size = new ChunkSize();
    private final CatalogTable table;
    private final Remainder remainder;
    private final TableQueries queries;
    private List<String> cursor;
    private boolean opened;
    private boolean exhausted;

    /**
     * @param before what precedes the rows
     * @param after what follows them
     */
    private record Plan(List<Step> before, String query, boolean scanned, List<Step> after) {}

    TableScan(Postgres database, CatalogTable table, Remainder remainder) {
        this.database = database;
        this.table = table;
        this.remainder = remainder;
        this.queries = new TableQueries(table);
        this.cursor = queries.serverText(remainder.cursor());
    }

    @Override
    public Table shape() {
        return table.shape();
    }

    @Override
    public boolean exhausted() {
        return exhausted;
    }

    @Override
    public Piece next(Connection session) {
        Optional<Plan> plan = lockAndPlan(session);
        exhausted |= plan.isEmpty();
        return chunk -> {
            try {
                if (plan.isPresent()) {
                    copy(session, plan.get(), chunk);
                } else {
                    chunk.put(new Step.Abandoned(shape()));
                }
                // Frees the table's lock, so that the application's DDL waits for one chunk at most.
                Sql.execute(session, "ROLLBACK TO chunk");
            } catch (SQLException e) {
                throw failure(e);
            }
        };
    }

    private Optional<Plan> lockAndPlan(Connection session) {
        try {
            Sql.execute(session, "LOCK TABLE " + table.sql() + " IN ACCESS SHARE MODE");
            return Catalog.isCurrent(session, table) ? Optional.of(plan(session)) : Optional.empty();
        } catch (SQLException e) {
            if (BUSY_OR_ALTERED.contains(String.valueOf(e.getSQLState()))) {
                return Optional.empty();
            }
            throw failure(e);
        }
    }

    private Plan plan(Connection session) throws SQLException {
        Table shape = table.shape();
        boolean first = !opened;
        opened = true;
        List<Step> before = first ? List.of(new Step.Opened(shape, remainder.whole() || !shape.hasKey())) : List.of();
        if (first && !remainder.moved().isEmpty()) {
            exhausted = !remainder.scan();
            List<List<String>> keys =
                    remainder.moved().stream().map(queries::serverText).toList();
            return new Plan(before, queries.withKeys(keys, cursor), false, List.of(new Step.MovedKeysRead(shape)));
        }
        String query = queries.all();
        exhausted = true;
        List<List<String>> only = remainder.only(shape);
        if (!only.isEmpty()) {
            query = queries.chosen(only.stream().map(queries::serverText).toList(), cursor);
        } else if (shape.hasKey()) {
            int rows = size.rows();
            query = queries.chunk(cursor, rows);
            for (List<String> end : Sql.query(session, queries.endOfChunk(cursor, rows), this::key)) {
                cursor = end;
                exhausted = false;
            }
        }
        return new Plan(before, query, true, exhausted ? List.of(new Step.Scanned(shape)) : List.of());
    }

    private void copy(Connection session, Plan plan, Chunk chunk) throws SQLException, InterruptedException {
        plan.before().forEach(chunk::put);
        CopyParser parser = new CopyParser(table.attributes());
        CopyOut copy = session.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + plan.query() + ") TO STDOUT");
        Chunk.Rows rows = () -> {
            byte[] line = copy.readFromCopy();
            return line == null ? null : parser.parse(line);
        };
        chunk.putAll(rows, plan.scanned(), size);
        plan.after().forEach(chunk::put);
    }

    private ProblemException failure(SQLException cause) {
        return BUSY_OR_ALTERED.contains(String.valueOf(cause.getSQLState()))
                ? Scan.held(table.name()).exception(cause)
                : database.failure("load table " + table.name(), cause);
    }

    private List<String> key(ResultSet row) throws SQLException {
        List<String> values = new ArrayList<>();
        for (int part = 1; part <= table.shape().key().size(); part++) {
            values.add(row.getString(part));
        }
        return values;
    }
}
