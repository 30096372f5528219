package io.millrace.polling.comparison;

import io.millrace.expressions.Expression;
import io.millrace.expressions.Formula;
import io.millrace.expressions.Scope;
import io.millrace.expressions.Subject;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.polling.source.Capture;
import io.millrace.polling.source.Detector;
import io.millrace.polling.source.Method;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The commands of the {@code compare} and {@code timestamp} sources.
 *
 * @param stamps the names that a table's stamp column may have; none if every look compares whole tables
 */
record ComparisonMethod(
        String name,
        Capture capture,
        List<String> stamps,
        @Nullable Expression deletedWhen,
        Duration interval,
        Duration sweepInterval)
        implements Method {
    private static final Set<Kind> UNORDERED =
            Set.of(Kind.BOOLEAN, Kind.UUID, Kind.JSON, Kind.XML, Kind.TIME, Kind.TIMETZ);

    ComparisonMethod {
        if (deletedWhen != null && deletedWhen.readsChange()) {
            throw Problem.lasting(
                            "invalid-condition",
                            "deleted-when reads more than the row's present values",
                            "Write a condition on row alone, such as row.gone.")
                    .exception();
        }
    }

    @Override
    public boolean unordered() {
        return true;
    }

    @Override
    public Detector detector(SourceDatabase database) throws SQLException {
        return new ComparisonDetector(database, this);
    }

    @Override
    public List<Problem> check(SourceDatabase database, SourceTable table) {
        List<Problem> problems = new ArrayList<>();
        if (!table.shape().hasKey()) {
            problems.add(Problem.lasting(
                    "no-key",
                    "table " + table.name() + " has no primary key by which to compare its rows",
                    "Give it one, or leave it out with exclude. A source of type trigger or copy needs none."));
        }
        try {
            flag(table.shape());
        } catch (ProblemException e) {
            problems.addAll(e.problems());
        }
        Column stamp = stamp(table.shape()).orElse(null);
        if (!stamps.isEmpty() && (stamp == null || UNORDERED.contains(stamp.kind()))) {
            problems.add(Problem.lasting(
                    "no-stamp-column",
                    "table " + table.name() + " has no time or version column named " + String.join(" or ", stamps),
                    "Add its column's name under column, where letter case counts, or capture it with type compare."));
        }
        return problems;
    }

    @Override
    public List<Problem> checkAll(SourceDatabase database, List<SourceTable> tables) {
        if (deletedWhen == null || tables.isEmpty() || tables.stream().anyMatch(table -> hasFlag(table.shape()))) {
            return List.of();
        }
        return List.of(Problem.lasting(
                "no-such-column",
                "no table has the columns that deleted-when reads: " + String.join(", ", deletedWhen.columns()),
                "Correct the condition. Letter case counts."));
    }

    @Override
    public List<Problem> advise(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        List<Problem> advice = new ArrayList<>();
        for (SourceTable table : tables) {
            stamp(table.shape())
                    .map(Column::name)
                    .filter(column -> table.layout().target().indexes().stream()
                            .noneMatch(index -> index.columns().indexOf(column) == 0))
                    .ifPresent(column -> advice.add(Problem.passing(
                            "no-stamp-index",
                            "table " + table.name() + " has no index on " + column + ", so each look reads all of it",
                            "CREATE INDEX " + database.quote(table.name().name() + "_" + column) + " ON "
                                    + database.quote(table.name()) + " (" + database.quote(column) + ");")));
        }
        if (!stamps.isEmpty()) {
            advice.addAll(new OpenTransactions(database).advice());
        }
        return advice;
    }

    @Override
    public List<String> plan(SourceDatabase database, List<SourceTable> tables) {
        return List.of("-- creates nothing in the source; keeps each row's key and hash in " + Ledger.in(capture));
    }

    @Override
    public Optional<String> traces(SourceDatabase database) {
        return Optional.of(Ledger.in(capture)).filter(Files::exists).map(file -> "the ledger " + file);
    }

    @Override
    public @Nullable Predicate<Row> existence(Table table) {
        Formula gone = flag(table);
        return gone == null ? null : row -> !gone.test(Subject.of(table, row));
    }

    Optional<Column> stamp(Table table) {
        return stamps.stream()
                .filter(column -> table.indexOf(column) >= 0)
                .map(column -> table.columns().get(table.indexOf(column)))
                .findFirst();
    }

    /** Null if {@code deleted-when} does not apply to the table. */
    @Nullable
    Formula flag(Table table) {
        return deletedWhen != null && hasFlag(table) ? deletedWhen.bindCondition(Scope.of(table)) : null;
    }

    private boolean hasFlag(Table table) {
        return deletedWhen != null && deletedWhen.columns().stream().allMatch(column -> table.indexOf(column) >= 0);
    }
}
