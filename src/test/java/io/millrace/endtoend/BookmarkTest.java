package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BookmarkTest {
    private static final String CONFIG = """
            pipelines:
              marked:
                source: {type: log, connection: shop, tables: ["%s.items"], start: now}
                targets: {dw: {type: database, connection: dw, schema: public%s}}
            """;
    private static final String TABLE = "CREATE TABLE items (id int PRIMARY KEY, count int)";
    private static final String ROWS = "SELECT * FROM items ORDER BY id";

    @TempDir
    Path directory;

    @Test
    void goesOnFromAMarkOverACopyThatIsNewerAndOnlyForwardInPostgres() throws Exception {
        TestDatabase shop = SharedPostgres.freshDatabase();
        TestDatabase dw = SharedPostgres.freshDatabase();
        shop.execute(TABLE, "INSERT INTO items VALUES (1, 1), (2, 1)");
        try (Workspace workspace = new Workspace(directory)) {
            workspace.configure(Map.of("shop", shop, "dw", dw), CONFIG.formatted("public", ", via: direct"));
            workspace.run(0, "bookmark", "--mark");
            shop.execute("INSERT INTO items VALUES (3, 1)", "DELETE FROM items WHERE id = 1");
            dw.execute(TABLE, "INSERT INTO items VALUES (2, 1), (3, 1)");
            shop.execute("UPDATE items SET count = 2");
            workspace.drain();
            assertThat(dw.rows(ROWS)).containsExactly("2|2", "3|2");

            assertThat(workspace.run(1, "bookmark", "--set", "0/1", "--yes").text())
                    .contains("PostgreSQL cannot go back");
            shop.execute("INSERT INTO items VALUES (4, 1)");
            workspace.run(0, "bookmark", "--set", "now", "--yes");
            shop.execute("INSERT INTO items VALUES (5, 1)");
            workspace.drain();
            assertThat(dw.rows(ROWS)).containsExactly("2|2", "3|2", "5|1");
        }
    }

    @Test
    void replaysTheBinaryLogOfARunningPipelineOnlyWhenToldToAndIsStrictAfterward() throws Exception {
        LocalDatabase shop = SharedMySql.freshDatabase(Flavor.MARIADB);
        TestDatabase dw = SharedPostgres.freshDatabase();
        shop.execute(TABLE);
        try (Workspace workspace = new Workspace(directory)) {
            workspace.configure(Map.of("shop", shop, "dw", dw), CONFIG.formatted(shop.name(), ""));
            Workspace.Command run = workspace.start("run");
            awaitRows(dw, List.of());
            String before = workspace
                    .run(0, "bookmark", "--json")
                    .json()
                    .at("/legs/0/at")
                    .asText();
            shop.execute("INSERT INTO items VALUES (1, 1), (2, 1)", "UPDATE items SET count = 2");
            awaitRows(dw, List.of("1|2", "2|2"));
            dw.execute("DELETE FROM items WHERE id = 2");

            assertThat(workspace.run(1, "bookmark", "--set", before).text()).contains("repeats changes", "Add --yes");
            assertThat(dw.rows(ROWS)).containsExactly("1|2");
            workspace.run(0, "bookmark", "--set", before, "--yes");
            awaitRows(dw, List.of("1|2", "2|2"));

            await().atMost(Workspace.PATIENCE)
                    .until(() ->
                            !dw.rows("SELECT * FROM millrace_bookmark").get(0).contains("overlap"));
            dw.execute("DELETE FROM items WHERE id = 2");
            shop.execute("UPDATE items SET count = 3");
            run.awaitText("target-drifted");
        }
    }

    private static void awaitRows(TestDatabase dw, List<String> rows) {
        await().atMost(Workspace.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(dw.rows(ROWS)).isEqualTo(rows));
    }
}
