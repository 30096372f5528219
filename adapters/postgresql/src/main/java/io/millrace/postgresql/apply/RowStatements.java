package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.NullPattern;
import io.millrace.jdbc.dialect.Step;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.model.Kind;
import io.millrace.postgresql.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Words the statements for one layout. Each takes an array for each part of its origins, then one for each of
 * its fields. In them {@code t} is the table, {@code v.oN} a part of an origin and {@code v.fN} a field.
 */
final class RowStatements {
    private final Layout layout;
    private final String rows;
    private final int[] identity;

    RowStatements(Layout layout) {
        this.layout = layout;
        this.rows = PostgresStatements.ownRows(layout.target()) + " t";
        this.identity = layout.identity();
    }

    /** The step as a statement of its own whose update count is the answer; empty if it needs a {@link Chain}. */
    Optional<String> alone(Step step) {
        return switch (step.action()) {
            case DELETE -> Optional.of(delete(step));
            case INSERT ->
                Optional.of(insertInto(layout, layout.names(step.fields())) + " SELECT "
                        + list(step.fields(), this::field) + " FROM " + input(step));
            case UPDATE -> update(step);
            case REINSERT -> Optional.empty();
        };
    }

    void addTo(Chain chain, Step step) {
        Optional<String> alone = alone(step);
        if (alone.isPresent()) {
            chain.add(alone.get());
        } else if (step.action() == Step.Action.UPDATE) {
            chain.addQuery("SELECT FROM " + rows + ", " + input(step) + " WHERE " + sameRow() + sameIdentity(step));
        } else {
            Map<String, String> values = storedColumns(layout);
            Arrays.stream(step.fields())
                    .forEach(field -> values.put(layout.column(field).name(), field(field)));
            chain.addReinsertion(
                    delete(step) + " RETURNING " + numbered(values.values()),
                    insertInto(layout, List.copyOf(values.keySet())));
        }
    }

    /** Gives the place, from 1, of each key that is held. */
    String held() {
        return "SELECT v.place FROM " + sought() + " v WHERE (SELECT true FROM " + rows + " WHERE "
                + parts(" AND ", part -> column(identity[part]) + " = " + origin(part)) + " LIMIT 1)";
    }

    /**
     * Gives the place, from 1, and the address of each row found. Rows are compared as text, since json and others have
     * no equality, and paired by grouping, which no estimate can turn into a loop over a loop.
     *
     * @param narrowing a part of the identity that is never NULL here, by which to skip most rows; or -1
     */
    String locate(int narrowing, boolean indexed) {
        String wanted = parts(
                ", ",
                part -> origin(part) + "::" + layout.column(identity[part]).declared());
        String image = "ROW(" + parts(", ", part -> name(identity[part])) + ")::text COLLATE \"C\"";
        String filter = "";
        if (narrowing >= 0) {
            String values = "SELECT " + origin(narrowing) + " FROM v";
            filter = indexed
                    ? column(identity[narrowing]) + " = ANY (ARRAY(" + values + ")) AND "
                    : "(" + column(identity[narrowing]) + " IN (" + values + ")) IS TRUE AND ";
        }
        return """
                WITH v AS MATERIALIZED (SELECT v.*, ROW(%s)::text COLLATE "C" AS image FROM %s v)
                SELECT unnest(places[:found]), unnest(tables[:found]), unnest(tuples[:found]) FROM (
                    SELECT array_agg(place ORDER BY place) FILTER (WHERE place IS NOT NULL) AS places,
                           array_agg(tableoid) FILTER (WHERE place IS NULL) AS tables,
                           array_agg(ctid) FILTER (WHERE place IS NULL) AS tuples,
                           least(count(place), count(ctid))::int AS found
                    FROM (SELECT image, place, NULL::oid AS tableoid, NULL::tid AS ctid FROM v
                          UNION ALL
                          SELECT %s, NULL, t.tableoid, t.ctid FROM %s
                          WHERE %s(%s IN (SELECT image FROM v)) IS TRUE) candidates
                    GROUP BY image) matches
                """.formatted(wanted, sought(), image, rows, filter, image);
    }

    /** Gives the place, from 1, of a key and the selection for each row that has it. Takes the valued parts and a count. */
    String find(String selection, int[] fields, NullPattern keys) {
        String sought = Arrays.stream(keys.valued())
                .mapToObj(part -> "unnest(?) AS o" + part + ", ")
                .collect(Collectors.joining("", "(SELECT ", "generate_series(1, ?) AS place) v"));
        String condition = keys.condition(part -> column(fields[part]), part -> cast("v.o" + part, fields[part]));
        // OFFSET 0 has each key looked up, whatever the size of the table when the query was planned.
        return "SELECT v.place, " + selection + " FROM " + sought + ", "
                + (anyLeadsAnIndex(fields)
                        ? "LATERAL (SELECT * FROM " + rows + " WHERE " + condition + " OFFSET 0) t"
                        : rows + " WHERE " + condition);
    }

    String tryValue(int field) {
        return "SELECT " + field(field) + "::" + layout.column(field).declared() + " FROM (SELECT unnest(?) AS f"
                + field + ") v";
    }

    static boolean leadsAnIndex(Layout layout, int field) {
        return layout.target().indexes().stream()
                .anyMatch(index -> index.columns().indexOf(layout.column(field).name()) == 0);
    }

    /** Each column that an insert may name, with the expression that reads it from {@code t}. */
    static Map<String, String> storedColumns(Layout layout) {
        Map<String, String> values = new LinkedHashMap<>();
        layout.target().columns().stream()
                .filter(column -> column.filling() != TargetColumn.Filling.GENERATED)
                .forEach(column -> values.put(column.name(), "t." + Sql.identifier(column.name())));
        return values;
    }

    /** The expressions as a select list in which no two have the same name. */
    static String numbered(Collection<String> expressions) {
        List<String> named = new ArrayList<>();
        expressions.forEach(expression -> named.add(expression + " AS c" + named.size()));
        return String.join(", ", named);
    }

    static String insertInto(Layout layout, List<String> columns) {
        return "INSERT INTO " + Sql.table(layout.target().name()) + " (" + Sql.identifiers(columns)
                + ") OVERRIDING SYSTEM VALUE";
    }

    private String delete(Step step) {
        return "DELETE FROM " + rows + " USING " + input(step) + " WHERE " + sameRow();
    }

    private Optional<String> update(Step step) {
        int[] settable = Arrays.stream(step.fields())
                .filter(field -> layout.column(field).filling() == TargetColumn.Filling.WRITTEN)
                .toArray();
        if (settable.length == 0) {
            return Optional.empty();
        }
        return Optional.of("UPDATE " + rows + " SET "
                + list(settable, field -> Sql.identifier(layout.column(field).name()) + " = " + field(field))
                + " FROM " + input(step) + " WHERE " + sameRow() + sameIdentity(step));
    }

    private String sameIdentity(Step step) {
        return Arrays.stream(step.fields())
                .filter(field -> layout.column(field).filling() == TargetColumn.Filling.IDENTITY)
                .mapToObj(field -> " AND (" + name(field) + " = " + field(field) + ") IS TRUE")
                .collect(Collectors.joining());
    }

    // With a plain = the planner may scan the whole index of a table that was empty when it looked, for good.
    // ANY leaves it one way only: to look each key up. But it may use an ANY on an index's later column as a mere
    // filter.
    private String sameRow() {
        if (!layout.source().hasKey()) {
            // Only a plain = joins by address.
            return "t.ctid = v.o1::tid AND (t.tableoid = v.o0::oid) IS TRUE";
        }
        boolean indexed = anyLeadsAnIndex(identity);
        return parts(
                " AND ",
                part -> column(identity[part])
                        + (layout.column(identity[part]).base().endsWith("[]")
                                        || (indexed && !leadsAnIndex(layout, identity[part]))
                                ? " = " + origin(part)
                                : " = ANY (ARRAY[" + origin(part) + "])"));
    }

    private boolean anyLeadsAnIndex(int[] fields) {
        return Arrays.stream(fields).anyMatch(field -> leadsAnIndex(layout, field));
    }

    private String input(Step step) {
        int originParts = step.origins().isEmpty() ? 0 : step.origins().get(0).size();
        return Stream.concat(
                        IntStream.range(0, originParts).mapToObj(part -> "unnest(?) AS o" + part),
                        Arrays.stream(step.fields()).mapToObj(field -> "unnest(?) AS f" + field))
                .collect(Collectors.joining(", ", "(SELECT ", ") v"));
    }

    private String sought() {
        return "(SELECT " + parts(", ", part -> "unnest(?) AS o" + part) + ", generate_series(1, ?) AS place)";
    }

    private String origin(int part) {
        return cast("v.o" + part, identity[part]);
    }

    private String field(int field) {
        return cast("v.f" + field, field);
    }

    private String cast(String text, int field) {
        return cast(text, layout.kind(field), layout.column(field));
    }

    // Only to the type without its bounds: a cast cuts what an assignment refuses.
    static String cast(String text, Kind kind, TargetColumn column) {
        return kind == Kind.BYTES ? "decode(" + text + ", 'base64')" : text + "::" + column.base();
    }

    private String name(int field) {
        return "t." + Sql.identifier(layout.column(field).name());
    }

    // A domain over an enum has no equality of its own.
    private String column(int field) {
        TargetColumn column = layout.column(field);
        return name(field) + (column.type().kind() == Kind.NATIVE ? "::" + column.base() : "");
    }

    private String parts(String separator, IntFunction<String> part) {
        return IntStream.range(0, identity.length).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static String list(int[] fields, IntFunction<String> item) {
        return Arrays.stream(fields).mapToObj(item).collect(Collectors.joining(", "));
    }
}
