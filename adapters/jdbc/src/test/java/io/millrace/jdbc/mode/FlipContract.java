package io.millrace.jdbc.mode;

import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.config.LoadMode;
import io.millrace.contracts.Changes;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.shape.Alteration;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import io.millrace.model.Reason;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Readers of a flipped table see it still, and a flip neither loses nor alters a value. */
public abstract class FlipContract extends ConsolidationContract {
    private static final Table WITH_UNIT = Changes.table("prices", "id int32", "price text", "unit text");

    @Test
    protected void readersSeeAStillPictureBetweenFlips() throws SQLException {
        String config = flipping("tables: {prices: [{}, {name: trail, mode: audit}]}");
        String columns = "id int32, price text";
        try (Sink sink = Script.open(target("shop", config))) {
            commit(sink, Changes.begin(Reason.INITIAL, PRICES), transaction(Changes.load(PRICES, "1", "a")));
            assertHolds("prices", columns, List.of());
            commit(sink, Changes.end(PRICES));
            commit(sink, transaction(Changes.delete(PRICES, "1", "a"), insert(PRICES, "2", "b")));
        }
        try (Sink sink = Script.open(target("shop", config))) {
            commit(sink);
            assertHolds("prices", columns, List.of("1|a"));
            assertHolds("prices_active", columns, List.of("2|b"));
            assertHolds("trail", "change_op text", List.of("load"));
        }
        try (Sink sink = Script.open(target("shop", config.replace("36500d", "1s")))) {
            await().pollInSameThread().untilAsserted(() -> {
                sink.idle();
                assertHolds("prices", columns, List.of("2|b"));
            });
        }
        assertHolds("trail", "change_op text", List.of("load", "delete", "insert"));
        assertHolds("trail_active", "change_op text", List.of());
    }

    @Test
    protected void flipsColumnsThatOnlyAnotherSourceHas() throws SQLException {
        String config = flipping("source-column: shop, tables: {prices: [{}, {name: trail, mode: audit}]}");
        try (Sink east = Script.open(target("east", config));
                Sink west = Script.open(target("west", config))) {
            load(west, Reason.INITIAL, Changes.load(WITH_UNIT, "1", "a", "box"));
            commit(west, transaction(insert(WITH_UNIT, "2", "b", "bag")));
            load(east, Reason.INITIAL, Changes.load(PRICES, "1", "c"));
            west.finish();
        }
        for (String table : List.of("prices", "trail")) {
            assertHolds(table, "shop text, price text, unit text", List.of("west|a|box", "west|b|bag", "east|c|null"));
        }
    }

    @Test
    protected void flipsAColumnThatTheSourceHasDroppedSince() throws SQLException {
        try (Sink sink = Script.open(target("shop", flipping("mode: audit")))) {
            load(sink, Reason.INITIAL, Changes.load(WITH_UNIT, "1", "a", "box"));
            commit(sink, transaction(insert(WITH_UNIT, "2", "b", "bag")), transaction(insert(PRICES, "3", "c")));
            sink.finish();
        }
        assertHolds("prices", "id int32, unit text", List.of("1|box", "2|bag", "3|null"));
    }

    @Test
    protected void showsNoHalfLoadedSource() throws SQLException {
        String config = flipping("source-column: shop");
        try (Sink east = Script.open(target("east", config));
                Sink west = Script.open(target("west", config))) {
            commit(west, Changes.begin(Reason.INITIAL, PRICES), transaction(Changes.load(PRICES, "1", "a")));
            load(east, Reason.INITIAL, Changes.load(PRICES, "1", "b"));
            west.reset(Bookmark.at("anew"));
            west.idle();
        }
        assertHolds("prices", "shop text, price text", List.of("east|b"));
    }

    @Test
    protected void refusesByItsKeyAValueThatReadersTableCannotHold() throws SQLException {
        create(Changes.table("prices", "id int32", "price text !"));
        try (Sink sink = Script.open(target("shop", flipping("mode: mirror")))) {
            assertThatThrownBy(() -> load(sink, Reason.INITIAL, Changes.load(PRICES, "7", null)))
                    .hasMessageContainingAll("'7'", "value-does-not-fit");
        }
    }

    @Test
    protected void anAuditTrailThatBeginsToFlipGoesOnFromItsLastNumber() throws SQLException {
        loadThenBeginToFlip("mode: audit");
        assertHolds("prices", "change_sequence int64, price text", List.of("1|a", "2|b"));
    }

    @Test
    protected void refusesToReplaceAHistoryByAFlip() throws SQLException {
        assertThatThrownBy(() -> loadThenBeginToFlip("mode: scd2")).hasMessageContaining("already holds rows");
        assertHolds("prices", "price text", List.of("a"));
    }

    @Test
    protected void refusesATableThatHasTheNameOfAnActiveOne() {
        Table other = Changes.table("prices_active", "id int32", "price text");
        assertThat(target("shop", flipping("mode: mirror")).check(List.of(PRICES, other)))
                .singleElement()
                .asString()
                .contains("same-target-table");
    }

    /** Makes a table of the user's own. */
    void create(Table table) throws SQLException {
        try (Session session = dialect().connect(database(), true)) {
            TableName name = session.catalog()
                    .resolve(new TableName(schema(), table.name().name()));
            Alteration.creating(session, table, name, List.of()).carryOut(session);
            session.connection().commit();
        }
    }

    private void loadThenBeginToFlip(String mode) {
        try (Sink sink = Script.open(target("shop", "{connection: db, " + mode + "}", LoadMode.REPLACE))) {
            load(sink, Reason.INITIAL, Changes.load(PRICES, "1", "a"));
        }
        try (Sink sink = target("shop", flipping(mode), LoadMode.REPLACE).sink()) {
            sink.open();
            sink.reset(Bookmark.at("anew"));
            load(sink, Reason.REFRESH, Changes.load(PRICES, "1", "b"));
        }
    }

    // The next flip of this schedule falls in 2243.
    private static String flipping(String more) {
        return "{connection: db, flip: {every: 36500d}, " + more + "}";
    }
}
