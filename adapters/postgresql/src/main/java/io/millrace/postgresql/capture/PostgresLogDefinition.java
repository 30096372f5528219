package io.millrace.postgresql.capture;

import io.millrace.config.Mover;
import io.millrace.config.Size;
import io.millrace.jdbc.dialect.FirstRows;
import io.millrace.jdbc.log.LogCapture;
import io.millrace.jdbc.log.LogDefinition;
import io.millrace.leg.Source;
import io.millrace.model.Change;
import io.millrace.model.Position;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.Member;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A configured capture of one PostgreSQL database. */
record PostgresLogDefinition(LogCapture capture) implements LogDefinition {

    private interface Work<T> {
        T on(SourceDatabase database) throws SQLException;
    }

    PostgresLogDefinition {
        Slot.nameFor(capture.pipeline());
    }

    @Override
    public Source source() {
        return new PostgresSource(capture, Pace.NORMAL);
    }

    @Override
    public List<Problem> obstaclesToStartingAnew() {
        return ask("check the server", database -> new Preflight(database).obstaclesToStartingAnew());
    }

    @Override
    public String describe(Position position) {
        return LogPosition.of(position).describe();
    }

    @Override
    public Optional<Mover> mover() {
        return Optional.of(new SlotMover(() -> ask("find the end of the log", SourceDatabase::endOfLog)));
    }

    @Override
    public List<Table> tables() {
        return ask(
                "read the catalog",
                database -> database.selectedTables().stream()
                        .map(CatalogTable::shape)
                        .toList());
    }

    @Override
    public List<Change> firstRows(Table table, int count) {
        return FirstRows.of(capture.connection(), table, count);
    }

    @Override
    public List<Problem> check() {
        try {
            return ask("check the server", database -> new Preflight(database).problems());
        } catch (ProblemException e) {
            return e.problems();
        }
    }

    @Override
    public Function<TableName, List<Problem>> checkOldRows() {
        Map<TableName, List<Problem>> problems = ask(
                "read the catalog",
                database -> database.selectedTables().stream()
                        .collect(
                                Collectors.toMap(table -> table.shape().name(), PostgresLogDefinition::lackOfOldRows)));
        return table -> problems.getOrDefault(table, List.of());
    }

    private static List<Problem> lackOfOldRows(CatalogTable table) {
        return table.rootAndLeaves()
                .filter(member -> member.identity() != Member.FULL)
                .map(member -> Problem.lasting(
                        "no-old-rows",
                        "it needs whole old rows, and the log has only the key of " + member.name(),
                        "ALTER TABLE " + Sql.table(member.name()) + " REPLICA IDENTITY FULL;"))
                .toList();
    }

    @Override
    public List<Problem> advise() {
        return ask("check the server", database -> new Preflight(database).advice());
    }

    @Override
    public List<String> plan() {
        return ask("read the catalog", database -> {
            List<String> statements = new ArrayList<>(database.publication().plan(database.selectedTables()));
            if (database.slot().state().isEmpty()) {
                statements.add(database.slot().createStatement());
            }
            return statements.stream().map(statement -> statement + ";").toList();
        });
    }

    @Override
    public Optional<Size> retainedLog() {
        return ask(
                "read the replication slot",
                database -> database.slot().state().filter(Slot.State::ours).map(state -> new Size(state.retained())));
    }

    @Override
    public List<String> remove() {
        return ask("remove the replication slot and the publication", database -> {
            List<String> dropped = new ArrayList<>();
            if (database.slot().drop()) {
                dropped.add("replication slot " + database.slot().name());
            }
            if (database.publication().drop()) {
                dropped.add("publication " + database.slot().name());
            }
            return dropped;
        });
    }

    private <T> T ask(String doing, Work<T> work) {
        try (SourceDatabase database = new SourceDatabase(capture)) {
            return work.on(database);
        } catch (SQLException e) {
            throw new Postgres(capture.connection()).failure(doing, e);
        }
    }
}
