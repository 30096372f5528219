package io.millrace.jdbc.apply;

import io.millrace.jdbc.dialect.Codec;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.model.Change;
import io.millrace.model.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows of a table that changes have touched, by some of their fields, for statements to be run on. */
final class TouchedRows {
    private static final int PARAMETERS = 1000;

    private final Layout layout;
    private final int[] fields;
    private final int mostKeys;
    private final Set<Row> keys = new LinkedHashSet<>();
    private boolean all;

    /** @param mostKeys beyond these, all rows count as touched */
    TouchedRows(Layout layout, int[] fields, int mostKeys) {
        this.mostKeys = mostKeys;
        this.layout = layout;
        this.fields = fields;
    }

    void add(Change change) {
        Row before = change.before();
        Row after = change.after();
        if (before != null) {
            add(before);
        }
        if (after != null) {
            add(before == null ? after : after.over(before));
        }
    }

    void addAll() {
        all = true;
        keys.clear();
    }

    void addAll(TouchedRows other) {
        if (other.all) {
            addAll();
        }
        other.keys.forEach(this::addKey);
    }

    /** @param statement ends in a condition, in which the fields' columns can be named without their table */
    void run(Session session, String statement) throws SQLException {
        run(session, statement, layout.names(fields));
    }

    /** @param columns those of another table that stand for the fields */
    void run(Session session, String statement, List<String> columns) throws SQLException {
        if (all || fields.length == 0) {
            session.execute(statement);
            return;
        }
        for (Map.Entry<List<Integer>, List<Row>> alike : keys.stream()
                .collect(Collectors.groupingBy(this::partsWithValues))
                .entrySet()) {
            run(session, statement, columns, alike.getKey(), alike.getValue());
        }
    }

    /** @param parts those that are NULL in none of the keys; the others are so in all */
    private void run(Session session, String statement, List<String> columns, List<Integer> parts, List<Row> alike)
            throws SQLException {
        List<Codec> codecs = Arrays.stream(fields)
                .mapToObj(field -> session.reader().codec(layout, field))
                .toList();
        int size = Math.max(1, PARAMETERS / fields.length / (fields.length > 1 ? 4 : 1));
        for (int first = 0; first < alike.size(); first += size) {
            List<Row> some = alike.subList(first, Math.min(alike.size(), first + size));
            try (PreparedStatement prepared = session.connection()
                    .prepareStatement(
                            statement + " AND " + among(session.statements(), columns, codecs, parts, some.size()))) {
                int index = 1;
                for (Row key : some) {
                    for (int part : parts) {
                        codecs.get(part).bind(prepared, index++, key.text(part));
                    }
                }
                prepared.executeUpdate();
            }
        }
    }

    private List<Integer> partsWithValues(Row key) {
        List<Integer> parts = new ArrayList<>(fields.length);
        for (int part = 0; part < fields.length; part++) {
            if (!key.isNull(part)) {
                parts.add(part);
            }
        }
        return parts;
    }

    private void add(Row row) {
        if (!all) {
            addKey(row.project(fields));
        }
    }

    private void addKey(Row key) {
        if (key.hasAbsent() || (!all && keys.add(key) && keys.size() > mostKeys)) {
            addAll();
        }
    }

    private String among(Statements sql, List<String> names, List<Codec> codecs, List<Integer> parts, int count) {
        List<String> columns = names.stream().map(sql::identifier).toList();
        if (fields.length == 1 && !parts.isEmpty()) {
            return columns.get(0) + " IN ("
                    + String.join(", ", Collections.nCopies(count, codecs.get(0).parameter())) + ")";
        }
        String one = IntStream.range(0, fields.length)
                .mapToObj(part -> columns.get(part)
                        + (parts.contains(part) ? " = " + codecs.get(part).parameter() : " IS NULL"))
                .collect(Collectors.joining(" AND ", "(", ")"));
        return "(" + String.join(" OR ", Collections.nCopies(count, one)) + ")";
    }
}
