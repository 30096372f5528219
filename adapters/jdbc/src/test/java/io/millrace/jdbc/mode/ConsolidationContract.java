package io.millrace.jdbc.mode;

import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.transaction;
import static io.millrace.contracts.RandomHistory.EVENTS;
import static io.millrace.contracts.RandomHistory.ITEMS;
import static io.millrace.contracts.RandomHistory.OWNERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.LoadMode;
import io.millrace.config.Origin;
import io.millrace.config.TargetRole;
import io.millrace.contracts.Changes;
import io.millrace.contracts.RandomHistory;
import io.millrace.contracts.Settings;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.apply.DatabaseSettings;
import io.millrace.jdbc.apply.DatabaseTarget;
import io.millrace.jdbc.apply.Sharing;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Session;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Reason;
import io.millrace.model.Row;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Sources that share a table never touch each other's rows or columns. */
public abstract class ConsolidationContract {
    static final Table PRICES = Changes.table("prices", "id int32", "price text");

    private final Sharing sharing = new Sharing();

    protected abstract Dialect dialect();

    /** The same for a whole test, and empty at its start. */
    protected abstract DatabaseConnection database();

    /** Where the tables go. */
    String schema() {
        return dialect().keepsSchemas(database()) ? "public" : "";
    }

    @Test
    protected void sourcesShareTablesThroughLoadsTruncatesAndLostCommits() throws SQLException {
        String config = """
                connection: db
                source-column: shop
                tables:
                  owners:
                    - {name: all_owners}
                    - {name: all_versions, mode: scd2}
                    - {name: all_items, source-column: shop, match: {owner: id}, rename: {body: owner_body}, owns: owner_body}
                  items:
                    - {name: all_items}
                    - {name: all_totals, mode: summary, totals: {n: count()}}
                  events: {name: all_events}
                  "*": {skip: true}
                """;
        Map<String, Script> shops = new TreeMap<>(Map.of("east", new Script(3), "west", new Script(4)));
        for (int round = 0; round < 4; round++) {
            for (Map.Entry<String, Script> shop : shops.entrySet()) {
                shop.getValue().deliver(shop.getValue().round(round), target(shop.getKey(), config));
            }
            Function<Function<RandomHistory, List<String>>, List<String>> all = lines -> shops.entrySet().stream()
                    .flatMap(shop ->
                            lines.apply(shop.getValue().history).stream().map(line -> shop.getKey() + "|" + line))
                    .toList();
            assertHolds(
                    "all_owners", "shop text, id int32, code int32, body text", all.apply(shop -> shop.lines(OWNERS)));
            assertHolds("all_events", "shop text, kind int32, body text", all.apply(shop -> shop.lines(EVENTS)));
            assertHolds(
                    "all_items",
                    "shop text, owner int32, line int32, body text, owner_body text",
                    all.apply(shop -> shop.rows(ITEMS).stream()
                            .map(item -> Model.line(item) + "|" + field(shop.rows(OWNERS), item.text(0), 2))
                            .toList()));
            assertHolds(
                    "all_totals",
                    "shop text, n int64",
                    all.apply(shop -> shop.rows(ITEMS).isEmpty()
                            ? List.of()
                            : List.of("" + shop.rows(ITEMS).size())));
            assertThat(lines("all_versions", "is_current boolean, shop text, id int32, code int32, body text"))
                    .filteredOn(line -> line.startsWith("true"))
                    .containsExactlyInAnyOrderElementsOf(all.apply(shop -> shop.lines(OWNERS)).stream()
                            .map(line -> "true|" + line)
                            .toList());
        }
    }

    @Test
    protected void ownersOfColumnsMakeTheOuterJoinOfTheirRows() throws SQLException {
        Script codes = new Script(5);
        Script bodies = new Script(6);
        String config = "{connection: db, tables: {owners: {name: party, owns: %s}, '*': {skip: true}}}";
        for (int round = 0; round < 4; round++) {
            codes.deliver(codes.round(round), target("codes", config.formatted("code")));
            bodies.deliver(bodies.round(round), target("bodies", config.formatted("body")));
            List<Row> left = codes.history.rows(OWNERS);
            List<Row> right = bodies.history.rows(OWNERS);
            assertHolds(
                    "party",
                    "id int32, code int32, body text",
                    Stream.concat(left.stream(), right.stream())
                            .map(row -> row.text(0))
                            .distinct()
                            .map(id -> Model.line(id, field(left, id, 1), field(right, id, 2)))
                            .toList());
        }
    }

    @Test
    protected void aColumnThatOneSourceGainsOrWidensLeavesTheOthersRowsAlone() throws SQLException {
        String config = "{connection: db, source-column: shop}";
        Table wider = Changes.table("prices", "id int64", "price text", "unit text = each");
        try (Sink east = Script.open(target("east", config));
                Sink west = Script.open(target("west", config))) {
            commit(east, transaction(insert(PRICES, "1", "a")));
            commit(west, transaction(insert(PRICES, "1", "b")));
            commit(east, transaction(insert(wider, "5000000000", "c", "box")));
            commit(west, transaction(insert(PRICES, "2", "d")));
        }
        assertHolds(
                "prices",
                "shop text, id int64, price text, unit text",
                List.of("east|1|a|each", "west|1|b|null", "east|5000000000|c|box", "west|2|d|null"));
    }

    @Test
    protected void refusesSourcesThatWouldOverwriteEachOther() {
        assertThat(target("east", "{connection: db}").check(List.of(PRICES))).isEmpty();
        assertThat(target("west", "{connection: db}").check(List.of(PRICES)))
                .singleElement()
                .asString()
                .contains("public.prices of east", "public.prices of west", "source-column");
    }

    @Test
    protected void aSharedColumnWidensPastAnotherSourcesWiderType() throws SQLException {
        String config = "{connection: db, source-column: shop}";
        Table middle = Changes.table("prices", "id int32", "price int32");
        try (Sink east = Script.open(target("east", config));
                Sink west = Script.open(target("west", config))) {
            commit(east, transaction(insert(Changes.table("prices", "id int32", "price int16"), "1", "1")));
            commit(west, transaction(insert(middle, "1", "2")));
            commit(east, transaction(insert(Changes.table("prices", "id int32", "price int64"), "2", "5000000000")));
        }
        assertHolds("prices", "shop text, price int64", List.of("east|1", "west|2", "east|5000000000"));
    }

    @Test
    protected void tablesOfOneSourceThatShareATableAreAllRefreshed() throws SQLException {
        Table costs = Changes.table("costs", "id int32", "price text");
        String config = "{connection: db, tables: {'*': {name: sums, source-column: kind, source-value: '{table}'}}}";
        try (Sink sink = Script.open(target("shop", config))) {
            load(sink, Reason.INITIAL, Changes.load(PRICES, "1", "a"), Changes.load(costs, "1", "b"));
            load(sink, Reason.REFRESH, Changes.load(PRICES, "2", "c"), Changes.load(costs, "2", "d"));
        }
        assertHolds("sums", "kind text, id int32, price text", List.of("prices|2|c", "costs|2|d"));
    }

    @Test
    protected void rowsWithNoKeyGetLookedUpValuesWhateverIsNull() throws SQLException {
        Table sales = Changes.table("sales", "item int32", "amount int32", "note json");
        String config = "{connection: db, tables: {prices: {name: sales, match: {item: id}, owns: price}}}";
        try (Sink sink = Script.open(target("shop", config))) {
            commit(sink, transaction(insert(sales, "1", "5", null), insert(PRICES, "1", "a")));
            commit(sink, transaction(insert(sales, "1", null, "{}"), insert(sales, null, null, null)));
        }
        assertHolds("sales", "amount int32, price text", List.of("5|a", "null|a", "null|null"));
    }

    @Test
    protected void refusesALookupOfAColumnThatTheTableHasFromItsOwnSource() throws SQLException {
        Table sales = Changes.table("sales", "id int32", "item int32", "price text");
        String config = "{connection: db, tables: {prices: {name: sales, match: {item: id}, owns: price}}}";
        try (Sink sink = Script.open(target("shop", config))) {
            commit(sink, transaction(insert(sales, "7", "1", "paid")));
            assertThatThrownBy(() -> commit(sink, transaction(insert(PRICES, "1", "listed"))))
                    .hasMessageContaining("owns column price");
        }
        assertHolds("sales", "id int32, price text", List.of("7|paid"));
    }

    @Test
    protected void ownedColumnsFollowTheRuleForConflicts() throws SQLException {
        Table stock = Changes.table("stock", "id int32", "edition int32");
        String config = "{connection: db, conflicts: {largest: edition}, tables: {stock: {owns: edition}}}";
        try (Sink sink = Script.open(target("shop", config))) {
            commit(sink, transaction(insert(stock, "1", "5")));
            commit(sink, transaction(Changes.update(stock, "1", "3")));
        }
        assertHolds("stock", "id int32, edition int32", List.of("1|5"));
    }

    @Test
    protected void aMergingOwnerKeepsRowsThroughALoadButNotThroughATruncate() throws SQLException {
        String config = "{connection: db, tables: {prices: {owns: price}}}";
        try (Sink sink = Script.open(target("shop", config, LoadMode.MERGE))) {
            load(sink, Reason.INITIAL, Changes.load(PRICES, "1", "a"));
            load(sink, Reason.REFRESH, Changes.load(PRICES, "2", "b"));
            assertHolds("prices", "id int32, price text", List.of("1|a", "2|b"));
            commit(sink, transaction(new Change.Truncate(PRICES)));
        }
        assertHolds("prices", "id int32, price text", List.of());
    }

    @Test
    protected void mergingSourcesNumberVersionsTogether() throws SQLException {
        String config = "{connection: db, mode: scd2}";
        try (Sink east = Script.open(target("east", config, LoadMode.MERGE));
                Sink west = Script.open(target("west", config, LoadMode.MERGE))) {
            commit(east, transaction(insert(PRICES, "1", "a")));
            commit(west, transaction(insert(PRICES, "2", "b")));
            commit(east, transaction(insert(PRICES, "3", "c")));
        }
        assertHolds("prices", "surrogate_key int64, id int32", List.of("1|1", "2|2", "3|3"));
    }

    @Test
    protected void refusesMergingSourcesThatWouldOverwriteEachOthersTotals() {
        String config = "{connection: db, mode: summary}";
        assertThat(target("east", config, LoadMode.MERGE).check(List.of(PRICES)))
                .isEmpty();
        assertThat(target("west", config, LoadMode.MERGE).check(List.of(PRICES)))
                .singleElement()
                .asString()
                .contains("source-column")
                .doesNotContain("load: merge");
    }

    DatabaseSettings settings(String config) {
        return Settings.read(config, DatabaseSettings.class);
    }

    void assertHolds(String table, String columns, List<String> expected) throws SQLException {
        assertThat(lines(table, columns)).as(table).containsExactlyInAnyOrderElementsOf(expected);
    }

    private List<String> lines(String table, String columns) throws SQLException {
        try (Session session = dialect().visit(database(), true)) {
            return new Tables(session, schema()).lines(table, columns);
        }
    }

    DatabaseTarget target(String source, String config) {
        return target(source, config, LoadMode.INITIAL);
    }

    DatabaseTarget target(String source, String config, LoadMode load) {
        Origin origin = new Origin("sales", source, true);
        return new DatabaseTarget(
                dialect(),
                database(),
                settings(config),
                new TargetRole(origin.pipeline(), "dw", load, true, false, origin),
                sharing);
    }

    static void commit(Sink sink, Entry... entries) {
        sink.commit(List.of(entries), Bookmark.at("somewhere"), null);
    }

    /** Loads the tables that the rows are of, in one commit. */
    static void load(Sink sink, Reason reason, Change... rows) {
        Table[] tables = Stream.of(rows).map(Change::table).distinct().toArray(Table[]::new);
        commit(sink, Changes.begin(reason, tables), transaction(rows), Changes.end(tables));
    }

    private static @Nullable String field(List<Row> rows, @Nullable String id, int field) {
        return rows.stream()
                .filter(row -> Objects.equals(row.text(0), id))
                .findFirst()
                .map(row -> row.text(field))
                .orElse(null);
    }
}
