package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.engine.Bookmarking;
import io.millrace.engine.Engine;
import io.millrace.engine.Inspection;
import io.millrace.engine.LegIds;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What would leave a target wrong without a word is refused before anything is changed. */
class RefusalsTest {
    private static final String POLLED = "source: {type: compare, connection: shop, tables: [\"%s.*\"], poll: 20ms}\n";
    private static final String EUROPE = "row.region == 'EU'";

    private TestDatabase shop;
    private TestDatabase dw;

    @TempDir
    Path directory;

    @BeforeEach
    void makeDatabases() throws SQLException {
        shop = SharedPostgres.freshDatabase();
        dw = SharedPostgres.freshDatabase();
        shop.execute(
                "CREATE TABLE items (id numeric(4, 1) PRIMARY KEY, region text)",
                "INSERT INTO items VALUES (1, 'EU'), (2, 'US')",
                "CREATE SCHEMA other",
                "CREATE TABLE other.items (id numeric(4, 1) PRIMARY KEY, region text)",
                "CREATE TABLE other.extras (id int PRIMARY KEY)",
                "INSERT INTO other.items VALUES (3, 'EU')");
    }

    @Test
    void aRefreshOfSomeRowsRemovesNoneThatMeetsTheConditionOnlyInTheTarget() throws Exception {
        dw.execute("CREATE TABLE items (id numeric(9, 3) PRIMARY KEY, region text)");
        try (Hosted hosted = hosted(POLLED.formatted("public") + direct(""))) {
            hosted.start();
            dw.execute("UPDATE items SET region = 'EU'");
            hosted.refresh(EUROPE);
            assertThat(dw.rows("SELECT * FROM items ORDER BY id")).containsExactly("1.000|EU", "2.000|US");

            try (Hosted other = hosted(POLLED.formatted("other") + direct(", load: merge, schema: public"))) {
                other.start();
            }
            assertThatThrownBy(() -> hosted.refresh(EUROPE)).hasMessageContaining("shared-table");
            assertThat(dw.rows("SELECT count(*) FROM items")).containsExactly("3");
        }
    }

    @Test
    void aRefreshOfSomeRowsNeedsKeysThatCanBeLookedUpInTheSource() throws Exception {
        String made = POLLED.formatted("public") + "steps: [{cast: {id: text}}]\n" + direct("");
        String unread = """
                sources: {only: {type: compare, connection: shop, tables: [other.items], poll: 20ms}}
                combine: true
                """ + direct("");
        for (String pipeline : List.of(made, unread)) {
            try (Hosted hosted = hosted(pipeline)) {
                hosted.start();
                assertThatThrownBy(() -> hosted.refresh(EUROPE))
                        .hasMessageContainingAll("cannot be looked up", "whole-loads-only", "Leave --where out");
            }
        }
    }

    @Test
    void aMarkIsRefusedForWhatOnlyALoadFills() throws Exception {
        shop.execute("ALTER TABLE items REPLICA IDENTITY FULL");
        Map<String, String> needs = Map.of(
                "tables: {items: {mode: summary, group-by: [region], totals: {n: count()}}}", "summary",
                "steps: [{dedupe: {match: {region: exact}, into: twin}}]", "dedupe step",
                "steps: [{complete: {from: target}}]", "complete step");
        for (Map.Entry<String, String> need : needs.entrySet()) {
            try (Hosted hosted = hosted("source: {type: log, connection: shop, tables: [public.items], start: now}\n"
                    + direct(", " + need.getKey()))) {
                String head = LegIds.head(hosted.pipeline());
                Bookmarking bookmarks = new Bookmarking(new Engine(hosted.config(), Set.of(head)), false);
                assertThatThrownBy(() -> bookmarks.mark(head)).hasMessageContainingAll("needs-load", need.getValue());
            }
        }
        assertThat(shop.rows("SELECT slot_name FROM pg_replication_slots WHERE database = current_database()"))
                .isEmpty();
    }

    @Test
    void aTargetMayNameTheTablesOfAnyOfItsSourcesAndNoOthers() throws Exception {
        try (Hosted hosted = hosted(
                """
                sources:
                  first: {type: compare, connection: shop, tables: ["other.*"]}
                  second: {type: compare, connection: shop, tables: ["public.*"]}
                """ + direct(", tables: {extras: {name: more}, public.items: {name: goods}, itmes: {name: typed}}"))) {
            assertThat(hosted.config().pipelines())
                    .flatMap(pipeline -> Inspection.problems(pipeline, hosted.config()))
                    .singleElement()
                    .asString()
                    .contains("'itmes'");
        }
    }

    private Hosted hosted(String pipeline) throws IOException {
        return new Hosted(Files.createTempDirectory(directory, "config"), Map.of("shop", shop, "dw", dw), "", pipeline);
    }

    private static String direct(String more) {
        return "targets: {dw: {type: database, connection: dw, via: direct" + more + "}}";
    }
}
