package io.millrace.endtoend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StepsTest extends ShopTestBase {
    private static final String SECRET = "@example.com";
    private static final String STEPS = """
            pipelines:
              %s:
                source: {type: log, connection: shop, tables: ["public.*"]}
                steps:
                  - mask: {email: hash}
                    key: ${MASK_KEY}
                  - filter: row.total > 100
                targets:
                  dw:
                    type: database
                    connection: dw
                    steps:
                      - lookup: {connection: shop, sql: "select id * 2 as twice from customers where id = :id", with: {id: row.customer}, missing: stop}
                      - lookup: {connection: shop, table: ref.sizes, with: {size: "row.total > 140 ? 'large' : 'odd'"}, take: {large: result.size != null}, missing: nulls}
                      - derive: {tax: {value: "round(row.total * 0.075, 2)", type: "decimal(12,2)"}}
                  waiting: {type: queue, queue: CUSTOMERS, load: initial}
            """;

    @Test
    void maskedValueReachesNeitherTheBrokersFilesNorTheLogNorTail() throws Exception {
        shop.execute(
                "CREATE SCHEMA ref",
                "CREATE TYPE ref.size AS ENUM ('large')",
                "CREATE TABLE ref.sizes AS SELECT 'large'::ref.size");
        workspace.export("MASK_KEY", "a key of enough characters");
        workspace.configure(
                Map.of("shop", shop, "dw", dw),
                STEPS.formatted(shop.name()) + "broker: {type: embedded, listen: \"127.0.0.1:" + Workspace.freePort()
                        + "\"}\n");
        assertThat(workspace.run(1, "check").text())
                .contains("millrace.yaml:10", "ALTER TABLE", "orders")
                .doesNotContain("customers");
        shop.execute("ALTER TABLE orders REPLICA IDENTITY FULL");
        assertThat(workspace.run(0, "preview", "--rows", "1").text()).contains("1" + SECRET, "mask", "(left out)");
        Files.writeString(workspace.path("sample.csv"), "id,customer,total\r\n1,2,200.00\r\n2,99,150\r\n");
        assertThat(workspace
                        .run(1, "preview", "--table", "orders", "--sample", "sample.csv")
                        .text())
                .contains("twice=4", "tax=15.00", "(fails)");
        assertThat(slots()).isEmpty();

        Workspace.Command run = workspace.start("run", "--verbose");
        await().atMost(Workspace.PATIENCE)
                .ignoreExceptions()
                .until(() -> dw.rows("SELECT id FROM customers").size() == 20);
        Workspace.Command tail = workspace.start("tail", "--count", "1", "--table", "customers");
        await().atMost(Workspace.PATIENCE).until(() -> {
            shop.execute("INSERT INTO customers (email) VALUES (random() || '" + SECRET + "')");
            return !tail.process().isAlive();
        });
        shop.execute(
                "UPDATE orders SET total = 200 - total WHERE id % 3 = 0",
                "UPDATE orders SET id = -id WHERE id % 7 = 0");
        List<String> expected = shop.rows(
                "SELECT *, customer * 2, total > 140, round(total * 0.075, 2) FROM orders WHERE total > 100 ORDER BY id");
        await().atMost(Workspace.PATIENCE)
                .untilAsserted(() ->
                        assertThat(dw.rows("SELECT * FROM orders ORDER BY id")).isEqualTo(expected));
        run.kill();

        String hash = dw.rows("SELECT email FROM customers WHERE id = 1").get(0);
        assertThat(hash).matches("\\p{XDigit}{64}");
        assertThat(tail.text()).contains("email=").doesNotContain(SECRET);
        assertThat(run.text()).doesNotContain(SECRET);
        assertThat(filesHolding(hash)).isNotEmpty();
        assertThat(filesHolding(SECRET)).isEmpty();
    }

    private List<Path> filesHolding(String text) throws IOException {
        List<Path> holding = new ArrayList<>();
        try (Stream<Path> files = Files.walk(workspace.path(".millrace"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                // Without its zero bytes, UTF-16 reads as ASCII too.
                if (Files.readString(file, ISO_8859_1).replace("\0", "").contains(text)) {
                    holding.add(file);
                }
            }
        }
        return holding;
    }
}
