package io.millrace.jms.provider;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import org.jspecify.annotations.Nullable;

/** Receives a queue's messages, which stay on it until they are removed. */
public interface Receiver {
    /** Null if none came in time. */
    @Nullable
    Message receive(long milliseconds) throws JMSException;

    /** Whether {@link #remove} may be given fewer than were received. JMS itself can only remove them all. */
    boolean removesSome();

    /** Takes the oldest received messages off the queue, by a commit. */
    void remove(int count) throws JMSException;

    static Receiver of(Session transacted, Queue queue) throws JMSException {
        MessageConsumer consumer = transacted.createConsumer(queue);
        return new Receiver() {
            @Override
            public @Nullable Message receive(long milliseconds) throws JMSException {
                return consumer.receive(milliseconds);
            }

            @Override
            public boolean removesSome() {
                return false;
            }

            @Override
            public void remove(int count) throws JMSException {
                transacted.commit();
            }
        };
    }
}
