package io.millrace.jms.artemis;

import io.millrace.jms.provider.Receiver;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.apache.activemq.artemis.jms.client.JMSExceptionHelper;
import org.jspecify.annotations.Nullable;

/** Acknowledges messages one by one, so that reading can go on while a sink is at work on earlier ones. */
final class CoreReceiver implements Receiver {
    private final ClientSessionInternal session;
    private final ClientConsumer consumer;
    // Not the messages, whose bodies would fill the heap.
    private final Deque<Long> received = new ArrayDeque<>();

    CoreReceiver(ActiveMQSession transacted, Queue queue) throws ActiveMQException, JMSException {
        session = (ClientSessionInternal) transacted.getCoreSession();
        consumer = session.createConsumer(queue.getQueueName());
    }

    @Override
    public @Nullable Message receive(long milliseconds) throws JMSException {
        try {
            ClientMessage core = consumer.receive(milliseconds);
            if (core == null) {
                return null;
            }
            received.add(core.getMessageID());
            ActiveMQMessage message = ActiveMQMessage.createMessage(core, session);
            message.doBeforeReceive();
            return message;
        } catch (ActiveMQException e) {
            throw JMSExceptionHelper.convertFromActiveMQException(e);
        }
    }

    @Override
    public boolean removesSome() {
        return true;
    }

    @Override
    public void remove(int count) throws JMSException {
        try {
            for (int removed = 0; removed < count; removed++) {
                session.individualAcknowledge(consumer, new CoreMessage().setMessageID(received.remove()));
            }
            // While more is in hand, reading need not wait for the disk: messages that come back are skipped.
            session.commit(received.isEmpty());
        } catch (ActiveMQException e) {
            throw JMSExceptionHelper.convertFromActiveMQException(e);
        }
    }
}
