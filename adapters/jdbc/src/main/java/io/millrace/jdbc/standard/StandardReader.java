package io.millrace.jdbc.standard;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.NullPattern;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Selection;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds rows with one query for many keys: a UNION ALL of look-ups, each of which can use an index. */
public abstract class StandardReader implements Reader {
    private static final int FETCHED_ROWS = 2000;
    private static final int MOST_KEYS = 64;
    // SQL Server takes 2,100 parameters, and Db2 a statement of 2 MB.
    private static final int MOST_PARAMETERS = 2000;
    private static final int MOST_CHARACTERS = 200_000;

    protected final Connection connection;
    protected final Statements sql;

    protected StandardReader(Connection connection, Statements sql) {
        this.connection = connection;
        this.sql = sql;
    }

    @Override
    public PreparedStatement stream(String query) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(query);
        statement.setFetchSize(FETCHED_ROWS);
        return statement;
    }

    @Override
    public Map<Row, List<Row>> find(Layout layout, int[] fields, List<Row> keys, boolean nullsMatch)
            throws SQLException {
        Selection selection = new Selection(this, sql, layout, "t");
        Codec[] codecs =
                Arrays.stream(fields).mapToObj(field -> codec(layout, field)).toArray(Codec[]::new);
        String rest = ", " + selection.sql() + " FROM " + sql.rowsOf(layout.target()) + " t WHERE ";
        int size = Math.min(MOST_KEYS, MOST_PARAMETERS / Math.max(1, fields.length));
        Map<Row, List<Row>> found = new HashMap<>();
        for (NullPattern alike : NullPattern.group(keys, nullsMatch)) {
            String lookUp = rest
                    + alike.condition(
                            part -> "t."
                                    + sql.identifier(layout.column(fields[part]).name()),
                            part -> codecs[part].parameter());
            int width = Math.max(
                    1,
                    Math.min(
                            Math.min(size, MOST_CHARACTERS / lookUp.length()),
                            alike.keys().size()));
            try (PreparedStatement query = connection.prepareStatement(IntStream.range(0, width)
                    .mapToObj(place -> "SELECT " + place + lookUp)
                    .collect(Collectors.joining(" UNION ALL ")))) {
                for (int first = 0; first < alike.keys().size(); first += width) {
                    List<Row> some =
                            alike.keys().subList(first, Math.min(alike.keys().size(), first + width));
                    bind(query, codecs, alike.valued(), some, width);
                    try (ResultSet rows = query.executeQuery()) {
                        while (rows.next()) {
                            addExact(found, layout, fields, some.get(rows.getInt(1)), selection.read(rows, 2));
                        }
                    }
                }
            }
        }
        return found;
    }

    /** Adds a row that the database has found for a key, unless its text is another. */
    protected static void addExact(Map<Row, List<Row>> found, Layout layout, int[] fields, Row key, Row row) {
        if (hasSameText(layout, fields, key, row)) {
            found.computeIfAbsent(key, met -> new ArrayList<>()).add(row);
        }
    }

    /** A column's collation may take {@code a} for {@code A}. */
    private static boolean hasSameText(Layout layout, int[] fields, Row key, Row row) {
        for (int part = 0; part < fields.length; part++) {
            int field = fields[part];
            if (layout.kind(field) == Kind.TEXT
                    && layout.column(field).type().kind() == Kind.TEXT
                    && !key.sameField(part, row, field)
                    && !Objects.equals(
                            KeylessRows.plain(layout, field, key.text(part)),
                            KeylessRows.plain(layout, field, row.text(field)))) {
                return false;
            }
        }
        return true;
    }

    // NULL meets no row: it stands for the keys that the last query lacks, and for those that no row can have.
    private static void bind(PreparedStatement query, Codec[] codecs, int[] parts, List<Row> keys, int width)
            throws SQLException {
        int index = 1;
        for (int place = 0; place < width; place++) {
            for (int part : parts) {
                try {
                    codecs[part].bind(
                            query, index, place < keys.size() ? keys.get(place).text(part) : null);
                } catch (SQLDataException e) {
                    codecs[part].bind(query, index, null);
                }
                index++;
            }
        }
    }
}
