package io.millrace.jms;

import io.millrace.config.ListenAddress;
import io.millrace.config.Secret;
import io.millrace.config.Size;
import io.millrace.jms.artemis.EmbeddedBrokerType;
import io.millrace.jms.artemis.EmbeddedSettings;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.leg.Ids;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.apache.activemq.artemis.utils.FileUtil;
import org.jspecify.annotations.Nullable;

/** Embedded brokers for tests. */
final class TestBrokers {
    static final String USER = "crm";
    static final String PASSWORD = "letmein";

    static final int SHARED_PORT = freePort();
    /** One for the whole run; each test keeps to a pipeline of its own. */
    static final JmsBroker SHARED = shared();

    private TestBrokers() {}

    static JmsBroker embedded(Path directory) {
        return embedded(directory, new EmbeddedSettings(null, USER, null, Size.parse("1MB")));
    }

    static JmsBroker embedded(Path directory, EmbeddedSettings settings) {
        return (JmsBroker) new EmbeddedBrokerType().define(settings, directory);
    }

    static EmbeddedSettings listening(int port, @Nullable Secret password) {
        return new EmbeddedSettings(ListenAddress.parse("127.0.0.1:" + port), USER, password, Size.parse("1MB"));
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JmsBroker shared() {
        Path directory = Path.of("target", "brokers", Ids.next()).toAbsolutePath();
        JmsBroker broker = embedded(directory, listening(SHARED_PORT, new Secret(PASSWORD)));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            broker.close();
            FileUtil.deleteDirectory(directory.toFile());
        }));
        return broker;
    }
}
