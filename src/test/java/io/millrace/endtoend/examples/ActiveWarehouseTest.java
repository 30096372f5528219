package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.endtoend.Workspace;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ActiveWarehouseTest {
    @Test
    void factsPointAtTheVersionsOfTheirTimeAndTheGoalIsToldOnce(@TempDir Path directory) throws Exception {
        try (Receiver chat = new Receiver();
                Example example = new Example("active-warehouse", directory)) {
            TestDatabase sales = example.postgres("SALES");
            TestDatabase warehouse = example.postgres("WAREHOUSE");
            example.workspace().export("CHAT_URL", chat.url("/chat"));
            example.script(sales, "sales.sql");
            Workspace.Command running = example.workspace().start("run");
            running.awaitText("star/dw: loaded").awaitText("star/goal: loaded");
            example.script(sales, "day.sql");

            Example.awaitRows(
                    running,
                    warehouse,
                    "SELECT region, orders, revenue FROM dw.sales_by_region ORDER BY 1",
                    "North|4|1120.00",
                    "West|1|150.00");
            assertThat(warehouse.rows("""
                            SELECT f.id, c.name, c.city, p.price, f.amount FROM dw.fact_order f
                            LEFT JOIN dw.dim_customer c USING (customer_key) LEFT JOIN dw.dim_product p USING (product_key) ORDER BY 1"""))
                    .containsExactly(
                            "1|Harbour Tools|Hull|200.00|380.00",
                            "2|Valley Creamery|Bristol|50.00|150.00",
                            "4|Harbour Tools|Hull|200.00|200.00",
                            "5|Harbour Tools|Leeds|220.00|440.00",
                            "6|North Ferries|Oban|50.00|100.00");
            assertThat(warehouse.rows("SELECT id, city, is_current FROM dw.dim_customer ORDER BY id, valid_from"))
                    .containsExactly("1|Hull|f", "1|Leeds|t", "2|Bristol|t", "3|Oban|t");
            await().atMost(Workspace.PATIENCE).until(() -> !chat.bodies("/chat").isEmpty());
            running.terminate().expect(0);
            assertThat(chat.bodies("/chat"))
                    .containsExactly("{\"text\":\"North has reached its goal, with 1040.00.\"}");
        }
    }
}
