package io.millrace.postgresql.load;

import io.millrace.postgresql.Sql;
import io.millrace.postgresql.catalog.Attribute;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.DataType;
import io.millrace.postgresql.catalog.ServerText;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The queries that read one table in pieces. Keys are lists of the server's own text. */
final class TableQueries {
    private final CatalogTable table;
    private final List<Attribute> key;
    private final String keyColumns;
    private final String select;

    TableQueries(CatalogTable table) {
        this.table = table;
        this.key = table.shape().key().stream()
                .map(name -> table.attribute(name).orElseThrow())
                .toList();
        this.keyColumns = Sql.identifiers(table.shape().key());
        List<String> logged = table.attributes().stream()
                .filter(Attribute::logged)
                .map(Attribute::name)
                .toList();
        this.select = "SELECT " + Sql.identifiers(logged) + " FROM " + table.sql();
    }

    List<String> serverText(List<String> portableKey) {
        return IntStream.range(0, portableKey.size())
                .mapToObj(part -> ServerText.fromPortable(key.get(part).type().kind(), portableKey.get(part)))
                .toList();
    }

    String all() {
        return select;
    }

    /** The next rows in key order; the first ones if {@code after} is empty. */
    String chunk(List<String> after, int rows) {
        return select + inOrder(after) + " LIMIT " + rows;
    }

    /** The key of the chunk's last row. Finds nothing if the table ends sooner. */
    String endOfChunk(List<String> after, int rows) {
        return "SELECT " + keyColumns + " FROM " + table.sql() + inOrder(after) + " OFFSET " + (rows - 1) + " LIMIT 1";
    }

    /** The rows with these keys, less those that a scan from {@code cursor} will meet; with no cursor, all of them. */
    String withKeys(List<List<String>> keys, List<String> cursor) {
        String any = keys.stream()
                .map(values -> IntStream.range(0, key.size())
                        .mapToObj(part -> compare(part, "=", values))
                        .collect(Collectors.joining(" AND ")))
                .collect(Collectors.joining(" OR "));
        return select + " WHERE (" + any + ")" + (cursor.isEmpty() ? "" : " AND NOT (" + beyond(cursor) + ")");
    }

    /** The rows with these keys, in key order; from the first if {@code after} is empty. */
    String chosen(List<List<String>> keys, List<String> after) {
        // Asked for the order at once, the server would walk the whole index to get it.
        return "WITH chosen AS MATERIALIZED (" + withKeys(keys, List.of()) + ") SELECT * FROM chosen" + inOrder(after);
    }

    private String inOrder(List<String> after) {
        return (after.isEmpty() ? "" : " WHERE " + beyond(after)) + " ORDER BY " + keyColumns;
    }

    private String beyond(List<String> values) {
        if (key.stream().allMatch(part -> part.type().operatorSchema().equals(DataType.BUILT_IN))) {
            return row(this::column) + " > " + row(part -> value(part, values));
        }
        // An extension's type, such as citext, would otherwise be compared as text, in another order than its index.
        String condition = compare(key.size() - 1, ">", values);
        for (int part = key.size() - 2; part >= 0; part--) {
            condition = compare(part, ">=", values) + " AND (" + compare(part, ">", values) + " OR " + condition + ")";
        }
        return condition;
    }

    private String compare(int part, String operator, List<String> values) {
        return column(part) + " OPERATOR(" + Sql.identifier(key.get(part).type().operatorSchema()) + "." + operator
                + ") " + value(part, values);
    }

    private String row(IntFunction<String> part) {
        return IntStream.range(0, key.size()).mapToObj(part).collect(Collectors.joining(", ", "(", ")"));
    }

    // A domain over an enum has no operators until it is cast. The index still serves.
    private String column(int part) {
        return Sql.identifier(key.get(part).name()) + "::"
                + key.get(part).type().base();
    }

    private String value(int part, List<String> values) {
        return Sql.literal(values.get(part)) + "::" + key.get(part).type().base();
    }
}
