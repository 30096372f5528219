package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills owned and looked-up columns from their sources' working tables, in the rows that changes have touched. */
final class Refills {
    // Beyond this, one pass over the table is the quicker way, and it needs no memory.
    static final int MOST_KEYS = 200_000;
    private static final Set<Kind> COMPARABLE = Set.of(Kind.INT16, Kind.INT32, Kind.INT64, Kind.UUID, Kind.DATE);

    private final Session session;
    private final Statements sql;
    private final HeldTables held;
    private final DimensionKeys dimensions;
    private final Map<KeptTable, TouchedRows> owned = new LinkedHashMap<>();
    private final Map<KeptTable, TouchedRows> written = new LinkedHashMap<>();
    private final Set<KeptTable> loaded = new HashSet<>();
    private final Map<TableName, List<HeldTable.Part>> lockedParts = new HashMap<>();

    Refills(Session session, HeldTables held, DimensionKeys dimensions) {
        this.session = session;
        this.sql = session.statements();
        this.held = held;
        this.dimensions = dimensions;
    }

    DimensionKeys dimensions() {
        return dimensions;
    }

    /** The rows in which the columns that this source owns are to be filled. */
    TouchedRows ownedBy(KeptTable table) {
        return owned.computeIfAbsent(
                table,
                first -> new TouchedRows(
                        table.layout(),
                        Shapes.fields(
                                table.slot().shape(), table.slot().design().rowKey()),
                        table.slot().merges() ? Integer.MAX_VALUE : MOST_KEYS));
    }

    /** The working table has been loaded, so the columns that this source owns are to be filled in every row. */
    void loaded(KeptTable table) {
        ownedBy(table).addAll();
        loaded.add(table);
    }

    /** The rows in which every looked-up column is to be filled. */
    TouchedRows writtenTo(KeptTable table) {
        return written.computeIfAbsent(table, first -> new TouchedRows(table.layout(), finding(table), MOST_KEYS));
    }

    /** Comes after the working tables have been written. */
    void run() throws SQLException {
        for (Map.Entry<KeptTable, TouchedRows> entry : owned.entrySet()) {
            fillOwned(entry.getKey(), entry.getValue());
        }
        for (Map.Entry<KeptTable, TouchedRows> entry : written.entrySet()) {
            TargetTable table = entry.getKey().layout().target();
            for (HeldTable.Part part : parts(table)) {
                if (part.looksUp()) {
                    entry.getValue()
                            .run(
                                    session,
                                    fill(table, part) + " AND " + entry.getKey().scope());
                }
            }
        }
        dimensions.run();
        forget();
    }

    void forget() {
        owned.clear();
        written.clear();
        loaded.clear();
        lockedParts.clear();
        dimensions.forget();
    }

    /** With no key, the columns that every database can compare. To fill a few rows too many does no harm. */
    static int[] finding(KeptTable table) {
        Layout layout = table.layout();
        List<String> matched =
                Names.found(layout.source(), table.slot().placement().target().matchedColumns());
        return layout.source().hasKey()
                ? layout.identity()
                : Arrays.stream(layout.written())
                        .filter(field -> COMPARABLE.contains(
                                        layout.column(field).type().kind())
                                || matched.contains(
                                        layout.source().columns().get(field).name()))
                        .toArray();
    }

    private void fillOwned(KeptTable kept, TouchedRows rows) throws SQLException {
        TargetTable table = kept.layout().target();
        HeldTable own = held.get(kept.slot().id()).orElseThrow();
        HeldTable.Part part = requireNonNull(own.form().part());
        List<HeldTable.Part> parts = parts(table);
        boolean keepsOthers = loaded.contains(kept) && kept.slot().merges();
        rows.run(session, fill(table, part) + (keepsOthers ? " AND EXISTS " + inWorking("1", table, part) : ""));
        if (part.looksUp()) {
            return;
        }
        List<String> names =
                Stream.concat(part.key().stream(), part.columns().stream()).toList();
        rows.run(
                session,
                "INSERT INTO " + sql.table(table.name()) + " (" + sql.identifiers(Columns.names(names, table))
                        + ") SELECT "
                        + sql.identifiers(names) + " FROM " + sql.table(part.workingName())
                        + " w WHERE NOT EXISTS (SELECT 1 FROM "
                        + sql.rowsOf(table) + " WHERE " + matching(table, part) + ")");
        // The rows of a user's own table may have come from anywhere.
        if (own.made() && !keepsOthers) {
            rows.run(
                    session,
                    "DELETE FROM " + sql.rowsOf(table) + " WHERE " + kept.scope()
                            + parts.stream()
                                    .filter(owner -> !owner.looksUp())
                                    .map(owner -> " AND NOT EXISTS " + inWorking("1", table, owner))
                                    .collect(Collectors.joining()));
        }
        writtenTo(kept).addAll(rows);
    }

    private List<HeldTable.Part> parts(TargetTable table) throws SQLException {
        List<HeldTable.Part> parts = lockedParts.get(table.name());
        if (parts == null) {
            held.lockWriters(table.name());
            parts = held.writers(table.name()).stream()
                    .map(writer -> writer.table().form().part())
                    .filter(Objects::nonNull)
                    .toList();
            lockedParts.put(table.name(), parts);
        }
        return parts;
    }

    private String fill(TargetTable table, HeldTable.Part part) {
        List<String> columns = Columns.names(part.columns(), table);
        return "UPDATE " + sql.rowsOf(table) + " SET "
                + IntStream.range(0, columns.size())
                        .mapToObj(index -> sql.identifier(columns.get(index)) + " = "
                                + inWorking("w." + sql.identifier(part.columns().get(index)), table, part))
                        .collect(Collectors.joining(", "))
                + " WHERE "
                + (part.source() == null
                        ? Slot.ALL_ROWS
                        : sql.identifier(Columns.names(part.key(), table).get(0)) + " = "
                                + sql.literal(Kind.TEXT, part.source()));
    }

    private String inWorking(String expression, TargetTable table, HeldTable.Part part) {
        return "(SELECT " + expression + " FROM " + sql.table(part.workingName()) + " w WHERE " + matching(table, part)
                + ")";
    }

    private String matching(TargetTable table, HeldTable.Part part) {
        List<String> columns = Columns.names(part.key(), table);
        return IntStream.range(0, columns.size())
                .mapToObj(index -> "w." + sql.identifier(part.key().get(index)) + " = "
                        + sql.identifier(table.name().name()) + "." + sql.identifier(columns.get(index)))
                .collect(Collectors.joining(" AND "));
    }
}
