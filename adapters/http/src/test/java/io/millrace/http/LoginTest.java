package io.millrace.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.millrace.contracts.Settings;
import io.millrace.files.transport.Trust;
import io.millrace.http.Service.Answer;
import io.millrace.http.client.Caller;
import io.millrace.http.client.HttpConnection;
import io.millrace.http.client.Request;
import io.millrace.http.client.Response;
import io.millrace.problem.Problem;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest extends HttpTestBase {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "user: cdc, password: pässword | Authorization | Basic Y2RjOnDDpHNzd29yZA==",
                "token: t0k3n | Authorization | Bearer t0k3n",
                "headers: {X-Api-Key: k3y-k3y} | X-Api-Key | k3y-k3y"
            })
    void sendsItsLoginAndShowsItInNoProblem(String login, String header, String value) {
        configure(login, BY_ID);
        service.behaviour = call -> Answer.of(403, "not you: " + call.header(header));

        Problem problem = problemOf(account("a", 1));

        assertThat(service.seen.get(0).header(header)).isEqualTo(value);
        assertThat(problem.cause()).contains("not you", "***").doesNotContain(value);
    }

    @Test
    void keepsATokenUntilItIsRefused() {
        try (Service issuer = new Service()) {
            issuer.behaviour = call ->
                    Answer.of(200, "{\"access_token\":\"token" + issuer.seen.size() + "\",\"expires_in\":\"3600\"}");
            configure(
                    "oauth: {token-url: '" + issuer.url() + "/t', client-id: me, client-secret: 's:/x', scope: a b}",
                    BY_ID);
            send(account("a", 1), account("b", 1));
            service.behaviour = call -> Answer.of(call.header("Authorization").equals("Bearer token2") ? 200 : 401, "");

            send(account("c", 1), account("d", 1), account("e", 1));

            assertThat(service.accepted).hasSize(5);
            assertThat(issuer.lines()).hasSize(2).containsOnly("POST /t grant_type=client_credentials&scope=a%20b");
            assertThat(issuer.seen.get(0).header("Authorization")).isEqualTo("Basic bWU6cyUzQSUyRng=");
        }
    }

    @Test
    void issuerThatBlamesItselfIsWaitedFor() {
        configure("oauth: {token-url: '" + service.url() + "', client-id: me, client-secret: s}", BY_ID);
        service.behaviour = call -> Answer.of(400, "{\"error\":\"temporarily_unavailable\"}");

        assertThat(problemOf(account("a", 1)).lasting()).isFalse();
    }

    @Test
    void wrongClientSecretStops() {
        configure(
                "oauth: {token-url: '" + service.url() + "', client-id: me, client-secret: hunter2, secret-in: form}",
                BY_ID);
        service.behaviour = call -> Answer.of(400, "{\"error\":\"invalid_client\",\"echo\":\"" + call.body() + "\"}");

        Problem problem = problemOf(account("a", 1));

        assertThat(service.seen.get(0).body()).endsWith("client_id=me&client_secret=hunter2");
        assertThat(problem.lasting()).isTrue();
        assertThat(problem.toString()).contains("invalid_client").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 307})
    void followsNoRedirect(int status) {
        try (Service elsewhere = new Service()) {
            configure("token: t0k3n", BY_ID);
            service.behaviour = call -> new Answer(status, "", Map.of("Location", elsewhere.url() + "/new?ticket=abc"));

            assertThat(problemOf(account("a", 1)).toString())
                    .contains("http-redirected", elsewhere.url() + "/new")
                    .doesNotContain("ticket");
            assertThat(elsewhere.seen).isEmpty();
        }
    }

    @Test
    void answerThatStopsHalfWayTimesOut() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Caller caller = new Caller(Settings.read(
                    "{url: 'http://127.0.0.1:" + server.getLocalPort() + "', timeout: 300ms}", HttpConnection.class));
            CompletableFuture<Response> answer =
                    CompletableFuture.supplyAsync(() -> caller.call(Request.withoutBody("GET", "")));
            try (Socket socket = server.accept()) {
                socket.getOutputStream().write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf".getBytes(UTF_8));

                assertThatThrownBy(answer::join).hasMessageContaining("http-timeout");
            }
        }
    }

    @Test
    void verifiesTheServerAndProvesItselfByCertificate(@TempDir Path directory) throws Exception {
        Path store = directory.resolve("key.p12");
        Path pem = directory.resolve("ca.pem");
        try (Service secure = new Service(demanding(store, pem))) {
            String url = "url: '" + secure.url().replace("http", "https") + "'";
            String trusting = url + ", ca-file: '" + pem + "'";
            assertThat(define(url, BY_ID, checkpoints).check(List.of()))
                    .map(Problem::code)
                    .containsExactly("http-untrusted");
            assertThat(define(trusting, BY_ID, checkpoints).check(List.of()))
                    .singleElement()
                    .asString()
                    .contains("key-store");

            target =
                    define(trusting + ", key-store: '" + store + "', key-store-password: changeit", BY_ID, checkpoints);
            send(account("a", 1));

            assertThat(secure.lines()).containsExactly("PUT /a/a {\"balance\":1}");
        }
    }

    /** A server that admits only clients with its own certificate. */
    private static HttpsServer demanding(Path store, Path pem) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        command.addAll(
                List.of("-genkeypair -alias crm -keyalg EC -dname CN=crm -ext san=ip:127.0.0.1 -storepass changeit"
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        char[] password = "changeit".toCharArray();
        KeyStore loaded = KeyStore.getInstance(store.toFile(), password);
        Files.writeString(
                pem,
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(loaded.getCertificate("crm").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(loaded, password);
        HttpsServer server = HttpsServer.create(Service.anyPort(), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(Trust.of(pem, keys.getKeyManagers())) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters tls = getSSLContext().getDefaultSSLParameters();
                tls.setNeedClientAuth(true);
                parameters.setSSLParameters(tls);
            }
        });
        return server;
    }
}
