package io.millrace.bench.soak.rig;

import io.millrace.bench.soak.check.Messages;
import io.millrace.jdbc.local.Loopback;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** An external broker, set up as the manual says, and the consumer of its one queue. */
public final class Artemis implements AutoCloseable {
    private static final String QUEUE = "SOAK.CHANGES";

    private final Path directory;
    private final int port = Loopback.freePort();
    private final Messages messages = new Messages();
    private ActiveMQServer server;

    Artemis(Path directory) throws Exception {
        this.directory = directory;
        server = started(directory, port);
    }

    /** Reads what is on the queue. It never overlaps with a restart, so the consumer itself repeats nothing. */
    public synchronized Messages consume() throws IOException {
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory("vm://0");
                JMSContext jms = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            JMSConsumer consumer = jms.createConsumer(jms.createQueue(QUEUE));
            for (Message message; (message = consumer.receiveNoWait()) != null; ) {
                messages.add(message.getBody(String.class));
            }
            jms.commit();
        } catch (JMSException e) {
            throw new IOException(e);
        }
        return messages;
    }

    public synchronized void restart(Duration down) throws Exception {
        server.stop();
        Thread.sleep(down.toMillis());
        server = started(directory, port);
    }

    int port() {
        return port;
    }

    public synchronized long queuedMessages() {
        return server.getTotalMessageCount();
    }

    @Override
    public synchronized void close() throws IOException {
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    private static ActiveMQServer started(Path directory, int port) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJournalType(JournalType.NIO)
                .setJournalBufferTimeout_NIO(100_000)
                .setJournalDatasync(false)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .setGlobalMaxSize(32 << 20)
                .addAcceptorConfiguration("consumer", "vm://0")
                .addAcceptorConfiguration("millrace", "tcp://" + Loopback.HOST + ":" + port + "?protocols=CORE")
                .addAddressSetting(
                        "#", new AddressSettings().setMaxDeliveryAttempts(-1).setAutoDeleteQueues(false))
                .addQueueConfiguration(QueueConfiguration.of(QUEUE).setRoutingType(RoutingType.ANYCAST));
        configuration.setBrokerInstance(directory.toFile());
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
        server.start();
        return server;
    }
}
