package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.reading.SourceRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Moves the sequences of a target's tables, so that an application can write to them. */
final class Numbers {
    private final Session session;
    private final Placements placements;
    private final Map<Table, Map<String, Long>> given;

    /** @param given see {@link io.millrace.config.TargetDefinition#advanceSequences(Map)} */
    Numbers(Session session, Placements placements, Map<Table, Map<String, Long>> given) {
        this.session = session;
        this.placements = placements;
        this.given = given;
    }

    List<String> advance(HeldTables held) throws SQLException {
        List<String> lines = new ArrayList<>();
        for (HeldTable table : held.all()) {
            if (!table.skips()) {
                lines.addAll(advance(table.sourceName(), table.targetName(), table.made()));
            }
        }
        // A table that was filled by other means is not held until something comes for it.
        for (Table source : given.keySet()) {
            for (Placement placement :
                    held.of(source.name()).isEmpty() ? placements.of(source.name()) : List.<Placement>of()) {
                lines.addAll(advance(source.name(), session.catalog().resolve(placement.name()), false));
            }
        }
        return lines;
    }

    private List<String> advance(TableName source, TableName name, boolean made) throws SQLException {
        TargetTable table = session.catalog().describe(name).orElse(null);
        if (table == null) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        Map<String, Long> last = lastGiven(source, table);
        Set<String> unnumbered = new TreeSet<>(last.keySet());
        unnumbered.removeAll(session.catalog().counters(table).keySet());
        for (String column : unnumbered) {
            Optional<String> statement = made
                    ? session.statements()
                            .addCounter(table, table.column(column).orElseThrow())
                    : Optional.empty();
            if (statement.isPresent()) {
                session.execute(statement.get());
            }
            lines.add(table.name() + "." + column
                    + (statement.isPresent()
                            ? " now numbers new rows, as it does in the source"
                            : " numbers new rows in the source, but has no sequence here; give it one that starts above "
                                    + Math.max(last.getOrDefault(column, 0L), largest(table, column))));
        }
        last.forEach((column, number) -> {
            if (number == SourceRows.HIDDEN) {
                lines.add(table.name() + "." + column
                        + " may give the numbers of deleted rows again, as the source's user may not read its"
                        + " sequence; grant SELECT on that, and cut over again");
            }
        });
        lines.addAll(session.advanceSequences(table, last));
        return lines;
    }

    private long largest(TargetTable table, String column) throws SQLException {
        Table alone = new Table(table.name(), List.of(Column.of(column, Kind.INT64)), List.of());
        return new Queries(session, Columns.layout(alone, table)).largest(0);
    }

    /** By the table's own names. Only a plain mirror can take its source's place. */
    private Map<String, Long> lastGiven(TableName sourceName, TargetTable table) throws SQLException {
        Map<String, Long> last = new HashMap<>();
        for (Map.Entry<Table, Map<String, Long>> source : given.entrySet()) {
            Table delivered = source.getKey();
            for (Placement placement :
                    delivered.name().equals(sourceName) ? placements.of(delivered.name()) : List.<Placement>of()) {
                if (placement.mode() == DatabaseSettings.Mode.MIRROR
                        && !placement.shares()
                        && session.catalog().resolve(placement.name()).equals(table.name())) {
                    Projection projection = new Projection(delivered, placement);
                    projection
                            .origins()
                            .forEach((name, origin) -> Columns.match(projection.shape(), name, table)
                                    .ifPresent(column -> last.compute(
                                            column.name(),
                                            (same, none) -> source.getValue().get(origin))));
                }
            }
        }
        return last;
    }
}
