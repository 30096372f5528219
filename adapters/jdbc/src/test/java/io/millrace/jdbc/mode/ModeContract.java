package io.millrace.jdbc.mode;

import static io.millrace.contracts.RandomHistory.EVENTS;
import static io.millrace.contracts.RandomHistory.ITEMS;
import static io.millrace.contracts.RandomHistory.OWNERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.LoadMode;
import io.millrace.config.OnError;
import io.millrace.config.TargetRole;
import io.millrace.contracts.Changes;
import io.millrace.contracts.MemoryState;
import io.millrace.contracts.RandomHistory;
import io.millrace.jdbc.apply.DatabaseTarget;
import io.millrace.jdbc.dialect.Session;
import io.millrace.leg.Bookmark;
import io.millrace.leg.KeptSink;
import io.millrace.model.Entry;
import io.millrace.model.Reason;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.parking.ParkedOrder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In every mode, a dialect ends with the tables of the {@link Model}, through key changes, truncates, loads, gaps,
 * commit times that stand still or go back, and commits that are cut anywhere or lost.
 */
public abstract class ModeContract extends DimensionContract {
    private static final int ROUNDS = 6;
    private static final String SETTINGS = """
            connection: db
            tables:
              owners:
                - {name: flagged, mode: soft-delete}
                - {name: trail, mode: audit}
                - {name: versions, mode: scd2, track: body}
                - {name: shifted, mode: scd3, previous: {body: old_body}}
                - {name: codes, columns: {drop: body}, rename: {code: label}}
              items:
                - {name: item_versions, mode: scd2}
                - name: item_totals
                  mode: summary
                  group-by: body
                  totals: {n: count(), total: sum(owner), mean: avg(line), low: min(owner), high: max(owner)}
              events:
                - {name: event_trail, mode: audit}
                - {name: event_totals, mode: summary, group-by: kind, totals: {n: count(body), high: max(body)}}
              "*": {skip: true}
            """;

    private final Model owners = new Model(OWNERS);
    private final Model items = new Model(ITEMS);
    private final Model events = new Model(EVENTS);
    private RandomHistory history = new RandomHistory(0);

    @Test
    protected void aChangeThatWasParkedDuringALoadIsReplayedWithItsLiberties() throws SQLException {
        create(Changes.table("prices", "id int32", "price int32 !", "changed_at timestamptz", "old_price int32"));
        Table prices = Changes.table("prices", "id int32", "price int32");
        String config = "{connection: db, tables: {prices: {mode: scd3, previous: {price: old_price}}}}";
        Bookmark bookmark = Bookmark.at("somewhere");
        try (KeptSink sink = new KeptSink(target("shop", config).sink(), new MemoryState().keeping(OnError.PARK))) {
            sink.open();
            sink.commit(
                    List.of(
                            Changes.begin(Reason.INITIAL, prices),
                            Changes.transaction(Changes.update(prices, "7", null)),
                            Changes.transaction(Changes.update(prices, "7", "2")),
                            Changes.end(prices)),
                    bookmark,
                    null);
            assertThat(sink.attend(new ParkedOrder(ParkedOrder.Action.DISCARD, Set.of(1L), 9), bookmark)
                            .parked())
                    .isOne();
            assertThat(sink.attend(new ParkedOrder(ParkedOrder.Action.REPLAY, Set.of(), 9), bookmark)
                            .parked())
                    .isZero();
        }
        assertHolds("prices", "id int32", List.of("7"));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    protected void everyModeEndsAsTheModelDoes(long seed) throws SQLException {
        Script script = new Script(seed);
        history = script.history;
        for (int round = 0; round < ROUNDS; round++) {
            List<Entry> entries = script.round(round);
            entries.forEach(entry -> List.of(owners, items, events).forEach(model -> model.take(entry)));
            script.deliver(
                    entries,
                    new DatabaseTarget(
                            dialect(),
                            database(),
                            settings(SETTINGS),
                            new TargetRole("orders", "dw", LoadMode.INITIAL, true)));
            assertEqual();
        }
    }

    private void assertEqual() throws SQLException {
        assertThat(owners.rows()).containsExactlyInAnyOrderElementsOf(history.rows(OWNERS));
        assertThat(items.rows()).containsExactlyInAnyOrderElementsOf(history.rows(ITEMS));
        String owner = "id int32, code int32, body text";
        String version = "surrogate_key int64, valid_from timestamptz, valid_to timestamptz, is_current boolean, ";
        String change = "change_sequence int64, change_op text, change_time timestamptz, change_transaction text, ";
        try (Session session = dialect().visit(database(), true)) {
            Tables tables = new Tables(session, schema());
            tables.assertHolds(
                    "flagged",
                    "is_deleted boolean, changed_at timestamptz, deleted_at timestamptz, " + owner,
                    owners.softDelete());
            tables.assertHolds(
                    "trail", change + owner + ", before_id int32, before_code int32, before_body text", owners.audit());
            tables.assertHolds("versions", version + owner, owners.scd2());
            tables.assertHolds("shifted", "changed_at timestamptz, " + owner + ", old_body text", owners.scd3());
            tables.assertHolds(
                    "codes",
                    "id int32, label int32",
                    owners.rows().stream()
                            .map(row -> Model.line(row.text(0), row.text(1)))
                            .toList());
            tables.assertHolds("item_versions", version + "owner int32, line int32, body text", items.scd2());
            tables.assertHolds(
                    "item_totals",
                    "body text, n int64, total int64, mean decimal(16,6), low int32, high int32",
                    totals(ITEMS, 2, ModeContract::itemTotals));
            tables.assertHolds(
                    "event_trail",
                    change + "kind int32, body text, before_kind int32, before_body text",
                    events.audit());
            tables.assertHolds(
                    "event_totals", "kind int32, n int64, high text", totals(EVENTS, 0, ModeContract::eventTotals));
        }
    }

    private List<String> totals(Table table, int field, Function<List<Row>, String> figures) {
        return history.rows(table).stream()
                .collect(Collectors.groupingBy(row -> String.valueOf(row.text(field))))
                .entrySet()
                .stream()
                .map(group -> group.getKey() + "|" + figures.apply(group.getValue()))
                .toList();
    }

    private static String itemTotals(List<Row> rows) {
        IntSummaryStatistics owners =
                rows.stream().mapToInt(row -> Integer.parseInt(row.text(0))).summaryStatistics();
        BigDecimal lines =
                rows.stream().map(row -> new BigDecimal(row.text(1))).reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal mean = lines.divide(BigDecimal.valueOf(rows.size()), 6, RoundingMode.HALF_UP);
        return Model.line(rows.size(), owners.getSum(), mean, owners.getMin(), owners.getMax());
    }

    private static String eventTotals(List<Row> rows) {
        List<String> bodies =
                rows.stream().map(row -> row.text(1)).filter(Objects::nonNull).toList();
        return Model.line(bodies.size(), bodies.isEmpty() ? null : Collections.max(bodies));
    }
}
