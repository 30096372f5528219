package io.millrace.jdbc.standard;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Selection;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.fit.Plain;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds rows of a table that has no key, by reading it once and comparing values exactly. */
public final class KeylessRows {
    /** Binds what {@link RowSyntax#rowAddress} gave. */
    static final Codec ADDRESS = new Codec() {
        @Override
        public @Nullable String read(ResultSet result, int index) throws SQLException {
            return result.getString(index);
        }

        @Override
        public void bind(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
            statement.setString(index, text);
        }
    };

    private KeylessRows() {}

    /**
     * As {@link Writer#locate}.
     *
     * @param address the pseudo-column to give for each row; if empty, its identity as it is stored
     */
    public static Map<Integer, Row> locate(
            Reader reader, Statements sql, Layout layout, List<Row> identities, Optional<String> address)
            throws SQLException {
        int[] identity = layout.identity();
        Map<Row, Deque<Integer>> sought = new HashMap<>();
        for (int index = 0; index < identities.size(); index++) {
            sought.computeIfAbsent(plain(layout, identities.get(index)), equal -> new ArrayDeque<>())
                    .add(index);
        }
        Selection selection = new Selection(reader, sql, layout.only(identity), "t");
        Map<Integer, Row> addresses = new HashMap<>();
        try (PreparedStatement scan = reader.stream("SELECT " + address.orElse("0") + ", " + selection.sql() + " FROM "
                        + sql.rowsOf(layout.target()) + " t");
                ResultSet rows = scan.executeQuery()) {
            while (addresses.size() < identities.size() && rows.next()) {
                Row place = Row.of(ADDRESS.read(rows, 1));
                Row stored = selection.read(rows, 2).project(identity);
                Deque<Integer> places = sought.get(plain(layout, stored));
                if (places != null && !places.isEmpty()) {
                    addresses.put(places.remove(), address.isPresent() ? place : stored);
                }
            }
        }
        return addresses;
    }

    /** The identity as a row of the layout's shape, whose other fields are absent. */
    static Row widened(Layout layout, Row identity) {
        RowBuilder row = new RowBuilder();
        for (int field = 0, part = 0; field < layout.source().columns().size(); field++) {
            if (part < identity.size() && layout.identity()[part] == field) {
                row.add(identity, part++);
            } else {
                row.addAbsent();
            }
        }
        return row.build();
    }

    /** One spelling for all that a column stores alike. */
    static @Nullable String plain(Layout layout, int field, @Nullable String text) {
        TargetColumn column = layout.column(field);
        Kind stored = column.type().kind();
        if (text == null) {
            return null;
        }
        if (stored == Kind.TEXT) {
            return Set.of("char", "nchar", "character").contains(column.base()) ? Plain.unpadded(text) : text;
        }
        Kind kind = stored == Kind.NATIVE ? layout.kind(field) : stored;
        return kind == Kind.TEXT ? text : Plain.of(kind, text);
    }

    private static Row plain(Layout layout, Row identity) {
        RowBuilder row = new RowBuilder();
        for (int part = 0; part < identity.size(); part++) {
            row.add(plain(layout, layout.identity()[part], identity.text(part)));
        }
        return row.build();
    }
}
