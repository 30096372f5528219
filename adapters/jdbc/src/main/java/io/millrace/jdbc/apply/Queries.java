package io.millrace.jdbc.apply;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Selection;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Row;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads of one table that are not by key, in SQL that every database takes. */
final class Queries {
    private static final String ALIAS = "t";

    private final Reader reader;
    private final Statements sql;
    private final Layout layout;
    private final Selection selection;

    Queries(Session session, Layout layout) {
        this.reader = session.reader();
        this.sql = session.statements();
        this.layout = layout;
        this.selection = new Selection(reader, sql, layout, ALIAS);
    }

    static boolean isEmpty(Session session, TargetTable table) throws SQLException {
        return isEmpty(session, table, Slot.ALL_ROWS);
    }

    /** Whether no row meets the condition. */
    static boolean isEmpty(Session session, TargetTable table, String condition) throws SQLException {
        try (Statement query = session.connection().createStatement()) {
            query.setMaxRows(1);
            return !query.executeQuery("SELECT 1 FROM " + session.statements().rowsOf(table) + " WHERE " + condition)
                    .next();
        }
    }

    void scan(int field, String value, Consumer<Row> each) throws SQLException {
        Codec codec = reader.codec(layout, field);
        try (PreparedStatement query =
                reader.stream(select(selection.sql()) + " WHERE " + column(field) + " = " + codec.parameter())) {
            codec.bind(query, 1, value);
            read(query, each);
        }
    }

    /** @param condition SQL, which names columns without their table */
    void scan(String condition, Consumer<Row> each) throws SQLException {
        try (PreparedStatement query = reader.stream(select(selection.sql()) + " WHERE " + condition)) {
            read(query, each);
        }
    }

    /** In the order of the key. */
    List<Row> first(int most) throws SQLException {
        String order = Arrays.stream(layout.identity()).mapToObj(this::column).collect(Collectors.joining(", "));
        List<Row> rows = new ArrayList<>();
        try (PreparedStatement query =
                reader.stream(reader.limit(select(selection.sql()) + " ORDER BY " + order, most))) {
            read(query, rows::add);
        }
        return rows;
    }

    long largest(int field) throws SQLException {
        try (PreparedStatement query = reader.stream(select("max(" + column(field) + ")"));
                ResultSet result = query.executeQuery()) {
            return result.next() ? result.getLong(1) : 0;
        }
    }

    private void read(PreparedStatement query, Consumer<Row> each) throws SQLException {
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                each.accept(selection.read(rows, 1));
            }
        }
    }

    private String select(String expressions) {
        return "SELECT " + expressions + " FROM " + sql.rowsOf(layout.target()) + " " + ALIAS;
    }

    private String column(int field) {
        return ALIAS + "." + sql.identifier(layout.column(field).name());
    }
}
