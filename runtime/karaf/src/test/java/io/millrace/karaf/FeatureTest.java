package io.millrace.karaf;

import static io.millrace.karaf.Karaf.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** One Karaf through a feature's whole life, since starting it is what takes the time. */
class FeatureTest {
    private static final String CONFIG = """
            connections: {copy: {url: "jdbc:sqlite:copy.db"}}
            broker: {listen: "127.0.0.1:%d"}
            console: {listen: "127.0.0.1:%d"}
            pipelines:
              people:
                source: {type: files, directory: in, table: people, key: [id], format: csv}
                targets:
                  copy: {type: database, connection: copy}
            """;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path home;

    private final AtomicInteger calls = new AtomicInteger();
    private HttpServer service;

    @BeforeEach
    void startService() throws IOException {
        service = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        service.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, 2);
                exchange.getResponseBody().write("{}".getBytes(UTF_8));
                calls.addAndGet(exchange.getRequestMethod().equals("POST") ? 1 : 0);
            }
        });
        service.start();
    }

    @AfterEach
    void stopService() {
        service.stop(0);
    }

    @Test
    @Timeout(300)
    void followsItsConfigAndLeavesNothingBehind() throws Exception {
        Path kar = Path.of(System.getProperty("millrace.kar"));
        int port = requireFree(0);
        int console = requireFree(0);
        String config = CONFIG.formatted(port, console);
        try (Karaf karaf = new Karaf(home)) {
            Path file = karaf.path("etc/millrace.yaml");
            Files.createDirectory(karaf.path("in"));
            karaf.awaitPrompt();
            karaf.command("kar:install " + kar.toUri());
            awaitStatus(karaf, "Nothing runs until it is mended", "no-config");

            Files.writeString(file, config);
            deliver(1, "1");
            awaitStatus(karaf, "people/copy", "running");

            Files.writeString(file, config.replace("key:", "kye:"));
            awaitStatus(karaf, "The earlier config keeps running", "etc/millrace.yaml:6", "Did you mean 'key'?");
            deliver(2, "1,2");

            Files.writeString(file, config + "state-directory: etc/state\n");
            awaitStatus(karaf, "state-in-etc");

            // This one is valid, and fails only once the earlier one has been stopped.
            Files.writeString(file, config + "state-directory: copy.db\n");
            awaitStatus(karaf, "The earlier config keeps running", "file-error");
            deliver(3, "1,2,3");

            String hook = "connections: {hook: {url: 'http://127.0.0.1:"
                    + service.getAddress().getPort() + "'}, ";
            Files.writeString(
                    file,
                    config.replace("connections: {", hook)
                            + "      crm: {type: queue, queue: CRM}\n      hook: {type: http, connection: hook}\n");
            awaitStatus(karaf, "people/crm", "people/hook");
            deliver(4, "1,2,3,4");
            patiently().until(() -> calls.get() > 0);
            assertThat(karaf.command("millrace:status")).doesNotContain("not in use");

            karaf.command("bundle:update --raw io.millrace");
            deliver(5, "1,2,3,4,5");
            awaitStatus(karaf, "people/crm", "running");
            try (InputStream page =
                    URI.create("http://127.0.0.1:" + console + "/").toURL().openStream()) {
                assertThat(page).asString(UTF_8).contains("Millrace");
            }
            // A thread, a JDBC driver or a shutdown hook would each keep the earlier class loader.
            patiently().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                karaf.diagnose("GC.run");
                assertThat(karaf.diagnose("VM.classloaders")).containsOnlyOnce("\"millrace\"");
            });

            karaf.command("bundle:stop io.millrace");
            requireFree(port);
            requireFree(console);

            karaf.command("kar:uninstall " + kar.getFileName().toString().replace(".kar", ""));
            assertThat(karaf.command("bundle:list")).doesNotContain("Millrace");
            karaf.command("kar:install " + kar.toUri());
            deliver(6, "1,2,3,4,5,6");
            assertThat(karaf.path("data/log/karaf.log"))
                    .content()
                    .contains("'kye' is not a key here")
                    .doesNotContain("AMQ601", "jardir:");
            assertThat(karaf.path("etc/org.ops4j.pax.logging.cfg"))
                    .content()
                    .contains("log4j2.rootLogger", "org.apache.activemq.audit");
        }
    }

    private static void awaitStatus(Karaf karaf, String... words) {
        patiently()
                .untilAsserted(
                        () -> assertThat(karaf.command("millrace:status")).contains(words));
    }

    private void deliver(int id, String expected) throws IOException {
        Path draft = Files.writeString(home.resolve("draft"), "id,name\n" + id + ",Zoë\n");
        Files.move(draft, home.resolve("in/" + id + ".csv"), StandardCopyOption.ATOMIC_MOVE);
        patiently().ignoreExceptionsInstanceOf(SQLException.class).untilAsserted(() -> {
            assertThat(home.resolve("copy.db")).exists();
            try (Connection copy = DriverManager.getConnection("jdbc:sqlite:" + home.resolve("copy.db"));
                    Statement query = copy.createStatement();
                    ResultSet rows = query.executeQuery("SELECT group_concat(id ORDER BY id) FROM people")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString(1)).isEqualTo(expected);
            }
        });
    }

    private static int requireFree(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
