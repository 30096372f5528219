package io.millrace.host;

import static io.millrace.host.Running.DROP;
import static io.millrace.host.Running.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleAccessTest {
    private static final String AUTHORIZATION = "Authorization";
    private static final String LOGIN = "user: ops, password: \"mühlen rad\"";

    @TempDir
    Path directory;

    @Test
    void showsNothingButHealthWithoutTheToken() throws Exception {
        try (Running running = new Running(directory, DROP)) {
            assertThat(running.post("/api/status", "").statusCode()).isEqualTo(401);
            assertThat(running.post("/api/status", "", AUTHORIZATION, "Bearer wrong")
                            .statusCode())
                    .isEqualTo(401);
            assertThat(running.get("/metrics").statusCode()).isEqualTo(401);
            assertThat(running.get("/Pages.class").statusCode()).isEqualTo(404);
            assertThat(running.get("/health/live").body()).isEqualTo("up\n");
            eventually(() -> assertThat(running.get("/health/ready").body()).isEqualTo("up\n"));
            assertThat(running.call("status", "").get(0).get("id").asText()).isEqualTo("notes/db");
        }
    }

    @Test
    void keepsOtherSitesOutEvenWithTheToken() throws Exception {
        try (Running running = new Running(directory, DROP + "console: {hosts: [cdc.example.com]}")) {
            String token = running.bearer();
            HttpResponse<String> foreign =
                    running.post("/api/status", "", AUTHORIZATION, token, "Origin", "http://127.0.0.1:1");
            assertThat(foreign.statusCode()).isEqualTo(403);
            assertThat(foreign.headers().firstValue("Access-Control-Allow-Origin"))
                    .isEmpty();
            assertThat(foreign.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'", "frame-ancestors 'none'");
            assertThat(running.statusAs("other.example.com", "/metrics", token)).isEqualTo(403);
            assertThat(running.statusAs("127.0.0.1.example.com", "/", token)).isEqualTo(403);
            assertThat(running.statusAs("CDC.example.com:8443", "/metrics", token))
                    .isEqualTo(200);
            assertThat(running.get("/api/status", AUTHORIZATION, token).statusCode())
                    .isEqualTo(405);
        }
    }

    @Test
    void givesAScraperTheMetricsAndNothingElse() throws Exception {
        String scraper = "Bearer 0123456789abcdef";
        try (Running running = new Running(directory, DROP + "console: {metrics-token: 0123456789abcdef}")) {
            running.drop("a.csv", "id,note\n1,a\n2,b\n");
            eventually(() -> assertThat(
                            running.get("/metrics", AUTHORIZATION, scraper).body())
                    .contains(
                            "millrace_changes_total{leg=\"notes/db\",pipeline=\"notes\"} 2.0",
                            "millrace_state{leg=\"notes/db\",pipeline=\"notes\",state=\"running\"} 1.0",
                            "millrace_lag_seconds{",
                            "jvm_memory_used_bytes{"));
            assertThat(running.statusAs("unlisted.example.com", "/metrics", scraper))
                    .isEqualTo(200);
            assertThat(running.post("/api/status", "", AUTHORIZATION, scraper).statusCode())
                    .isEqualTo(401);
        }
    }

    @Test
    void tradesALoginForASessionAndSlowsGuessing() throws Exception {
        try (Running running = new Running(directory, DROP + "console: {" + LOGIN + "}")) {
            String right = basic("ops:mühlen rad");
            assertThat(running.link().getFragment()).isNull();
            assertThat(running.post("/api/status", "", AUTHORIZATION, right).statusCode())
                    .isEqualTo(200);
            String session =
                    "Bearer " + running.post("/login", "", AUTHORIZATION, right).body();
            eventually(() -> assertThat(running.post("/login", "", AUTHORIZATION, basic("ops:guess"))
                            .statusCode())
                    .isEqualTo(429));

            assertThat(running.post("/api/status", "", AUTHORIZATION, session).statusCode())
                    .isEqualTo(200);
            running.post("/logout", "", AUTHORIZATION, session);
            assertThat(running.post("/api/status", "", AUTHORIZATION, session).statusCode())
                    .isEqualTo(401);
        }
    }

    @Test
    void needsALoginOnAnyOtherAddress() {
        assertThatThrownBy(() -> new Running(directory, DROP + "console: {listen: \"0.0.0.0:8642\"}"))
                .hasMessageContaining("millrace.yaml:8")
                .hasMessageContaining("Add user and password");
    }

    @Test
    void takesAFreePortOnlyIfNoneWasNamed() throws Exception {
        try (Running first = new Running(directory.resolve("first"), DROP);
                Running second = new Running(directory.resolve("second"), DROP)) {
            assertThat(second.link().getPort()).isNotEqualTo(first.link().getPort());
            assertThat(second.call("pipelines", "")).hasSize(1);
            String named = "console: {listen: \"" + first.link().getAuthority() + "\"}";
            assertThatThrownBy(() -> new Running(directory.resolve("third"), DROP + named))
                    .hasMessageContaining("cannot-listen");
        }
    }

    @Test
    void saysWhatIsWrongWithACall() throws Exception {
        try (Running running = new Running(directory, DROP)) {
            assertThat(running.post("/api/rejected", "{\"pipeline\":\"nots\"}", AUTHORIZATION, running.bearer())
                            .body())
                    .contains("wrong-call", "choose from notes");
            for (String body : List.of("{", "null", "{\"pipelin\":\"notes\"}")) {
                assertThat(running.post("/api/rejected", body, AUTHORIZATION, running.bearer())
                                .statusCode())
                        .isEqualTo(400);
            }
        }
    }

    @Test
    void servesTlsFromAKeyStoreOrFromPemFiles() throws Exception {
        Path file = directory.resolve("console.p12");
        List<String> keytool = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        keytool.addAll(List.of(
                "-genkeypair -alias own -keyalg EC -dname CN=console -ext san=ip:127.0.0.1 -storepass storepass -keystore"
                        .split(" ")));
        keytool.add(file.toString());
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "storepass".toCharArray());
        Certificate certificate = store.getCertificate("own");
        writePem("console.crt", "CERTIFICATE", certificate.getEncoded());
        writePem(
                "console.key",
                "PRIVATE KEY",
                store.getKey("own", "storepass".toCharArray()).getEncoded());
        writePem(
                "other.key",
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());

        for (String tls : List.of(
                "key-store: console.p12, key-store-password: storepass",
                "certificate: console.crt, key: console.key")) {
            try (Running running = new Running(directory, DROP + "console: {tls: {" + tls + "}}")) {
                HttpRequest request = HttpRequest.newBuilder(running.link().resolve("/health/live"))
                        .build();
                assertThat(request.uri()).hasScheme("https");
                assertThat(trusting(store)
                                .send(request, HttpResponse.BodyHandlers.ofString())
                                .body())
                        .isEqualTo("up\n");
            }
        }
        assertThatThrownBy(() ->
                        new Running(directory, DROP + "console: {tls: {certificate: console.crt, key: other.key}}"))
                .hasMessageContaining("unusable-keys");
    }

    private void writePem(String name, String kind, byte[] content) throws IOException {
        Files.writeString(
                directory.resolve(name),
                "-----BEGIN %s-----\r\n%s\r\n-----END %1$s-----\r\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(content)));
    }

    private static HttpClient trusting(KeyStore store) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder().sslContext(context).build();
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }
}
