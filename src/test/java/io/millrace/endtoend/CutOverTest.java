package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutOverTest {
    @TempDir
    Path directory;

    @Test
    void handsOverToPostgresOnlyOnceTheSourceRestsAndTheTablesAreEqual() throws Exception {
        LocalDatabase old = SharedMySql.freshDatabase(Flavor.MARIADB);
        TestDatabase next = SharedPostgres.freshDatabase();
        old.execute(
                "CREATE TABLE orders (id int AUTO_INCREMENT PRIMARY KEY, n int)",
                "CREATE TABLE notes (id bigint AUTO_INCREMENT PRIMARY KEY, n int)",
                "INSERT INTO orders (n) VALUES (0), (0), (0), (0), (0)",
                "DELETE FROM orders WHERE id > 3",
                "INSERT INTO notes VALUES (41, 0)");
        next.execute("CREATE TABLE orders (id serial PRIMARY KEY, n int)");
        try (Workspace workspace = new Workspace(directory)) {
            workspace.configure(Map.of("old", old, "next", next), """
                    pipelines:
                      move:
                        source: {type: log, connection: old, tables: ["%s.*"]}
                        targets: {next: {type: database, connection: next, schema: public, via: direct}}
                    """.formatted(old.name()));
            workspace.start("run").awaitText("loaded 2 tables");
            next.execute("UPDATE orders SET n = 9 WHERE id = 2");

            try (Writer unused = new Writer(old, "UPDATE notes SET n = n + 1", "DO sleep(0.02)")) {
                assertThat(workspace.run(1, "cut-over").text())
                        .contains("changed  id=2  in n", "source-in-use", ".notes", "Not ready");
                assertThat(next.rows("SELECT is_called FROM orders_id_seq")).containsExactly("f");
                assertThat(workspace
                                .run(0, "compare", "--repair", "--json")
                                .json()
                                .at("/tables/1/verdict")
                                .asText())
                        .isEqualTo("repaired");
            }

            assertThat(workspace.run(0, "cut-over").text()).contains("Tables: 2 equal", "Ready");
            assertThat(next.rows("INSERT INTO orders (n) VALUES (0) RETURNING id"))
                    .containsExactly("6");
            assertThat(next.rows("INSERT INTO notes (n) VALUES (0) RETURNING id"))
                    .containsExactly("42");
        }
    }
}
