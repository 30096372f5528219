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
                "CREATE TABLE orders (id int AUTO_INCREMENT PRIMARY KEY, n int, paid tinyint(1) DEFAULT 1)",
                "CREATE TABLE notes (id bigint AUTO_INCREMENT PRIMARY KEY, n int)",
                "INSERT INTO orders (n) VALUES (0), (0), (0), (0), (0)",
                "DELETE FROM orders WHERE id > 3",
                "INSERT INTO notes VALUES (41, 0)");
        next.execute("CREATE TABLE orders (id serial PRIMARY KEY, n int, paid boolean)");
        try (Workspace workspace = new Workspace(directory)) {
            workspace.configure(Map.of("old", old, "next", next), """
                    pipelines:
                      move:
                        source: {type: log, connection: old, tables: ["%s.*"]}
                        targets: {next: {type: database, connection: next, schema: public, via: direct}}
                    """.formatted(old.name()));
            workspace.start("run").awaitText("loaded 2 tables");
            try (Writer unused = new Writer(
                    old, "INSERT INTO notes VALUES (1, 0)", "DELETE FROM notes WHERE id = 1", "DO sleep(0.1)")) {
                assertThat(workspace
                                .run(1, "cut-over", "--json")
                                .json()
                                .at("/tables/2/problem/code")
                                .asText())
                        .isEqualTo("source-in-use");
            }
            assertThat(next.rows("SELECT is_called FROM orders_id_seq")).containsExactly("f");

            next.execute("UPDATE orders SET n = 9 WHERE id = 2");
            assertThat(workspace.run(0, "cut-over", "--repair").text())
                    .contains("changed  id=2  in n", "Tables: 1 equal, 1 repaired.", "Ready");
            assertThat(next.rows("INSERT INTO orders (n) VALUES (0) RETURNING id"))
                    .containsExactly("6");
            assertThat(next.rows("INSERT INTO notes (n) VALUES (0) RETURNING id"))
                    .containsExactly("42");
        }
    }
}
