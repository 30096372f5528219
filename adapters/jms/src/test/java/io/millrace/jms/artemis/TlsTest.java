package io.millrace.jms.artemis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.Secret;
import io.millrace.jms.provider.JmsProvider;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "of-the-store";

    @Test
    void refusesATrustedCertificateOfAnotherHost(@TempDir Path directory) throws Exception {
        Path store = directory.resolve("broker.p12");
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString());
        keytool.command().addAll(List.of("-storepass", PASSWORD, "-genkeypair", "-keyalg", "EC", "-dname", "CN=other"));
        assertThat(keytool.start().waitFor()).isZero();
        Configuration configuration = new ConfigurationImpl()
                .setPersistenceEnabled(false)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .addAcceptorConfiguration(
                        "tls",
                        "tcp://127.0.0.1:0?sslEnabled=true&keyStorePath=" + store + "&keyStorePassword=" + PASSWORD);
        configuration.setBrokerInstance(directory.toFile());
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration, false);
        server.start();
        try {
            String url = "tcp://127.0.0.1:"
                    + server.getRemotingService().getAcceptor("tls").getActualPort();
            connect(url + "?verifyHost=false", store);

            StringWriter shown = new StringWriter();
            assertThatThrownBy(() -> connect(url, store))
                    .hasMessageContaining("TLS")
                    .satisfies(failure -> failure.printStackTrace(new PrintWriter(shown)));
            assertThat(shown.toString()).doesNotContain(PASSWORD);
        } finally {
            server.stop();
        }
    }

    private static void connect(String url, Path store) {
        try (JmsProvider provider =
                new ArtemisConnection(url, null, null, store, new Secret(PASSWORD), false).provider()) {
            provider.connect().close();
        }
    }
}
