package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import org.junit.jupiter.api.Test;

class ConnectionsTest extends ShopTestBase {
    @Test
    void targetsInOneDatabaseTakeAConnectionEachAndOneMore() throws Exception {
        configure(
                "public.orders",
                "a: {type: database, connection: dw, schema: a}",
                "b: {type: database, connection: dw, schema: b}",
                "c: {type: database, connection: dw, schema: c}");

        workspace.start("run").awaitText("/a: loaded").awaitText("/b: loaded").awaitText("/c: loaded");

        await().atMost(Workspace.PATIENCE)
                .untilAsserted(() -> assertThat(
                                dw.rows("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                                        + " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"))
                        .containsExactly("4"));
    }
}
