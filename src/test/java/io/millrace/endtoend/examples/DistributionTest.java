package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.endtoend.Workspace;
import io.millrace.jdbc.local.ScratchDatabase;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionTest {
    @Test
    void twoSubsetsFollowAtOnceAndTwoGetTheNetChangeAtNight(@TempDir Path directory) throws Exception {
        try (Example example = new Example("distribution", directory)) {
            Workspace workspace = example.workspace();
            TestDatabase catalog = example.postgres("CATALOG");
            TestDatabase web = example.postgres("WEB");
            workspace.export(
                    "NIGHTLY_AT",
                    LocalTime.now(ZoneOffset.UTC)
                            .plusHours(12)
                            .truncatedTo(ChronoUnit.MINUTES)
                            .toString());
            example.script(catalog, "catalog.sql");
            workspace.drain();
            Files.delete(directory.resolve("out/ready"));

            Workspace.Command running = workspace.start("run");
            example.script(catalog, "day.sql");
            Example.awaitRows(
                    running,
                    web,
                    "SELECT sku, title, price FROM items ORDER BY 1",
                    "1|Pump|220.00",
                    "2|Valve|50.00",
                    "4|Gauge|35.00");
            await().atMost(Workspace.PATIENCE)
                    .untilAsserted(() -> assertThat(stock(directory, "north")).containsExactly("1|Pump|10"));
            assertThat(stock(directory, "south")).containsExactly("3|Hose|45", "4|Gauge|5");
            assertThat(example.names("out", "[!.]*")).containsExactly("items.0000000001.csv");

            Workspace.Command south = workspace.start("start", "--pipeline", "catalog", "--target", "south");
            workspace.run(0, "start", "--pipeline", "catalog", "--target", "reseller");
            south.expect(0);
            assertThat(stock(directory, "south")).containsExactly("2|Valve|75", "3|Hose|45", "4|Gauge|5");
            assertThat(example.names("out", "[!.]*"))
                    .containsExactly("items.0000000001.csv", "items.0000000002.csv", "ready");
            assertThat(String.join("\n", example.lines("out", "*.csv")) + "\n").isEqualTo("""
                    "Action","Article","ListPrice"
                    "I","1","200.00"
                    "I","2","50.00"
                    "I","3","12.00"
                    "Action","Article","ListPrice"
                    "U","1","220.00"
                    "D","3",
                    "I","4","35.00"
                    """);
        }
    }

    private static List<String> stock(Path directory, String depot) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve(depot + ".db"));
                Statement query = connection.createStatement();
                ResultSet rows = query.executeQuery("SELECT * FROM items ORDER BY ITEMNO")) {
            return ScratchDatabase.lines(rows);
        }
    }
}
