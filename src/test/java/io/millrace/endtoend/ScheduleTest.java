package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.config.Secret;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.state.DatabaseState;
import io.millrace.state.Board;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ScheduleTest extends ShopTestBase {
    @Test
    void onlyOneOfTheProcessesThatShareStateKeepsASchedule() {
        DatabaseConnection shared = new DatabaseConnection(dw.url(), dw.user(), new Secret(dw.password()));
        Board one = DatabaseState.in(shared).orElseThrow().board();
        Board other = DatabaseState.in(shared).orElseThrow().board();

        try (Board.Claim unused = one.claim("runs/orders").orElseThrow()) {
            assertThat(other.claim("runs/orders")).isEmpty();
        }
        await().until(() -> other.claim("runs/orders"), Optional::isPresent)
                .orElseThrow()
                .close();
    }

    @Test
    void aScriptStartsATargetsRunAndPausesTheOtherTarget() throws Exception {
        dw.execute(
                "CREATE TABLE published (orders bigint)",
                "CREATE PROCEDURE publish() LANGUAGE plpgsql AS"
                        + " 'BEGIN INSERT INTO published SELECT count(*) FROM orders WHERE total = 7; END'");
        configure("public.orders", """
                mart: {type: database, connection: mart}
                dw:
                  type: database
                  connection: dw
                  schedule: manual
                  steps: [{net-change: {window: run}}]
                  on-completion: {call: {connection: dw, procedure: publish}}""");
        Workspace.Command run = workspace.start("run").awaitText("/mart: loaded");
        shop.execute("UPDATE orders SET total = 5 WHERE id <= 3", "UPDATE orders SET total = 7 WHERE id <= 3");

        workspace.run(0, "start", "--pipeline", shop.name(), "--target", "dw");
        assertThat(dw.rows("SELECT orders FROM published")).containsExactly("3");

        shop.execute("UPDATE orders SET total = 9 WHERE id = 1");
        workspace.run(0, "pause", "--target", "mart", "--when-caught-up");
        assertThat(mart.rows("SELECT total FROM orders WHERE id = 1")).containsExactly("9.00");
        await().until(() -> mart.rows("SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                        + " AND pid <> pg_backend_pid() AND backend_type = 'client backend'")
                .isEmpty());
        assertThat(workspace.run(1, "refresh", "--target", "mart").text()).contains("/mart is paused");

        run.kill();
        shop.execute("UPDATE orders SET total = 7 WHERE id <= 4");
        assertThat(workspace.drain().text()).contains("/mart: 0 changes, paused");
        assertThat(dw.rows("SELECT orders FROM published ORDER BY 1")).containsExactly("3", "4");
        assertThat(mart.rows("SELECT total FROM orders WHERE id = 1")).containsExactly("9.00");
    }
}
