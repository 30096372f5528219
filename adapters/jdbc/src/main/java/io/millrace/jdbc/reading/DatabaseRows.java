package io.millrace.jdbc.reading;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialects;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.reading.Rows;
import io.millrace.reading.SourceRows;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a source database's tables through its dialect. */
public final class DatabaseRows implements SourceRows {
    private final Session session;
    private final Function<Table, TableRows.Choice> choices;

    private DatabaseRows(Session session, Function<Table, TableRows.Choice> choices) {
        this.session = session;
        this.choices = choices;
    }

    /** For a source that captures every row. Empty if no dialect reads the database. */
    public static Optional<SourceRows> open(DatabaseConnection connection) {
        return open(connection, table -> new TableRows.Choice(Map.of(), null, null));
    }

    public static Optional<SourceRows> open(DatabaseConnection connection, Function<Table, TableRows.Choice> choices) {
        return Dialects.of(connection).map(dialect -> new DatabaseRows(dialect.visit(connection, false), choices));
    }

    @Override
    public Rows of(Table table) {
        return new TableRows(session, table, describe(table), choices.apply(table));
    }

    @Override
    public Map<String, Long> counters(Table table) {
        TargetTable stored = describe(table);
        try (Session.Watch unused = session.watch()) {
            return session.catalog().counters(stored);
        } catch (SQLException e) {
            throw session.failure("read the sequences of " + table.name(), e);
        }
    }

    @Override
    public void close() {
        session.close();
    }

    private TargetTable describe(Table table) {
        try (Session.Watch unused = session.watch()) {
            Optional<TargetTable> found =
                    session.catalog().describe(session.catalog().resolve(table.name()));
            session.connection().rollback();
            return found.orElseThrow(() -> Problem.passing(
                            "no-such-table", "the source no longer has a table " + table.name(), "Try again.")
                    .exception());
        } catch (SQLException e) {
            throw session.failure("read the columns of " + table.name(), e);
        }
    }
}
