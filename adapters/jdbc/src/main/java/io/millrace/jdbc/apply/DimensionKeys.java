package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.mode.history.Versions;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives facts the surrogate keys of their dimensions. A key follows from the fact's row and the dimension's history alone,
 * so it is the same whichever came first, and however often it is worked out.
 */
final class DimensionKeys {
    private static final String VERSION = "millrace_version";
    private static final long NO_KEY = -Long.MAX_VALUE;

    private final Session session;
    private final Statements sql;
    private final TableKeeper keeper;
    private final Placements placements;
    private final Map<KeptTable, TouchedRows> facts = new LinkedHashMap<>();
    private final Map<KeptTable, TouchedRows> members = new LinkedHashMap<>();
    private @Nullable List<Link> links;

    /** One key column, with the statement that mends it in every row. */
    private record Link(Slot fact, TargetTable table, DimensionSettings dimension, String fill) {
        /** The fact's columns that equal these of the dimension's. */
        List<String> matching(Slot versions) {
            Map<String, String> columns = new HashMap<>();
            dimension
                    .match()
                    .forEach((own, theirs) -> columns.put(Names.require(versions.shape(), theirs, "match"), own));
            return Columns.names(
                    fact.shape(), versions.ownKey().stream().map(columns::get).toList(), table);
        }
    }

    DimensionKeys(Session session, TableKeeper keeper, Placements placements) {
        this.session = session;
        this.sql = session.statements();
        this.keeper = keeper;
        this.placements = placements;
    }

    /** A fact table or a dimension has been made or altered. */
    void relink() {
        links = null;
    }

    TouchedRows factsOf(KeptTable table) {
        return facts.computeIfAbsent(
                table, first -> new TouchedRows(table.layout(), Refills.finding(table), Refills.MOST_KEYS));
    }

    /** The keys of a dimension that have gained or lost a version. */
    TouchedRows membersOf(KeptTable table) {
        Slot slot = table.slot();
        return members.computeIfAbsent(
                table,
                first ->
                        new TouchedRows(table.layout(), Shapes.fields(slot.shape(), slot.ownKey()), Refills.MOST_KEYS));
    }

    /** Comes after the tables have been written. */
    void run() throws SQLException {
        if (facts.isEmpty() && members.isEmpty()) {
            return;
        }
        for (Link link : links()) {
            // A table that is loaded in place gets all its keys at the end.
            if (keeper.held().get(link.fact.id()).orElseThrow().load() == HeldTable.Load.IN_PLACE) {
                continue;
            }
            for (Map.Entry<KeptTable, TouchedRows> rows : facts.entrySet()) {
                if (rows.getKey().slot().id().equals(link.fact.id())) {
                    rows.getValue().run(session, link.fill);
                }
            }
            for (Map.Entry<KeptTable, TouchedRows> keys : members.entrySet()) {
                Slot versions = keys.getKey().slot();
                if (versions.source().name().equals(link.dimension.table())) {
                    keys.getValue().run(session, link.fill, link.matching(versions));
                }
            }
        }
        forget();
    }

    void forget() {
        facts.clear();
        members.clear();
    }

    /** A fact table need not have had a change on this connection, so they are found in the bookkeeping. */
    private List<Link> links() throws SQLException {
        if (links == null) {
            List<Link> found = new ArrayList<>();
            for (TableName source : keeper.held().sources()) {
                if (keeper.courses().isSettled(source)
                        && placements.of(source).stream()
                                .anyMatch(placement -> !placement.dimensions().isEmpty())) {
                    for (Course course : keeper.courses()
                            .of(keeper.held().of(source).get(0).source().shape())) {
                        link(course.main(), found);
                    }
                }
            }
            links = found;
        }
        return links;
    }

    private void link(Slot fact, List<Link> found) throws SQLException {
        for (Map.Entry<String, DimensionSettings> entry : fact.dimensions().entrySet()) {
            DimensionSettings dimension = entry.getValue();
            Placement placement = placements.dimension(dimension.table());
            TargetTable versions = session.catalog()
                    .describe(session.catalog().resolve(placement.name()))
                    .orElse(null);
            if (versions != null) {
                TargetTable table = keeper.require(fact);
                String column = column(table, entry.getKey());
                String key = key(table, dimension, placement, versions);
                found.add(new Link(
                        fact,
                        table,
                        dimension,
                        "UPDATE %s SET %s = %s WHERE %s AND COALESCE(%2$s, %5$s) <> COALESCE(%3$s, %5$s)"
                                .formatted(sql.rowsOf(table), column, key, fact.scope(sql, table), NO_KEY)));
            }
        }
    }

    /** The last version that had begun by the fact's time, or else the first. A row's surrogate keys rise with time. */
    private String key(TargetTable fact, DimensionSettings dimension, Placement placement, TargetTable versions) {
        String own = sql.identifier(fact.name().name()) + ".";
        String theirs = VERSION + ".";
        List<String> conditions = new ArrayList<>();
        dimension
                .match()
                .forEach((left, right) ->
                        conditions.add(theirs + column(versions, right) + " = " + own + column(fact, left)));
        placement
                .stamp()
                .ifPresent(stamp -> conditions.add(
                        theirs + column(versions, stamp.column()) + " = " + sql.literal(Kind.TEXT, stamp.value())));
        String number = column(
                versions,
                Shapes.ownName(versions, placement.given(TableSettings::surrogateKey), Versions.SURROGATE_KEY));
        String begun =
                column(versions, Shapes.ownName(versions, placement.given(TableSettings::validFrom), Versions.BEGUN));
        String rows = "(" + theirs + number + ") FROM " + sql.rowsOf(versions) + " " + VERSION + " WHERE "
                + String.join(" AND ", conditions);
        String time = own + column(fact, dimension.at());
        return "CASE WHEN " + time + " IS NOT NULL THEN COALESCE((SELECT max" + rows + " AND " + theirs + begun + " <= "
                + time + "), (SELECT min" + rows + ")) END";
    }

    private String column(TargetTable table, String name) {
        return sql.identifier(Columns.names(List.of(name), table).get(0));
    }
}
