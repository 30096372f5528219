package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.expressions.ScopeCondition;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.audit.Audit;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Change;
import io.millrace.model.Kind;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.stored.spool.Cursor;
import io.millrace.stored.spool.Spool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Lists the keys of the rows that a confined load speaks for in one table. */
final class ChosenKeys {
    private final Session session;
    private final Slot slot;
    private final LoadScope scope;

    /** Takes keys in the order of {@link Design#rowKey}. */
    @FunctionalInterface
    interface Listing {
        void add(Row key) throws SQLException;
    }

    /** @param scope under the names that the slot has for its columns */
    ChosenKeys(Session session, Slot slot, LoadScope scope) {
        this.session = session;
        this.slot = slot;
        this.scope = scope;
    }

    /** Why a table with these settings could not take such a load, if it could not. */
    static Optional<String> obstacle(Table delivered, Placement placement, LoadScope scope) {
        Projection projection = new Projection(delivered, placement);
        LoadScope placed = projection.apply(scope);
        String table = "table " + placement.name();
        if (placement.mode() == DatabaseSettings.Mode.SUMMARY) {
            return Optional.of(table + " is a summary, which is counted from all rows");
        }
        if (placement.mode() == DatabaseSettings.Mode.AUDIT
                && placement.given(TableSettings::oldValues) == Audit.OldValues.SOURCE) {
            return Optional.of(table + " is an audit that keeps no rows to compare a load with");
        }
        if (!projection.shape().hasKey()) {
            return Optional.of(table + " has no key");
        }
        if (placed.fieldsIn(projection.shape()).isEmpty()) {
            return Optional.of(table + " does not get all of " + String.join(", ", scope.names()));
        }
        Set<String> key = new HashSet<>(projection.shape().key());
        placement.stamp().ifPresent(stamp -> key.remove(stamp.column()));
        return scope.condition() == null && !key.equals(Set.copyOf(placed.columns()))
                ? Optional.of(table + " has another key than its source")
                : Optional.empty();
    }

    /** @param current the condition on the rows that stand for the source's present ones */
    void list(TargetTable table, String current, Listing listing) throws SQLException {
        if (scope.condition() == null) {
            listNamed(listing);
        } else if (scope.fieldsIn(slot.shape()).isPresent()) {
            listMeeting(table, current, listing);
        }
    }

    private void listNamed(Listing listing) throws SQLException {
        Design.Mark stamp = slot.placement().stamp().orElse(null);
        List<String> rowKey = slot.design().rowKey();
        if (!rowKey.stream()
                .allMatch(name -> scope.columns().contains(name)
                        || (stamp != null && stamp.column().equals(name)))) {
            return;
        }
        for (List<String> key : scope.keys()) {
            listing.add(Row.of(rowKey.stream()
                    .map(scope.columns()::indexOf)
                    .map(part -> part < 0 ? requireNonNull(stamp).value() : key.get(part))
                    .toArray(String[]::new)));
        }
    }

    /** The session can write nothing while it reads, so the keys wait in a file. */
    private void listMeeting(TargetTable table, String current, Listing listing) throws SQLException {
        Table whole = slot.shape();
        List<String> rowKey = slot.design().rowKey();
        Table shape = new Table(
                whole.name(),
                whole.columns().stream()
                        .filter(column -> rowKey.contains(column.name())
                                || scope.columns().contains(column.name()))
                        .toList(),
                rowKey);
        Layout layout = Columns.layout(shape, table);
        if (!Arrays.stream(scope.fieldsIn(shape).orElseThrow()).allMatch(field -> readsBack(layout, field))) {
            return;
        }
        ScopeCondition condition = new ScopeCondition(scope, shape);
        try {
            Path directory = Files.createTempDirectory("millrace-keys");
            try (Spool spool = new Spool(directory.resolve("keys"))) {
                new Queries(session, layout).scan(current, row -> {
                    Row key = shape.keyOf(row);
                    if (condition.surelyHolds(row)
                            && IntStream.range(0, key.size()).noneMatch(key::isNull)) {
                        add(spool, Spool.deleteOf(shape, key));
                    }
                });
                try (Cursor keys = spool.read()) {
                    for (Change next = keys.next(); next != null; next = keys.next()) {
                        listing.add(shape.keyOf(Spool.row(next)));
                    }
                }
            } finally {
                Files.delete(directory);
            }
        } catch (IOException | UncheckedIOException e) {
            throw Problem.passing(
                            "file-error",
                            "the keys of " + table.name() + " could not be put aside: " + e,
                            "See that the directory for temporary files has room.")
                    .exception(e);
        }
    }

    /** Text comes back from a typed column in another spelling, of which the condition may say something else. */
    private static boolean readsBack(Layout layout, int field) {
        return layout.has(field)
                && (layout.kind(field) != Kind.TEXT
                        || Set.of(Kind.TEXT, Kind.NATIVE)
                                .contains(layout.column(field).type().kind()));
    }

    private static void add(Spool spool, Change change) {
        try {
            spool.add(change);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
