package io.millrace.jms.artemis;

import io.millrace.config.ListenAddress;
import io.millrace.config.Size;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.provider.TextProducer;
import io.millrace.problem.Problem;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMAcceptorFactory;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnectorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptorFactory;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of the embedded broker, from start to stop. */
final class EmbeddedServer implements Insight, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedServer.class);
    // Well above the ids that an application around Millrace gives its own in-VM brokers.
    private static final AtomicInteger IDS = new AtomicInteger(1_000_000);
    private static final String OUTSIDE = "outside";
    // With its headers, the largest ordinary message still fits a buffer of 256KB.
    private static final int LARGE_MESSAGE_BYTES = 244 * 1024;

    private final Map<String, Object> inVm = Map.of("serverId", IDS.incrementAndGet());
    private final Logins logins = new Logins();
    private final FileChannel lock;
    private final ActiveMQServer server;
    private volatile @Nullable Exception activationFailure;

    EmbeddedServer(BrokerDirectory directory, Size minDiskFree) throws IOException {
        this.server = ActiveMQServers.newActiveMQServer(
                EmbeddedConfiguration.of(directory.data(), minDiskFree)
                        .addAcceptorConfiguration(
                                new TransportConfiguration(InVMAcceptorFactory.class.getName(), new HashMap<>(inVm))),
                null,
                logins,
                true);
        this.lock = directory.lock();
    }

    void start() throws Exception {
        // Artemis only logs a failure to start.
        server.registerActivationFailureListener(failure -> activationFailure = failure);
        server.registerBrokerPlugin(new GatheredWrites());
        server.start();
        if (!server.isActive()) {
            throw Objects.requireNonNullElse(activationFailure, new IOException("it did not become active"));
        }
        WriteFailures.guard(server);
    }

    /** False once the broker has stopped itself, as it does after a disk error. */
    boolean running() {
        return server.isActive();
    }

    ArtemisLink connect(String description) {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(
                false, new TransportConfiguration(InVMConnectorFactory.class.getName(), new HashMap<>(inVm)));
        factory.setUser(logins.owner().user());
        factory.setPassword(logins.owner().password().reveal());
        factory.setMinLargeMessageSize(LARGE_MESSAGE_BYTES);
        factory.setConnectionTTL(-1);
        factory.setClientFailureCheckPeriod(-1);
        return new ArtemisLink(description, factory, session -> this) {
            @Override
            public TextProducer textProducer(jakarta.jms.Queue queue) throws JMSException {
                TextProducer client = super.textProducer(queue);
                ClientSessionInternal core = (ClientSessionInternal) ((ActiveMQSession) session()).getCoreSession();
                ServerSession inside = server.getSessionByID(core.getName());
                Queue found = server.locateQueue(queue.getQueueName());
                if (inside == null || found == null) {
                    throw new JMSException("the broker has stopped");
                }
                return new InProcessProducer(
                        client, core, inside, server.getStorageManager(), found, comfortableBytes());
            }
        };
    }

    void listen(ListenAddress address, Logins.Login login) throws Exception {
        logins.admit(login);
        Map<String, Object> parameters = new HashMap<>(Map.of(
                "host", address.host(), "port", address.port(), "protocols", "CORE,AMQP,STOMP", "remotingThreads", 2));
        TransportConfiguration acceptor = new TransportConfiguration(
                NettyAcceptorFactory.class.getName(),
                parameters,
                OUTSIDE,
                new HashMap<>(Map.of("anycastPrefix", "/queue/")));
        try {
            server.getRemotingService().createAcceptor(acceptor).start();
        } catch (Exception e) {
            server.getRemotingService().destroyAcceptor(OUTSIDE);
            throw e;
        }
    }

    /** Lets the outside login send to the queue, and no longer take from it. */
    void admitSenders(String queue) {
        server.getSecurityRepository().addMatch(queue, Logins.sendingRights());
    }

    @Override
    public OptionalLong bytes(String queue) {
        Queue found = server.locateQueue(queue);
        return OptionalLong.of(found == null ? 0 : found.getPersistentSize());
    }

    @Override
    public List<Problem> risks(QueueUse use) {
        return List.of();
    }

    @Override
    public void close() {
        try (lock) {
            server.stop();
        } catch (Exception e) {
            LOG.warn("the embedded broker did not stop cleanly: {}", e.toString());
        }
    }
}
