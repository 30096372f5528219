package io.millrace.debezium.capture;

import io.millrace.debezium.feed.EngineJars;
import io.millrace.debezium.vendor.Vendor;
import io.millrace.jdbc.log.LogCapture;
import io.millrace.jdbc.log.LogDefinition;
import io.millrace.jdbc.log.StartPoints;
import io.millrace.leg.Source;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A configured capture of one database. Throws {@link IllegalArgumentException} for a start that it cannot honour. */
public record DebeziumDefinition(LogCapture capture, Vendor vendor, EngineJars jars) implements LogDefinition {
    public DebeziumDefinition {
        StartPoints starts = capture.starts();
        if (starts.all().anyMatch(start -> start.time().isPresent())) {
            throw new IllegalArgumentException("this database's log cannot be started at a time");
        }
        starts.positions().forEach(vendor::after);
        if (!starts.positions().isEmpty() && !starts.byTable().isEmpty()) {
            throw new IllegalArgumentException("a position in this database's log must be the start of every table");
        }
    }

    @Override
    public Source source() {
        return new DebeziumSource(this);
    }

    @Override
    public List<Table> tables() {
        try (Database database = connect()) {
            return List.copyOf(catalog(database).selected().values());
        }
    }

    @Override
    public List<Problem> check() {
        List<Problem> problems = new ArrayList<>(jars.problems());
        try (Database database = connect()) {
            Catalog catalog = catalog(database);
            problems.addAll(new Preflight(database, vendor, catalog)
                    .problems(catalog.selected().values()));
        } catch (ProblemException e) {
            problems.addAll(e.problems());
        }
        return problems;
    }

    @Override
    public Function<TableName, List<Problem>> checkOldRows() {
        List<TableName> lacking = tables().stream()
                .filter(table -> table.columns().stream().anyMatch(Images::isLarge))
                .map(Table::name)
                .toList();
        return table -> lacking.contains(table)
                ? List.of(Problem.lasting(
                        "no-old-rows",
                        "the log does not hold the old values of table " + table + "'s large columns",
                        "Use a mode and steps that need no old rows for this table."))
                : List.of();
    }

    @Override
    public List<String> plan() {
        return List.of("a row for pipeline " + capture.pipeline() + " in table " + Beacon.NAME);
    }

    @Override
    public List<String> remove() {
        try (Database database = connect()) {
            histories().removeAll();
            return new Beacon(database, capture.pipeline()).remove();
        }
    }

    Database connect() {
        return Database.connect(capture.connection(), vendor);
    }

    Catalog catalog(Database database) {
        return new Catalog(database, vendor, capture.selection());
    }

    Histories histories() {
        return new Histories(capture.scratch().resolveSibling("schema-history").resolve(capture.pipeline()));
    }
}
