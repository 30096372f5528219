package io.millrace.duckdb;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.NullPattern;
import io.millrace.jdbc.dialect.Selection;
import io.millrace.jdbc.standard.CatalogReader;
import io.millrace.jdbc.standard.StandardCatalog;
import io.millrace.model.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds many keys with one join. */
final class DuckDbReader extends CatalogReader {
    private final Staging staging;

    DuckDbReader(Connection connection, DuckDbStatements sql, StandardCatalog catalog, Staging staging) {
        super(connection, sql, catalog);
        this.staging = staging;
    }

    @Override
    public Map<Row, List<Row>> find(Layout layout, int[] fields, List<Row> keys, boolean nullsMatch)
            throws SQLException {
        Selection selection = new Selection(this, sql, layout, "t");
        DuckDbCodec[] codecs = Arrays.stream(fields)
                .mapToObj(field -> (DuckDbCodec) codec(layout, field))
                .toArray(DuckDbCodec[]::new);
        Map<Row, List<Row>> found = new HashMap<>();
        for (NullPattern alike : NullPattern.group(keys, nullsMatch)) {
            staging.fill(
                    alike.keys().size(),
                    IntStream.range(0, fields.length)
                            .mapToObj(part -> orNull(Staging.feed(alike.keys(), part, codecs[part])))
                            .toList());
            String condition = alike.condition(
                    part -> "t." + sql.identifier(layout.column(fields[part]).name()),
                    part -> codecs[part].tryParse(Staging.column(part)));
            try (PreparedStatement query = stream("SELECT s.place, " + selection.sql() + " FROM "
                            + sql.rowsOf(layout.target()) + " t JOIN " + Staging.TABLE + " ON " + condition);
                    ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    addExact(found, layout, fields, alike.keys().get(rows.getInt(1)), selection.read(rows, 2));
                }
            }
        }
        return found;
    }

    /** A key that the column cannot hold meets no row. */
    private static Staging.Feed orNull(Staging.Feed feed) {
        return place -> {
            try {
                return feed.text(place);
            } catch (SQLDataException e) {
                return null;
            }
        };
    }
}
