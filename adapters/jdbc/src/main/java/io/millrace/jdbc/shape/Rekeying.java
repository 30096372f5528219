package io.millrace.jdbc.shape;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Gives a table that Millrace made another primary key. A row is unfit for a key if it lacks it or shares it. */
public final class Rekeying {
    private final Session session;
    private final Statements sql;
    private final TargetTable table;

    public Rekeying(Session session, TargetTable table) {
        this.session = session;
        this.sql = session.statements();
        this.table = table;
    }

    public static boolean hasKey(TargetTable table, List<String> key) {
        return Set.copyOf(table.primaryKey()).equals(Set.copyOf(key));
    }

    /** For a table whose rows a load is about to bring. */
    public void dropUnfitRows(List<String> key) throws SQLException {
        for (String unfit : unfitRows(key)) {
            session.clearForAlteration("DELETE" + unfit);
        }
    }

    public void requireFitRows(List<String> key) throws SQLException {
        try (Statement query = session.connection().createStatement()) {
            query.setMaxRows(1);
            for (String unfit : unfitRows(key)) {
                if (query.executeQuery("SELECT 1" + unfit).next()) {
                    throw Problem.lasting(
                                    "key-changed",
                                    "the key of table " + table.name() + " is now (" + String.join(", ", key)
                                            + "), which some of its rows lack or share",
                                    "Reload the target with 'millrace refresh --target', or mend those rows and run 'millrace resume'.")
                            .exception();
                }
            }
        }
    }

    /**
     * Returns the table as it is afterwards.
     *
     * @param mayBeNull which columns of the old key are to take NULL once they are out of the key
     */
    public TargetTable replace(List<String> key, Predicate<String> mayBeNull) throws SQLException {
        session.settleConstraints();
        session.replaceKey(table, key);
        for (String column : table.primaryKey()) {
            if (!key.contains(column)
                    && mayBeNull.test(column)
                    && !table.column(column).orElseThrow().nullable()) {
                new Alteration(sql.dropNotNull(table, column), List.of()).carryOut(session);
            }
        }
        return session.catalog().describe(table.name()).orElseThrow();
    }

    // Two conditions, since joined by OR they would be planned as a loop over a loop.
    private List<String> unfitRows(List<String> key) {
        if (key.isEmpty()) {
            return List.of();
        }
        String from = " FROM " + sql.rowsOf(table);
        String columns = sql.identifiers(key);
        return List.of(
                from
                        + key.stream()
                                .map(column -> sql.identifier(column) + " IS NULL")
                                .collect(Collectors.joining(" OR ", " WHERE ", "")),
                from + " WHERE EXISTS (SELECT 1 FROM (SELECT " + columns + from + " GROUP BY " + columns
                        + " HAVING count(*) > 1) d"
                        + key.stream()
                                .map(sql::identifier)
                                .map(column -> "d." + column + " = " + sql.table(table.name()) + "." + column)
                                .collect(Collectors.joining(" AND ", " WHERE ", ")")));
    }
}
