package io.millrace.jms.artemis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.config.Size;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteFailuresTest {
    private static final String ADDRESS = "vm://77";

    @TempDir
    Path directory;

    @Test
    void confirmsNothingAfterAWriteToTheJournalHasFailed() throws Exception {
        commitAfterFailureOf("activemq-data-1.amq");
    }

    @Test
    void commitsNothingAfterAWriteToAPageHasFailed() throws Exception {
        commitAfterFailureOf("000000001.page");

        ActiveMQServer server = started();
        try {
            assertThat(server.locateQueue("q").getMessageCount()).isOne();
        } finally {
            server.stop();
        }
    }

    private void commitAfterFailureOf(String file) throws Exception {
        ActiveMQServer server = started();
        WriteFailures failures = WriteFailures.guard(server);
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(ADDRESS + "?callTimeout=1500");
                JMSContext idle = factory.createContext();
                JMSContext jms = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            AtomicBoolean toldOfStop = new AtomicBoolean();
            idle.setExceptionListener(stop -> toldOfStop.set(true));
            jms.createProducer().send(jms.createQueue("q"), "safe");
            jms.commit();
            jms.createProducer().send(jms.createQueue("q"), "cut short");

            failures.onIOException(new IOException(), "No space left on device", file);

            assertThatThrownBy(jms::commit).isInstanceOf(JMSRuntimeException.class);
            server.stop();
            await().untilTrue(toldOfStop);
        } finally {
            server.stop();
        }
    }

    private ActiveMQServer started() throws Exception {
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(EmbeddedConfiguration.of(directory, new Size(1))
                .setSecurityEnabled(false)
                .addAcceptorConfiguration("test", ADDRESS)
                .addQueueConfiguration(QueueConfiguration.of("q").setRoutingType(RoutingType.ANYCAST)));
        server.start();
        return server;
    }
}
