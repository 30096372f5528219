package io.millrace.jdbc.mode;

import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.Changes;
import io.millrace.leg.Sink;
import io.millrace.model.Change;
import io.millrace.model.Reason;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A fact has the key of the version that held at its time, however the two tables' changes arrive. */
public abstract class DimensionContract extends FlipContract {
    private static final Table STORES = Changes.table("stores", "id text", "city text");
    private static final Table SALES = Changes.table("sales", "id int32", "store text", "sold timestamptz");
    private static final String CONFIG = """
            connection: db
            tables:
              stores: {mode: scd2}
              sales: {dimensions: {store_key: {table: public.stores, match: {store: id}, at: sold}}}
            """;
    private static final String KEYS = "id int32, store_key int64";

    @Test
    protected void factsGetTheVersionOfTheirTimeWhicheverComesFirst() throws SQLException {
        try (Sink sink = Script.open(target("shop", CONFIG))) {
            commit(sink, Changes.begin(Reason.INITIAL, SALES, STORES), at(10, Changes.load(SALES, "1", "a", time(1))));
            commit(sink, at(10, Changes.load(STORES, "a", "Oslo")), Changes.end(SALES, STORES));
            commit(
                    sink,
                    at(11, insert(SALES, "2", "a", time(11)), insert(SALES, "3", "a", time(40))),
                    at(12, update(STORES, "a", "Bergen")),
                    at(13, insert(SALES, "4", "a", time(12)), insert(SALES, "5", "b", time(13))),
                    at(14, insert(SALES, "6", "a", null), insert(SALES, "7", "a", time(11))));
        }
        assertHolds("sales", KEYS, List.of("1|1", "2|1", "3|2", "4|2", "5|null", "6|null", "7|1"));

        try (Sink sink = Script.open(target("shop", CONFIG))) {
            commit(sink, at(20, insert(STORES, "b", "Hull")), at(21, update(STORES, "a", "Bodø")));
            assertHolds("sales", KEYS, List.of("1|1", "2|1", "3|4", "4|2", "5|3", "6|null", "7|1"));
            commit(sink, at(22, update(SALES, "6", "a", time(22)), update(SALES, "7", "b", time(11))));
            assertHolds("sales", KEYS, List.of("1|1", "2|1", "3|4", "4|2", "5|3", "6|4", "7|3"));
            load(
                    sink,
                    Reason.REFRESH,
                    Changes.load(SALES, "2", "a", time(11)),
                    Changes.load(SALES, "8", "a", time(15)));
        }
        assertHolds("sales", KEYS, List.of("2|1", "8|2"));
    }

    @Test
    protected void factsFindOnlyTheVersionsOfTheirOwnSource() throws SQLException {
        for (String shop : List.of("east", "west")) {
            try (Sink sink = Script.open(target(shop, CONFIG + "source-column: shop"))) {
                commit(sink, at(10, insert(SALES, "1", "a", time(30)), insert(STORES, "a", shop)));
            }
        }
        assertHolds("sales", "shop text, store_key int64", List.of("east|1", "west|2"));
    }

    @Test
    protected void factsAndDimensionsFollowAWiderColumn() throws SQLException {
        try (Sink sink = Script.open(target("shop", CONFIG))) {
            for (String type : List.of("int16", "int32")) {
                Table stores = Changes.table("stores", "id text", "staff " + type);
                Table sales = Changes.table("sales", "id text", "store text", "sold timestamptz", "items " + type);
                commit(sink, at(10, insert(stores, type, "1"), insert(sales, type, type, time(10), "1")));
            }
        }
        assertHolds("sales", "store text, store_key int64", List.of("int16|1", "int32|2"));
    }

    @Test
    protected void refusesADimensionThatCannotBeLookedUp() {
        Map.of(
                        CONFIG.replace("scd2", "mirror"), "goes to 0 tables in mode scd2",
                        CONFIG.replace("store: id", "store: city"), "its key is [id]",
                        CONFIG.replace("store: id", "shop: id"), "no column shop",
                        CONFIG.replace("at: sold", "at: id"), "no date or timestamp",
                        CONFIG.replace("store_key", "sold"), "two columns named sold")
                .forEach((config, cause) -> assertThat(target("shop", config).check(List.of(SALES, STORES)))
                        .singleElement()
                        .asString()
                        .contains(cause));
    }

    private static String time(int minute) {
        return "2027-01-02T10:%02d:00Z".formatted(minute);
    }

    private static Transaction at(int minute, Change... changes) {
        return Transaction.whole("t" + minute, Instant.parse(time(minute)), "p" + minute, List.of(changes));
    }
}
