package io.millrace.polling.outbox;

import io.millrace.config.OperationColumn;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import io.millrace.polling.database.Rights;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.polling.database.Vendor;
import io.millrace.polling.source.Capture;
import io.millrace.polling.source.Detector;
import io.millrace.polling.source.Method;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out what each outbox is delivered as. */
record OutboxMethod(Capture capture, OutboxSettings settings) implements Method {
    static final String NAME = "outbox";

    private static final Set<Kind> NUMBERS = Set.of(Kind.INT16, Kind.INT32, Kind.INT64, Kind.DECIMAL);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Duration interval() {
        return settings.poll();
    }

    @Override
    public boolean deletesDelivered() {
        return true;
    }

    @Override
    public Detector detector(SourceDatabase database) {
        return new OutboxDetector(database, this);
    }

    @Override
    public boolean followsTables() {
        return false;
    }

    @Override
    public TableName capturedAs(TableName selected) {
        return described(selected).orElse(selected);
    }

    @Override
    public SourceTable capture(SourceDatabase database, SourceTable outbox) throws SQLException {
        requireFit(database, outbox);
        TableName name = described(outbox.name()).orElse(null);
        SourceTable origin = outbox;
        List<String> key = settings.key().isEmpty() ? outbox.shape().key() : settings.key();
        if (name != null) {
            origin = database.describe(name)
                    .orElseThrow(() -> unfit(
                            outbox,
                            "describes table " + name + ", which does not exist",
                            "Correct the name under describes."));
            key = origin.shape().key();
            if (key.isEmpty()) {
                throw unfit(outbox, "describes table " + name + ", which has no primary key", "Give that table one.");
            }
        }
        List<String> wanted = key;
        List<Column> columns = origin.shape().columns().stream()
                .filter(column -> wanted.contains(column.name()) || carries(outbox, column.name()))
                .toList();
        for (String column : key) {
            if (outbox.shape().indexOf(column) < 0
                    || (name != null && outbox.shape().key().contains(column))) {
                throw unfit(
                        outbox,
                        "has no column " + column + " for the key of its rows",
                        "Give it that column, besides its own id.");
            }
        }
        Table shape = new Table(
                origin.name(),
                columns,
                key,
                origin.shape().dialect(),
                origin.shape().userTypes());
        return new SourceTable(Columns.layout(shape, origin.layout().target()), null, name != null);
    }

    @Override
    public List<Problem> check(SourceDatabase database, SourceTable table) throws SQLException {
        List<Problem> problems = new ArrayList<>(Rights.toDelete(database, outboxOf(database, table)));
        if (table.loadable()) {
            problems.addAll(Rights.toRead(database, table.name()));
        }
        return problems;
    }

    @Override
    public List<Problem> checkAll(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        List<TableName> selected =
                database.tables().stream().filter(capture.selection()::matches).toList();
        List<Problem> problems = new ArrayList<>();
        for (String outbox : settings.describes().keySet()) {
            if (selected.stream().noneMatch(TablePattern.parse(outbox)::matches)) {
                problems.add(Problem.lasting(
                        "no-such-table",
                        "'" + outbox + "' under describes names none of the outboxes under tables",
                        "Correct the name, or add it to tables."));
            }
        }
        return problems;
    }

    @Override
    public List<String> plan(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        List<String> lines = new ArrayList<>();
        for (SourceTable table : tables) {
            lines.add("-- delivers the rows of " + outboxOf(database, table) + " as changes of " + table.name()
                    + ", and then deletes them");
        }
        return lines;
    }

    @Override
    public Map<String, String> shaping() {
        return settings.key().isEmpty() ? Map.of() : Map.of("key", String.join(", ", settings.key()));
    }

    TableName outboxOf(SourceDatabase database, SourceTable table) throws SQLException {
        return !table.loadable()
                ? table.name()
                : database.tables().stream()
                        .filter(name -> capture.selection().matches(name)
                                && described(name).equals(Optional.of(table.name())))
                        .findFirst()
                        .orElseThrow(() -> SourceDatabase.altered(table.name()).exception());
    }

    /** A name with no schema is in the outbox's. */
    private Optional<TableName> described(TableName outbox) {
        return settings.describes().entrySet().stream()
                .filter(entry -> TablePattern.parse(entry.getKey()).matches(outbox))
                .map(entry -> TableName.parse(entry.getValue()))
                .map(name -> name.schema().isEmpty() ? new TableName(outbox.schema(), name.name()) : name)
                .findFirst();
    }

    private boolean carries(SourceTable outbox, String column) {
        OperationColumn operation = settings.operation();
        return outbox.shape().indexOf(column) >= 0
                && !outbox.shape().key().contains(column)
                && (operation == null || !operation.column().equals(column));
    }

    private void requireFit(SourceDatabase database, SourceTable outbox) throws SQLException {
        Table shape = outbox.shape();
        if (shape.key().size() != 1
                || !NUMBERS.contains(
                        outbox.layout().kind(shape.indexOf(shape.key().get(0))))) {
            throw unfit(
                    outbox,
                    "has no id that puts its rows in order",
                    "Make its primary key one whole number that the database counts up, such as an identity column.");
        }
        if (database.vendor() == Vendor.SQLITE
                && database.strings(
                                "SELECT name FROM sqlite_schema WHERE name = ? AND sql LIKE '%AUTOINCREMENT%'",
                                shape.name().name())
                        .isEmpty()) {
            throw unfit(
                    outbox,
                    "would use the ids of deleted rows again",
                    "Declare its id as INTEGER PRIMARY KEY AUTOINCREMENT.");
        }
        OperationColumn operation = settings.operation();
        if (operation != null && shape.indexOf(operation.column()) < 0) {
            throw unfit(outbox, "has no column " + operation.column(), "Correct the name under operation.");
        }
        // A pattern that is too wide would otherwise empty the very table that the outbox tells of.
        if (settings.describes().values().stream()
                .map(TablePattern::parse)
                .anyMatch(name -> name.matches(shape.name()))) {
            throw unfit(outbox, "is also named as a table that an outbox describes", "Take it out of tables.");
        }
        if (operation == null && described(shape.name()).isEmpty() && !isNamedInFull(shape.name())) {
            throw unfit(
                    outbox,
                    "is selected only by a wildcard, and nothing shows that its rows are meant to be deleted",
                    "If it is an outbox, write its whole name under tables. Otherwise leave it out with exclude.");
        }
    }

    private boolean isNamedInFull(TableName outbox) {
        return settings.tables().stream()
                .filter(pattern -> pattern.matches(outbox))
                .anyMatch(pattern -> TableName.parse(pattern.toString()).name().equals(outbox.name()));
    }

    private static ProblemException unfit(SourceTable outbox, String cause, String fix) {
        return Problem.lasting("unfit-outbox", "outbox " + outbox.name() + " " + cause, fix)
                .exception();
    }
}
