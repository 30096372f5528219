package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.endtoend.Workspace;
import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveMigrationTest {
    private static final String ORDERS = """
            SELECT o.id, name, CASE WHEN active THEN 'yes' ELSE 'no' END, status, total, concat(placed_at, '')
            FROM orders o JOIN customers c ON c.id = customer_id ORDER BY 1""";

    @Test
    void cutsOverWithTheSequencesAndCanGoBack(@TempDir Path directory) throws Exception {
        try (Example example = new Example("live-migration", directory)) {
            Workspace workspace = example.workspace();
            LocalDatabase mysql = SharedMySql.freshDatabase(Flavor.MYSQL);
            example.export("OLD", mysql);
            TestDatabase postgres = example.postgres("NEW");
            example.script(mysql, "mysql.sql");
            example.script(postgres, "postgresql.sql");
            Workspace.Command there = workspace.start("run").awaitText("migrate/new: loaded");
            example.script(mysql, "before.sql");

            assertThat(workspace.run(0, "cut-over").text()).contains("Tables: 2 equal", "Ready");
            there.terminate().expect(0);
            workspace.run(0, "remove");
            workspace.start("run", "back.yaml").awaitText("way-back: running");
            example.script(postgres, "after.sql");

            assertThat(workspace.run(0, "cut-over", "back.yaml").text()).contains("Tables: 2 equal", "Ready");
            assertThat(mysql.rows(ORDERS))
                    .isEqualTo(postgres.rows(ORDERS))
                    .containsExactly(
                            "1|Harbour Tools|yes|paid|400.00|2027-01-04 09:30:00",
                            "2|Café du Pont|no|paid|19.90|2027-01-04 11:00:00",
                            "4|North Ferries|yes|open|1250.50|2027-01-06 07:15:00");
        }
    }
}
