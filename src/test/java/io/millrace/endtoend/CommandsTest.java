package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandsTest extends ShopTestBase {
    private static final String OWN_TABLES = "SELECT relname FROM pg_stat_user_tables";

    @Test
    void goesFromInitToRemove() throws Exception {
        String login = shop.url().replace("jdbc:postgresql://", "postgresql://postgres:" + shop.password() + "@");
        assertThat(workspace.run(0, "init", login, "--to", dw.url()).text()).contains("SOURCE_PASSWORD", "TARGET_USER");
        assertThat(workspace.path("millrace.yaml")).content().doesNotContain(shop.password());
        assertThat(workspace.run(1, "init", login).text()).contains("file-exists");
        assertThat(workspace.run(2, "check").text()).contains("millrace.yaml:", "SOURCE_PASSWORD");
        workspace.export("SOURCE_PASSWORD", shop.password());
        workspace.export("TARGET_USER", dw.user());
        workspace.export("TARGET_PASSWORD", dw.password());

        workspace.run(0, "check");
        assertThat(workspace.run(0, "plan").text()).contains("CREATE PUBLICATION", "CREATE TABLE", "numeric(12,2)");
        assertThat(workspace.run(0, "status").text()).contains("not running");
        assertThat(slots()).isEmpty();
        assertThat(dw.rows(OWN_TABLES)).isEmpty();
        assertThat(workspace.path(".millrace")).doesNotExist();

        workspace.drain();
        Contents.assertEqual(shop, dw);

        workspace.run(0, "remove");
        assertThat(slots()).isEmpty();
        assertThat(shop.rows("SELECT pubname FROM pg_publication")).isEmpty();
        assertThat(dw.rows(OWN_TABLES)).containsExactlyInAnyOrder("customers", "orders");
    }

    @Test
    void goesFromASampleFileToATable() throws Exception {
        Path sample = Files.writeString(
                workspace.path("Stock 2027-01.csv"),
                "Stock list\r\n\r\nid;zip;price;day\r\n1;00501;1.234,50;31.01.2027\r\n2;10115;0,05;01.02.2027\r\n");
        workspace.export("TARGET_USER", dw.user());
        workspace.export("TARGET_PASSWORD", dw.password());
        workspace.run(0, "init", sample.toString(), "--to", dw.url());
        Files.copy(sample, workspace.path("drop/stock.csv"));

        workspace.drain();

        assertThat(dw.rows("SELECT * FROM stock ORDER BY id"))
                .containsExactly("1|00501|1234.50|2027-01-31", "2|10115|0.05|2027-02-01");
        assertThat(workspace.path("drop/archive/stock.csv")).hasSameBinaryContentAs(sample);
    }

    @Test
    void readsFilesByTheTypesOfAnExistingTable() throws Exception {
        dw.execute(
                "CREATE TABLE stock (id int PRIMARY KEY, zip text, weight numeric(10,3), day date, note varchar(5))");
        workspace.configure(Map.of("dw", dw), """
                pipelines:
                  stock:
                    source: {type: files, directory: drop, key: [id], settle: 100ms}
                    targets:
                      dw: {type: database, connection: dw}
                """);
        Files.createDirectory(workspace.path("drop"));
        Files.writeString(
                workspace.path("drop/good.csv"), "ID;Zip;Weight;Day\n1;00501;1.234,5;31.01.2027\n2;007;2.500;\n");
        Files.writeString(workspace.path("drop/ambiguous.csv"), "id;zip;weight\n3;1;1.234\n");
        Files.writeString(workspace.path("drop/long.csv"), "id;note\n4;far too long\n");

        assertThat(workspace.run(1, "run", "--until-idle").text())
                .contains("ambiguous.csv", "decimal-mark", "long.csv")
                .doesNotContain("stopped");

        assertThat(dw.rows("SELECT * FROM stock ORDER BY id"))
                .containsExactly("1|00501|1234.500|2027-01-31|null", "2|007|2500.000|null|null");
    }

    @Test
    void listsEveryProblemAndChangesNothing() throws Exception {
        shop.execute("CREATE TABLE events (at timestamptz)");
        dw.execute(
                "CREATE TABLE customers (id int PRIMARY KEY, email text)",
                "INSERT INTO customers VALUES (1, 'theirs')");
        configure("public.*", DW, MART);
        workspace.export("MART_PASSWORD", "not-the-password");

        JsonNode report = workspace.run(1, "check", "--json").json();
        String refusal = workspace.run(1, "run").text();

        for (String text : List.of(report.toString(), refusal)) {
            assertThat(text)
                    .contains("REPLICA IDENTITY FULL", "load: replace", "target mart")
                    .doesNotContain("not-the-password", "at io.millrace");
        }
        assertThat(slots()).isEmpty();
        assertThat(shop.rows("SELECT pubname FROM pg_publication")).isEmpty();
        assertThat(dw.rows(OWN_TABLES)).containsExactly("customers");
    }

    @Test
    void exitsWithTwoOnAWrongCallOrConfig() throws Exception {
        assertThat(workspace.run(2, "run").text()).contains("millrace.yaml");
        configure("public.*", "dw: {type: database, conection: dw}");
        assertThat(workspace.run(2, "run").text()).contains("millrace.yaml:9", "connection");
        configure("public.*", DW);
        assertThat(workspace.run(2, "run", "--only", "nothing").text()).contains(shop.name() + "/dw");
        assertThat(workspace.run(2, "refresh", "--target", "wd").text()).contains("choose from dw");
        assertThat(workspace.run(0, "--version").text()).containsPattern("Millrace \\d");
        assertThat(workspace.run(2, "stauts").text()).contains("status");
    }

    @Test
    void showsARunningPipelineOnlyToItsOwner() throws Exception {
        configure("public.*", DW);
        Workspace.Command tail =
                workspace.start("tail", "--table", "customers", "--count", "1").awaitText("not running");
        Workspace.Command run = workspace.start("run").awaitText("dw: loaded");
        tail.kill();
        Workspace.Command next = workspace.start("tail", "--table", "customers", "--count", "1");
        await().atMost(Workspace.PATIENCE).until(() -> {
            shop.execute(
                    "UPDATE orders SET total = 1 WHERE id = 1",
                    "UPDATE customers SET email = E'\\x1b[2J' WHERE id = 3");
            return !next.process().isAlive();
        });
        assertThat(next.expect(0).text())
                .contains("update   public.customers  id=3 email=\"\\u001B[2J\"")
                .doesNotContain("orders");
        Contents.awaitEqual(shop, dw);

        JsonNode status = workspace.run(0, "status", "--json").json();
        assertThat(status.get("legs").findValuesAsText("state")).containsExactly("running", "running");
        assertThat(status.get("legs").findValues("lagMillis")).allMatch(JsonNode::isNumber);
        assertThat(workspace.run(1, "remove").text()).contains("is running");

        try (Stream<Path> files = Files.list(workspace.path(".millrace/processes"))) {
            Path registration = files.filter(file -> file.toString().endsWith(".json"))
                    .findFirst()
                    .orElseThrow();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(registration)))
                    .isEqualTo("rw-------");
            String port = Files.readString(registration).replaceAll(".*\"port\":(\\d+).*", "$1");
            var call = (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/api/status")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            assertThat(call.getResponseCode()).isEqualTo(HttpURLConnection.HTTP_UNAUTHORIZED);
        }
        run.terminate().expect(0);
        assertThat(workspace.run(0, "status").text()).contains("not running");
    }

    @Test
    void keepsATargetsChangesWhileItIsDownAndServesTheOthers() throws Exception {
        configure("public.*", DW, MART);
        shop.execute("ALTER DATABASE " + mart.name() + " ALLOW_CONNECTIONS false");
        Workspace.Command run = workspace.start("run").awaitText("dw: loaded");
        shop.execute("DELETE FROM orders WHERE id < 10");
        Contents.awaitEqual(shop, dw);
        assertThat(workspace.run(1, "status").text()).containsPattern("mart +retrying +- +[\\d.]+KB");

        shop.execute("ALTER DATABASE " + mart.name() + " ALLOW_CONNECTIONS true");

        Contents.awaitEqual(shop, mart);
        run.kill();
        assertThat(workspace.run(1, "status").text()).contains("process-died");
    }

    @Test
    void runsCaptureAndDeliveryApart() throws Exception {
        configure("public.*", DW);
        workspace.run(0, "run", "--until-idle", "--only", shop.name() + "/");
        assertThat(dw.rows(OWN_TABLES)).isEmpty();

        assertThat(workspace
                        .run(0, "run", "--until-idle", "--only", shop.name() + "/dw")
                        .text())
                .as("a log")
                .contains("Console: http://127.0.0.1:")
                .doesNotContain("#token");

        Contents.assertEqual(shop, dw);
    }

    @Test
    void demoShowsChangesArrivingAndCleansUp() throws Exception {
        Workspace.Command demo = workspace.run(0, "demo", "--seconds", "6", "--log-format", "json");
        assertThat(demo.out()).content().containsPattern("Console: http://127.0.0.1:\\d+/#token=");
        assertThat(Files.readAllLines(demo.error()))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("{\"time\":") && line.contains("\"message\":"));
        String text = demo.text();

        assertThat(text)
                .contains("load     public.products", "public.orders", "grain=rye", "Each target equals its source.")
                .doesNotContain("WARN", "ERROR");
        Matcher config = Pattern.compile("in (\\S+)/millrace.yaml").matcher(text);
        assertThat(config.find()).isTrue();
        assertThat(Path.of(config.group(1))).doesNotExist();
    }
}
