package io.millrace.bench.harness;

import io.millrace.jdbc.local.ScratchDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** The row count and an order-free hash of every column of every row, for each table. */
public record Contents(Map<String, String> tables) {
    private static final String DIGEST =
            "SELECT format('%s rows with hash %s', count(*), sum(hashtextextended(t::text, 0))) FROM ";

    public static Contents of(Database database) throws SQLException {
        return new Contents(
                digests(
                        database,
                        database.column(
                                "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'millrace%'")));
    }

    /** Throws unless {@code target} holds the same rows in these tables. */
    public void verify(Database target) throws SQLException {
        Map<String, String> digests = digests(target, tables.keySet());
        for (Map.Entry<String, String> table : tables.entrySet()) {
            String found = digests.get(table.getKey());
            if (!table.getValue().equals(found)) {
                throw new IllegalStateException("table " + table.getKey() + " differs: the source has "
                        + table.getValue() + ", the target " + found);
            }
        }
    }

    /** Throws unless a query of the lane's target gives the same rows as one of its source. */
    public static void requireSame(Lane lane, String ofTarget, String ofSource) throws SQLException {
        String found = digest(lane.target(), "(" + ofTarget + ")");
        String expected = digest(lane.source(), "(" + ofSource + ")");
        if (!found.equals(expected)) {
            throw new IllegalStateException(ofTarget + " gives " + found + ", not " + expected);
        }
    }

    /** @param table a name, or a query in brackets */
    public static String digest(Database database, String table) throws SQLException {
        return database.value(DIGEST + table + " t");
    }

    private static Map<String, String> digests(Database database, Collection<String> tables) throws SQLException {
        Map<String, String> digests = new TreeMap<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String table : tables) {
                digests.put(
                        table,
                        ScratchDatabase.lines(statement.executeQuery(DIGEST + table + " t"))
                                .get(0));
            }
        }
        return digests;
    }
}
