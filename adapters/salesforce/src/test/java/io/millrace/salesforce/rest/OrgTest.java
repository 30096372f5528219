package io.millrace.salesforce.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.Secret;
import io.millrace.problem.ProblemException;
import io.millrace.salesforce.Connections;
import io.millrace.salesforce.SalesforceConnection;
import io.millrace.salesforce.standin.StandIn;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrgTest {
    private final StandIn standIn = new StandIn();
    private final OrgAccess access = new OrgAccess(Connections.to(standIn), "billing");

    @AfterEach
    void stop() {
        standIn.close();
    }

    @Test
    void logsInAgainAndRepeatsACallWithItsBodyWhenTheSessionHasExpired() {
        String id = standIn.records().create("Account", "Name", "Acme");
        try (Org org = access.connect()) {
            List<Field> fields = Description.of(org, "Account").fields();
            standIn.sessions().expire();
            assertThat(Queries.retrieve(org, "Account", fields, List.of(id))).containsOnlyKeys(id);
        }
        assertThat(standIn.sessions().logins()).isEqualTo(2);
    }

    @Test
    void stopsAtARefusedLoginWithoutShowingTheSecret() {
        assertThatThrownBy(new OrgAccess(Connections.withSecret(standIn, "mistyped"), "billing")::connect)
                .hasMessageContainingAll("login-refused", "invalid_client")
                .hasMessageNotContaining("mistyped");
    }

    @Test
    void waitsForAnOrgThatIsDown() {
        standIn.close();
        assertThatThrownBy(access::connect)
                .isInstanceOfSatisfying(
                        ProblemException.class, e -> assertThat(e.lasting()).isFalse());
    }

    @Test
    void waitsOutALoginThatFailsThroughSalesforcesOwnFault() {
        standIn.sessions().breakLogins();
        assertThatThrownBy(access::connect).hasMessageContainingAll("salesforce-unavailable", "retry your request");
    }

    @Test
    void goesThroughJavasProxy() throws Exception {
        ProxySelector usual = ProxySelector.getDefault();
        // The org's own port answers nothing, and the stand-in plays the proxy.
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            ProxySelector proxy = ProxySelector.of(
                    new InetSocketAddress("127.0.0.1", URI.create(standIn.url()).getPort()));
            // Other tests run meanwhile.
            ProxySelector.setDefault(new ProxySelector() {
                @Override
                public List<Proxy> select(URI uri) {
                    return (uri.getPort() == silent.getLocalPort() ? proxy : usual).select(uri);
                }

                @Override
                public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
            });
            SalesforceConnection behind = new SalesforceConnection(
                    "http://127.0.0.1:" + silent.getLocalPort(),
                    StandIn.CLIENT_ID,
                    new Secret(StandIn.CLIENT_SECRET),
                    null,
                    null,
                    null,
                    standIn.pubsubUrl(),
                    90,
                    Duration.ZERO);
            try (Org org = new OrgAccess(behind, "billing").connect()) {
                assertThat(Description.of(org, "Account").name()).isEqualTo("Account");
            }
        } finally {
            ProxySelector.setDefault(usual);
        }
    }

    @Test
    void leavesTheLastOfTheDailyCallsToOthers() {
        standIn.rest().limit(10);
        SalesforceConnection patient = new SalesforceConnection(
                standIn.url(),
                StandIn.CLIENT_ID,
                new Secret(StandIn.CLIENT_SECRET),
                null,
                null,
                null,
                standIn.pubsubUrl(),
                50,
                Duration.ofHours(1));
        try (Org org = new OrgAccess(patient, "billing").connect()) {
            assertThatThrownBy(() -> IntStream.range(0, 10).forEach(call -> Description.of(org, "Account")))
                    .hasMessageContainingAll("api-limit", "5 of its 10");
        }
        assertThat(standIn.rest().calls()).hasSize(5);
    }

    @Test
    void logsInByJwt(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("key.jks");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-alias",
                        "key",
                        "-dname",
                        "CN=test",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        "throwaway")
                .start();
        assertThat(keytool.waitFor()).isZero();
        standIn.sessions()
                .trust(KeyStore.getInstance(file.toFile(), "throwaway".toCharArray())
                        .getCertificate("key")
                        .getPublicKey());
        Function<String, OrgAccess> withPassword = password -> new OrgAccess(
                new SalesforceConnection(
                        standIn.url(),
                        StandIn.CLIENT_ID,
                        null,
                        "user@example.com",
                        file,
                        new Secret(password),
                        standIn.pubsubUrl(),
                        90,
                        Duration.ZERO),
                "billing");

        try (Org org = withPassword.apply("throwaway").connect()) {
            assertThat(Description.of(org, "account").name()).isEqualTo("Account");
        }
        assertThatThrownBy(withPassword.apply("wrong")::connect).hasMessageContaining("keystore-unreadable");
    }

    @Test
    void givesAnOrgOnThisMachineNoDefaultAddressElsewhere() {
        assertThatThrownBy(() -> new SalesforceConnection(
                        standIn.url(), "id", new Secret("s"), null, null, null, null, 90, Duration.ZERO))
                .hasMessageContaining("add pubsub-url");
    }
}
