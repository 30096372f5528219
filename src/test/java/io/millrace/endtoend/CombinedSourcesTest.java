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
              regions:
                source: {type: log, connection: shop, tables: [public.regions]}
                targets: {out: {type: queue, queue: REGIONS, load: initial}}
              combined:
                combine: true
                sources:
                  shop: {type: log, connection: shop, tables: [public.orders]}
                  crm: {type: log, connection: crm, tables: ["%s.customers"]}
                  tiers: {type: files, directory: drop, table: tiers, key: [code], format: csv, poll: 100ms}
                  regions: {type: queue, queue: REGIONS}
                targets:
                  dw:
                    type: database
                    connection: dw
                    schema: public
                    steps:
                      - join: {from: orders, to: customers, match: {customer: id}, take: [name, tier], into: named}
                      - join: {from: named, to: tiers, match: {tier: code}, take: [label], into: tiered, missing: nulls}
                      - join: {from: tiered, to: regions, match: {customer: id}, take: [region], into: facts, missing: nulls}
            """;
    private static final String FACTS = "SELECT id, name, label, region FROM facts ORDER BY id";

    @TempDir
    Path directory;

    @Test
    void joinsPostgresMariaDbAFileAndAnotherPipelineThroughAKill() throws Exception {
        TestDatabase shop = SharedPostgres.freshDatabase();
        TestDatabase dw = SharedPostgres.freshDatabase();
        LocalDatabase crm = SharedMySql.freshDatabase(Flavor.MARIADB);
        shop.execute(
                "CREATE TABLE regions (id int PRIMARY KEY, region varchar(9))",
                "INSERT INTO regions VALUES (1, 'north')",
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
            awaitFacts(dw, run, "1|Acme|gold|north", "2|Acme|gold|north", "3|Bolt|null|null");
            crm.execute("UPDATE customers SET name = 'Apex' WHERE id = 1");
            run.kill();

            crm.execute("INSERT INTO customers VALUES (3, 'Cog', 'S')", "DELETE FROM customers WHERE id = 2");
            shop.execute("UPDATE orders SET customer = 3 WHERE id = 2", "INSERT INTO regions VALUES (3, 'south')");
            Files.writeString(drop.resolve("2.csv"), "code,label\nS,silver\n");
            run = workspace.start("run");
            awaitFacts(dw, run, "1|Apex|gold|north", "2|Cog|silver|south", "4|Cog|silver|south");

            // Starting the target over would give up what the file and the queue have brought.
            dw.execute("ALTER TABLE orders ADD CHECK (id < 5)");
            shop.execute("INSERT INTO orders VALUES (5, 1)");
            run.awaitText("row-rejected");
            assertThat(workspace.run(1, "refresh", "--pipeline", "combined").text())
                    .contains("would-lose-changes", "--accept-loss");
        }
    }

    private static void awaitFacts(TestDatabase dw, Workspace.Command run, String... rows) {
        await().atMost(Workspace.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(dw.rows(FACTS)).as(run::text).containsExactly(rows));
    }
}
