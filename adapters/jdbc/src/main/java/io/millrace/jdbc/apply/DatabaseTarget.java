package io.millrace.jdbc.apply;

import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.conflict.ConflictLog;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Input;
import io.millrace.jdbc.twoway.MessageWriter;
import io.millrace.leg.Sink;
import io.millrace.model.ColumnType;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.reading.TargetRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A configured database target. */
public record DatabaseTarget(
        Dialect dialect, DatabaseConnection connection, DatabaseSettings settings, TargetRole role, Sharing sharing)
        implements TargetDefinition {
    /** For a pipeline with one source. */
    public DatabaseTarget(Dialect dialect, DatabaseConnection connection, DatabaseSettings settings, TargetRole role) {
        this(dialect, connection, settings, role, new Sharing());
    }

    @FunctionalInterface
    private interface Command<T> {
        List<T> run(Session session, Bookkeeping books) throws SQLException;
    }

    @Override
    public String describe() {
        return connection.describe();
    }

    @Override
    public Sink sink() {
        return new DatabaseSink(this);
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        return run("check the target", (session, books) -> {
            List<Problem> problems = new ArrayList<>(books.check());
            if (mishaps().settlesConflicts()) {
                problems.addAll(new ConflictLog(session, role, books.schema(), settings.conflicts()).check());
            }
            problems.addAll(mishaps().unfitSums(tables));
            TableKeeper keeper = keeper(session, books);
            problems.addAll(placements().unmatched(tables, keeper.courses()::isSettled));
            for (Table table : tables) {
                try {
                    problems.addAll(keeper.checks().check(table));
                    for (Placement placement : twoWay() ? placements().of(table.name()) : List.<Placement>of()) {
                        problems.addAll(Exchange.problems(session, table, placement.name()));
                    }
                    for (Procedure procedure : Procedure.of(table, session, this)) {
                        problems.addAll(procedure.check());
                    }
                } catch (ProblemException e) {
                    problems.addAll(e.problems());
                }
            }
            return problems;
        });
    }

    @Override
    public boolean needsOldRows(Table table) {
        if (placements().calls(table.name()).stream().anyMatch(call -> call.readsOldValues(table))) {
            return true;
        }
        try {
            return placements().of(table.name()).stream().anyMatch(placement -> {
                Input input = new Projection(table, placement).input(role);
                return input.hidesKeyChanges()
                        || twoWay()
                        || Modes.of(placement, input).needsOldRows()
                        || (role.exactSource() && Mishaps.needsOldRows(placement));
            });
        } catch (ProblemException e) {
            // It is among the problems that check lists.
            return false;
        }
    }

    @Override
    public Optional<String> needForLoad(Table table) {
        return placements().of(table.name()).stream()
                .filter(placement -> placement.mode() == DatabaseSettings.Mode.SUMMARY)
                .map(placement -> "table " + placement.name() + " is a summary")
                .findFirst();
    }

    @Override
    public Map<String, ColumnType> columnTypes(TableName table) {
        Map<String, ColumnType> types = new HashMap<>();
        for (Placement placement : placements().of(table)) {
            Map<String, String> sourceNames = new HashMap<>();
            placement.map(TableSettings::rename).forEach((name, placed) -> sourceNames.put(placed, name));
            List<TargetColumn> columns = run(
                    "read the table's columns",
                    (session, books) -> session.catalog()
                            .describe(session.catalog().resolve(placement.name()))
                            .map(TargetTable::columns)
                            .orElse(List.of()));
            columns.forEach(
                    column -> types.putIfAbsent(sourceNames.getOrDefault(column.name(), column.name()), column.type()));
        }
        return types;
    }

    @Override
    public List<String> plan(List<Table> tables) {
        return run("plan the target", (session, books) -> {
            List<String> statements = new ArrayList<>(books.plan());
            if (mishaps().settlesConflicts()) {
                statements.addAll(new ConflictLog(session, role, books.schema(), settings.conflicts()).plan());
            }
            if (twoWay()) {
                statements.addAll(new MessageWriter(session, role.pipeline(), books.schema()).plan());
            }
            TableKeeper keeper = keeper(session, books);
            for (Table table : tables) {
                statements.addAll(keeper.plan(table));
            }
            return statements.stream()
                    .map(statement -> statement.startsWith("--") ? statement : statement + ";")
                    .toList();
        });
    }

    @Override
    public Optional<TargetRows> rows() {
        return Optional.of(new Counterparts(this));
    }

    @Override
    public Optional<String> obstacleToPartialLoad(Table table, LoadScope scope) {
        return placements().of(table.name()).stream()
                .flatMap(placement -> ChosenKeys.obstacle(table, placement, scope).stream())
                .findFirst();
    }

    @Override
    public List<String> advanceSequences(Map<Table, Map<String, Long>> given) {
        return run("advance the sequences", (session, books) -> {
            List<String> lines = new Numbers(session, placements(), given).advance(HeldTables.read(books));
            session.connection().commit();
            return lines;
        });
    }

    @Override
    public List<String> remove() {
        return run("remove the bookkeeping", (session, books) -> {
            List<String> lines = books.remove();
            session.connection().commit();
            return lines;
        });
    }

    TableKeeper keeper(Session session, Bookkeeping books) throws SQLException {
        HeldTables held = HeldTables.read(books);
        return new TableKeeper(
                session, held, new Courses(session, books, held, placements(), role, sharing.claims()), role, sharing);
    }

    Mishaps mishaps() {
        return new Mishaps(settings, placements());
    }

    Placements placements() {
        return new Placements(settings, role, twoWay() || dialect.keepsSchemas(connection));
    }

    private boolean twoWay() {
        return role.origin().twoWay() != null;
    }

    private <T> List<T> run(String doing, Command<T> command) {
        // Many sources must not all connect at once.
        return role.origin().named() ? sharing.alone(() -> visit(doing, command)) : visit(doing, command);
    }

    private <T> List<T> visit(String doing, Command<T> command) {
        try (Session session = dialect.visit(connection, role.checkedAtSource());
                Session.Watch unused = session.watch()) {
            try {
                return command.run(session, Bookkeeping.find(session, role, settings.schema())).stream()
                        .distinct()
                        .toList();
            } catch (SQLException e) {
                throw session.failure(doing, e);
            }
        }
    }
}
