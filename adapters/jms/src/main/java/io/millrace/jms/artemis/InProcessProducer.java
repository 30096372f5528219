package io.millrace.jms.artemis;

import io.millrace.jms.provider.TextProducer;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.CoreMessageObjectPools;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.jms.client.JMSExceptionHelper;
import org.apache.activemq.artemis.reader.TextMessageUtil;
import org.apache.activemq.artemis.utils.UUIDGenerator;

/**
 * Puts messages straight into the embedded broker's side of a client's transaction. The client would copy each three
 * times and pass it through two threads, which costs more than storing it.
 */
final class InProcessProducer implements TextProducer {
    // Those that stand beside the properties: ids, times, flags and the routing type.
    private static final int HEADER_BYTES = 160;
    private static final int PROPERTY_OVERHEAD_BYTES = 9;
    private static final long LEAD_BYTES = 6 << 20;
    private static final Duration PATIENCE = Duration.ofMillis(250);
    private static final Duration LOOK = Duration.ofMillis(2);

    private final TextProducer client;
    private final ClientSession clientSession;
    private final ServerSession session;
    private final StorageManager storage;
    private final Queue queue;
    private final int longestText;
    private final CoreMessageObjectPools names = new CoreMessageObjectPools();
    private boolean clientHasSent;

    /** @param session the broker's side of {@code clientSession}, on which {@code client} sends */
    InProcessProducer(
            TextProducer client,
            ClientSession clientSession,
            ServerSession session,
            StorageManager storage,
            Queue queue,
            int largestBody) {
        this.client = client;
        this.clientSession = clientSession;
        this.session = session;
        this.storage = storage;
        this.queue = queue;
        this.longestText = largestBody / Character.BYTES;
    }

    @Override
    public void send(String text, Map<String, String> properties) throws JMSException {
        // Paging can block a sender for good if the broker stops, and only the client gives up waiting.
        if (text.length() > longestText || isPaging()) {
            client.send(text, properties);
            clientHasSent = true;
            return;
        }
        try {
            if (clientHasSent) {
                // The answer comes after the broker has taken the client's messages, which this one must not overtake.
                clientSession.queueQuery(queue.getName());
                clientHasSent = false;
            }
            route(message(text, properties));
        } catch (ActiveMQException e) {
            throw JMSExceptionHelper.convertFromActiveMQException(e);
        } catch (Exception e) {
            // A broker that is stopping fails in any way, and that passes.
            throw new JMSException(e.toString(), null, e);
        }
    }

    /** A backlog is far smaller on the target's own queue than here, where it would be paged message by message. */
    @Override
    public void letConsumersCatchUp() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (queue.getConsumerCount() > 0
                && !isPaging()
                && queue.getPersistentSize() - queue.getDeliveringSize() > LEAD_BYTES
                && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(LOOK.toNanos());
        }
    }

    private boolean isPaging() {
        return queue.getPagingStore().isPaging();
    }

    /** As the JMS client makes it. */
    private Message message(String text, Map<String, String> properties) {
        CoreMessage message = new CoreMessage(names);
        int bytes = HEADER_BYTES + queue.getAddress().sizeof() + Character.BYTES * text.length();
        for (Map.Entry<String, String> property : properties.entrySet()) {
            message.putStringProperty(property.getKey(), property.getValue());
            bytes += PROPERTY_OVERHEAD_BYTES
                    + Character.BYTES
                            * (property.getKey().length() + property.getValue().length());
        }
        message.initBuffer(bytes);
        message.setType(Message.TEXT_TYPE);
        message.setDurable(true);
        message.setPriority((byte) jakarta.jms.Message.DEFAULT_PRIORITY);
        message.setTimestamp(System.currentTimeMillis());
        message.setUserID(UUIDGenerator.getInstance().generateUUID());
        message.setAddress(queue.getAddress());
        message.setRoutingType(RoutingType.ANYCAST);
        TextMessageUtil.writeBodyText(message.getBodyBuffer(), SimpleString.of(text));
        return message;
    }

    private void route(Message message) throws Exception {
        // The commit waits for whatever was begun in the session's context.
        storage.setContext(session.getSessionContext());
        try {
            session.send(message, false, null);
        } finally {
            storage.clearContext();
        }
    }
}
