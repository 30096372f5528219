package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CombinedSourcesTest {
    private static final String CONFIG = """
            pipelines:
              combined:
                combine: true
                sources:
                  shop: {type: log, connection: shop, tables: [public.orders]}
                  crm: {type: log, connection: crm, tables: ["%s.customers"]}
                  tiers: {type: files, directory: drop, table: tiers, key: [code], format: csv, poll: 100ms}
                targets:
                  dw:
                    type: database
                    connection: dw
                    schema: public
                    steps:
                      - join: {from: orders, to: customers, match: {customer: id}, take: [name, tier], into: named}
                      - join: {from: named, to: tiers, match: {tier: code}, take: [label], into: facts, missing: nulls}
            """;
    private static final String FACTS = "SELECT id, name, label FROM facts ORDER BY id";

    @TempDir
    Path directory;

    @Test
    void joinsPostgresWithMariaDbAndAFileThroughAKill() throws Exception {
        TestDatabase shop = SharedPostgres.freshDatabase();
        TestDatabase dw = SharedPostgres.freshDatabase();
        LocalDatabase crm = SharedMySql.freshDatabase(Flavor.MARIADB);
        shop.execute(
                "CREATE TABLE orders (id int PRIMARY KEY, customer int)",
                "INSERT INTO orders VALUES (1, 1), (2, 1), (3, 2), (4, 3)");
        crm.execute(
                "CREATE TABLE customers (id int unsigned PRIMARY KEY, name mediumtext, tier enum('G', 'S'))",
                "INSERT INTO customers VALUES (1, 'Acme', 'G'), (2, 'Bolt', 'S')");
        Path drop = Files.createDirectory(directory.resolve("drop"));
        Files.writeString(drop.resolve("1.csv"), "code,label\nG,gold\n");
        try (Workspace workspace = new Workspace(directory)) {
            workspace.configure(Map.of("shop", shop, "crm", crm, "dw", dw), CONFIG.formatted(crm.name()));
            Workspace.Command run = workspace.start("run");
            await().atMost(Workspace.PATIENCE)
                    .ignoreExceptions()
                    .untilAsserted(() -> assertThat(dw.rows(FACTS))
                            .as(run::text)
                            .containsExactly("1|Acme|gold", "2|Acme|gold", "3|Bolt|null"));
            crm.execute("UPDATE customers SET name = 'Apex' WHERE id = 1");
            run.kill();

            crm.execute("INSERT INTO customers VALUES (3, 'Cog', 'S')", "DELETE FROM customers WHERE id = 2");
            shop.execute("UPDATE orders SET customer = 3 WHERE id = 2");
            Files.writeString(drop.resolve("2.csv"), "code,label\nS,silver\n");
            workspace.drain();

            assertThat(dw.rows(FACTS)).containsExactly("1|Apex|gold", "2|Cog|silver", "4|Cog|silver");
        }
    }
}
