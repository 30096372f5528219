package io.millrace.polling.trigger;

import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.polling.database.Vendor;
import io.millrace.polling.source.Capture;
import io.millrace.polling.source.Detector;
import io.millrace.polling.source.Method;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The commands of a {@code trigger} source. */
record TriggerMethod(Capture capture, Duration poll) implements Method {
    static final String NAME = "trigger";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Duration interval() {
        return poll;
    }

    @Override
    public boolean deletesDelivered() {
        return true;
    }

    @Override
    public Detector detector(SourceDatabase database) throws SQLException {
        return new TriggerDetector(database, triggers(database));
    }

    /** Elsewhere a table can be emptied, or a row replaced, with no trigger firing. */
    @Override
    public boolean exact() {
        return Vendor.of(capture.connection()) == Vendor.POSTGRESQL;
    }

    @Override
    public boolean hasOldRows() {
        return true;
    }

    @Override
    public List<Problem> check(SourceDatabase database, SourceTable table) throws SQLException {
        Triggers triggers = triggers(database);
        List<Problem> problems = new ArrayList<>(triggers.unfitness(table));
        List<Problem> obstacles = triggers.obstaclesToTriggers(table);
        if (!obstacles.isEmpty() && !new Installation(database, triggers, table.id()).isCurrent(table)) {
            problems.addAll(obstacles);
        }
        return problems;
    }

    @Override
    public List<Problem> checkAll(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        Triggers triggers = triggers(database);
        return new Store(database, triggers.names).exists() ? List.of() : triggers.obstaclesToStore();
    }

    @Override
    public List<Problem> advise(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        Installation installation = new Installation(database, triggers(database));
        List<Problem> problems = new ArrayList<>();
        for (SourceTable table : tables) {
            if (installation.isWhole(table) && !installation.isCurrent(table)) {
                problems.add(Problem.passing(
                        "triggers-outdated",
                        "table " + table.name() + " has been altered since its triggers were made",
                        "Run the pipeline: it replaces them and loads the table again."));
            } else if (installation.hasAny(table) && !installation.isWhole(table)) {
                problems.add(Installation.broken(table));
            }
        }
        return problems;
    }

    @Override
    public List<String> plan(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        Triggers triggers = triggers(database);
        List<String> statements =
                new ArrayList<>(new Store(database, triggers.names).exists() ? List.of() : triggers.createStore());
        new Installation(database, triggers).steps(tables).forEach(statements::addAll);
        return statements;
    }

    @Override
    public Optional<String> traces(SourceDatabase database) throws SQLException {
        Store store = new Store(database, triggers(database).names);
        return store.exists() && store.id() != 0
                ? Optional.of("table " + triggers(database).names.state())
                : Optional.empty();
    }

    @Override
    public List<String> remove(SourceDatabase database) throws SQLException {
        return new Installation(database, triggers(database)).remove();
    }

    private Triggers triggers(SourceDatabase database) throws SQLException {
        if (database.vendor() == Vendor.POSTGRESQL) {
            return new PostgresTriggers(database, Names.inOwnSchema(capture.pipeline()));
        }
        Names names = Names.in(database.session().catalog().homeSchema(), capture.pipeline());
        return switch (database.vendor()) {
            case MYSQL -> new MySqlTriggers(database, names);
            case SQLITE -> new SqliteTriggers(database, names);
            case ORACLE -> new OracleTriggers(database, names);
            case SQL_SERVER -> new SqlServerTriggers(database, names);
            default -> new Db2Triggers(database, names);
        };
    }
}
