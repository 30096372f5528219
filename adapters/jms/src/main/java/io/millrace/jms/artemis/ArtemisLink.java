package io.millrace.jms.artemis;

import io.millrace.jms.provider.Limits;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.provider.Receiver;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQAddressExistsException;
import org.apache.activemq.artemis.api.core.ActiveMQConnectionTimedOutException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection to Artemis: JMS for the messages, and a Core session for the queues themselves. */
class ArtemisLink implements Link {
    private static final Logger LOG = LoggerFactory.getLogger(ArtemisLink.class);
    private static final int HEADROOM_BYTES = 4096;
    private static final int PRODUCER_WINDOW_BYTES = 2 << 20;

    private final String broker;
    private final ActiveMQConnectionFactory factory;
    private final Connection connection;
    private final Session session;
    private final ClientSession core;
    private final Insight insight;
    private @Nullable Term term;
    private Runnable leaveTerm = () -> {};

    private interface CoreWork<T> {
        T run() throws ActiveMQException, JMSException;
    }

    /** Some calls to the Core session. */
    interface OnCore<T> {
        T run(ClientSession core) throws ActiveMQException;
    }

    /** Takes over the factory, which holds the login. */
    ArtemisLink(String broker, ActiveMQConnectionFactory factory, Function<ClientSession, Insight> insights) {
        this.broker = broker;
        this.factory = factory;
        // A client that reconnects by itself repeats its sends. The leg reconnects, and reads the checkpoint first.
        factory.setReconnectAttempts(0);
        factory.getServerLocator().setFailoverAttempts(0);
        factory.setConfirmationWindowSize(-1);
        factory.setPreAcknowledge(false);
        factory.setProducerWindowSize(PRODUCER_WINDOW_BYTES);
        // Only sends outside a transaction block: a refused management request then fails at once.
        factory.setBlockOnNonDurableSend(true);
        try {
            this.connection = factory.createConnection();
            this.session = connection.createSession(Session.SESSION_TRANSACTED);
            this.core = ((ActiveMQSession) connection.createSession()).getCoreSession();
            connection.start();
        } catch (JMSException | RuntimeException e) {
            factory.close();
            throw ArtemisFailures.explain(e, broker);
        }
        this.insight = insights.apply(core);
    }

    private static QueueConfiguration configuration(QueueUse use) {
        QueueConfiguration queue = QueueConfiguration.of(use.name())
                .setRoutingType(RoutingType.ANYCAST)
                .setDurable(true)
                .setPurgeOnNoConsumers(false)
                .setAutoDelete(false)
                .setLastValue(false)
                .setNonDestructive(false)
                .setRingSize(-1L);
        return use.own() ? queue.setExclusive(true).setMaxConsumers(1) : queue;
    }

    /** From now on no answer counts that comes after the term, and its end cuts every wait short. */
    void confineTo(Term within) {
        term = within;
        leaveTerm = within.atTheEnd(this::sever);
    }

    /** Drops the connection without a word to the broker. Any thread may call. */
    void sever() {
        ((ClientSessionInternal) core)
                .getConnection()
                .fail(new ActiveMQConnectionTimedOutException("the broker has stopped answering"));
    }

    @Override
    public Session session() {
        return session;
    }

    /** Anything larger becomes a "large message", with a file of its own. */
    @Override
    public int comfortableBytes() {
        return factory.getMinLargeMessageSize() - HEADROOM_BYTES;
    }

    /** A large message's file is not written or deleted with its transaction, and a failure can leave it cut short. */
    @Override
    public Limits limits(QueueUse use) {
        return use.own() ? new Limits(comfortableBytes(), Long.MAX_VALUE, Integer.MAX_VALUE, "") : Limits.NONE;
    }

    @Override
    public Queue prepare(QueueUse use) {
        return callCore(() -> {
            ProblemException.throwIfAny(insight.risks(use));
            if (!query(use.name()).isExists()) {
                create(use);
            }
            ProblemException.throwIfAny(QueueRisks.of(use, query(use.name())));
            return session.createQueue(use.name());
        });
    }

    @Override
    public Receiver receiver(Queue queue) {
        return callCore(() -> new CoreReceiver((ActiveMQSession) session, queue));
    }

    /** What {@link #prepare} would refuse. */
    List<Problem> risks(QueueUse use) {
        return callCore(() -> Stream.concat(insight.risks(use).stream(), QueueRisks.of(use, query(use.name())).stream())
                .toList());
    }

    @Override
    public OptionalLong count(String queue) {
        ClientSession.QueueQuery found = callCore(() -> query(queue));
        return found.isExists() ? OptionalLong.of(found.getMessageCount()) : OptionalLong.empty();
    }

    @Override
    public OptionalLong bytes(String queue) {
        return callCore(() -> insight.bytes(queue));
    }

    /** The broker's own number, since AMQP and STOMP senders may give no message id, or the same one twice. */
    @Override
    public String identity(Message message) throws JMSException {
        return ((ActiveMQMessage) message).getCoreMessage().getMessageID() + " " + message.getJMSTimestamp();
    }

    @Override
    public boolean drop(String queue) {
        return callCore(() -> {
            ClientSession.QueueQuery found = query(queue);
            if (!found.isExists()) {
                return false;
            }
            if (found.getConsumerCount() > 0) {
                throw Link.inUse(queue).exception();
            }
            core.deleteQueue(SimpleString.of(queue));
            return true;
        });
    }

    @Override
    public <T> T call(Work<T> work) {
        return callCore(work::run);
    }

    @Override
    public void close() {
        try (factory;
                connection) {
            // Closing frees the consumer first, and a successor would meet later messages before those still held.
            session.rollback();
        } catch (JMSException | RuntimeException e) {
            LOG.debug("the connection to {} did not close cleanly", broker, e);
        }
        leaveTerm.run();
    }

    /** What is sent there is outside the transaction. */
    <T> T onCore(OnCore<T> work) {
        return callCore(() -> work.run(core));
    }

    void createAddress(String name, RoutingType type) throws ActiveMQException {
        SimpleString address = SimpleString.of(name);
        try {
            if (!core.addressQuery(address).isExists()) {
                // Marked as auto-created, so that the broker drops the address once its queue is removed.
                core.createAddress(address, type, true);
            }
        } catch (ActiveMQAddressExistsException e) {
            LOG.debug("the other end made address {} first", address, e);
        }
    }

    private void create(QueueUse use) throws ActiveMQException {
        createAddress(use.name(), RoutingType.ANYCAST);
        try {
            core.createQueue(configuration(use));
        } catch (ActiveMQQueueExistsException e) {
            LOG.debug("the other end made queue {} first", use.name(), e);
        }
    }

    private ClientSession.QueueQuery query(String queue) throws ActiveMQException {
        return core.queueQuery(SimpleString.of(queue));
    }

    private <T> T callCore(CoreWork<T> work) {
        try {
            T result = work.run();
            if (term != null) {
                term.require();
            }
            return result;
        } catch (ActiveMQException | JMSException | RuntimeException e) {
            throw ArtemisFailures.explain(e, broker);
        }
    }
}
