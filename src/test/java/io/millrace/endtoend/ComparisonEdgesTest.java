package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.compare.Numbering;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a comparison could call a wrong table equal, or a repair do harm. */
class ComparisonEdgesTest {
    private TestDatabase shop;
    private TestDatabase dw;

    @TempDir
    Path directory;

    @BeforeEach
    void makeDatabases() throws SQLException {
        shop = SharedPostgres.freshDatabase();
        dw = SharedPostgres.freshDatabase();
    }

    private Hosted hosted(String pipeline) throws IOException {
        return new Hosted(directory, Map.of("shop", shop, "dw", dw), "", pipeline);
    }

    @Test
    void findsRowsWhoseKeysTheOtherSideSpellsDifferentlyOrCannotHold() throws Exception {
        shop.execute(
                "CREATE TABLE narrow (id int PRIMARY KEY)",
                "CREATE TABLE tokens (id text PRIMARY KEY, n int)",
                "INSERT INTO tokens SELECT upper(md5(i::text)::uuid::text), i FROM generate_series(1, 3) i");
        dw.execute(
                "CREATE TABLE narrow (id bigint PRIMARY KEY)",
                "CREATE TABLE tokens (id uuid PRIMARY KEY, n int)",
                "INSERT INTO narrow VALUES (5000000000)",
                "INSERT INTO tokens VALUES (md5('1')::uuid, 0), (md5('3')::uuid, 3)");
        try (Hosted hosted = hosted("""
                source: {type: compare, connection: shop, tables: ["public.*"]}
                targets: {dw: {type: database, connection: dw, via: direct}}
                """)) {
            assertThat(hosted.compare(false))
                    .containsExactlyInAnyOrder(
                            "narrow different; extra [5000000000]",
                            "tokens different; changed [C4CA4238-A0B9-2382-0DCC-509A6F75849B] [n];"
                                    + " missing [C81E728D-9D4C-2F63-6F06-7F89CC14862C]");
        }
    }

    @Test
    void wakesAScheduledPipelineAndLeavesTheRowsOfAnotherInASharedTable() throws Exception {
        shop.execute(
                "CREATE TABLE bulk (id int PRIMARY KEY, n int)",
                "CREATE TABLE items (id int PRIMARY KEY)",
                "INSERT INTO bulk SELECT i, 0 FROM generate_series(1, 1001) i",
                "CREATE SCHEMA other",
                "CREATE TABLE other.bulk (id int PRIMARY KEY, n int); INSERT INTO other.bulk VALUES (-1, 0)",
                "CREATE TABLE other.items (id int PRIMARY KEY); INSERT INTO other.items VALUES (-1)");
        try (Hosted hosted = hosted("""
                        source: {type: compare, connection: shop, tables: ["public.*"], poll: 20ms}
                        schedule: manual
                        targets: {dw: {type: database, connection: dw, via: direct, load: replace, tables: {items: [{}, {name: twin}]}}}
                        """).start();
                Hosted other = new Hosted(
                        Files.createDirectory(directory.resolve("other")), Map.of("shop", shop, "dw", dw), "", """
                        source: {type: compare, connection: shop, tables: ["other.*"], poll: 20ms}
                        targets: {dw: {type: database, connection: dw, via: direct, load: merge, schema: public}}
                        """)) {
            assertThat(hosted.cutOver()).hasSize(3).allMatch(line -> line.endsWith(" equal"));
            other.start().stop();
            dw.execute("UPDATE bulk SET n = 1 WHERE id > 0", "INSERT INTO twin VALUES (-1)");

            assertThat(hosted.compare(true))
                    .hasSize(3)
                    .contains("items equal", "twin repaired; extra [-1]")
                    .anySatisfy(line -> assertThat(line).contains("bulk different", "cannot-repair"));
            assertThat(dw.rows("SELECT id FROM items UNION ALL SELECT min(id) FROM bulk"))
                    .containsExactly("-1", "-1");
        }
    }

    @Test
    void startsNoSequenceTooLowInTablesThatWereFilledByOtherMeans() throws Exception {
        String reader = "reader_" + shop.name();
        shop.execute(
                "CREATE TABLE orders (id serial PRIMARY KEY, line serial)",
                "CREATE ROLE " + reader + " LOGIN PASSWORD 'reader'",
                "GRANT SELECT ON orders, orders_id_seq TO " + reader);
        dw.execute("CREATE TABLE orders (id int PRIMARY KEY, line serial)", "INSERT INTO orders VALUES (41, 7)");
        try (Hosted hosted = new Hosted(
                directory,
                Map.of("dw", dw),
                "shop: {url: \"%s\", user: %s, password: reader}".formatted(shop.url(), reader),
                """
        source: {type: compare, connection: shop, tables: [public.orders]}
        targets: {dw: {type: database, connection: dw, via: direct, load: none}}
        """)) {
            assertThat(Numbering.handOver(
                            hosted.pipeline(), hosted.pipeline().targets().get(0)))
                    .satisfiesExactly(
                            line -> assertThat(line).contains("orders.id", "starts above 41"),
                            line -> assertThat(line).contains("orders.line", "may not read its sequence"),
                            line -> assertThat(line).contains("orders_line_seq is now at 7"));
        }
    }

    @Test
    void refusesToCutOverFromASourceThatCannotBeCompared() throws Exception {
        try (Hosted hosted = hosted("""
                source: {type: files, directory: in, table: orders, key: [id], format: csv}
                targets: {dw: {type: database, connection: dw, via: direct}}
                """)) {
            assertThat(hosted.cutOver()).singleElement().asString().contains("dw failed", "cannot-compare");
        }
    }
}
