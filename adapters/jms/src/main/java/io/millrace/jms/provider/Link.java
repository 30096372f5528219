package io.millrace.jms.provider;

import io.millrace.leg.Standby;
import io.millrace.problem.Problem;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.OptionalLong;

/** One connection to a broker, with one local transaction. One thread at a time calls it. */
public interface Link extends AutoCloseable {
    /** Some calls to JMS. */
    interface Work<T> {
        T run() throws JMSException;
    }

    /** The transacted session. */
    Session session();

    /** The largest body that the broker moves at full speed. */
    int comfortableBytes();

    /** Makes the queue if it is missing and the broker allows that, and refuses settings under which it would lose messages. */
    Queue prepare(QueueUse use);

    /** Of a queue that was prepared. */
    default Limits limits(QueueUse use) {
        return Limits.NONE;
    }

    /** For a queue that was prepared. */
    default Receiver receiver(Queue queue) throws JMSException {
        return Receiver.of(session(), queue);
    }

    /** The same queue, for messages whose readers do not speak JMS and expect nothing but the body. */
    default Queue withoutHeaders(Queue queue) throws JMSException {
        return queue;
    }

    /** For a queue that was prepared. */
    default TextProducer textProducer(Queue queue) throws JMSException {
        return TextProducer.of(session(), queue);
    }

    /** The messages in a queue; empty if there is no such queue. One with a limited depth counts uncommitted sends. */
    OptionalLong count(String queue);

    /** Whether {@link #count} includes the messages that a consumer has received and not committed. */
    default boolean countsHeld() {
        return true;
    }

    /** Fails unless the broker still has this link's transaction. The queue is one that the link may send to. */
    default void requireAlive(String queue) {
        count(queue);
    }

    /** The bytes in a queue; empty if the broker will not say. */
    OptionalLong bytes(String queue);

    /** A name for a received message that is the same on each delivery, and as far as can be no other message's. */
    default String identity(Message message) throws JMSException {
        return message.getJMSMessageID() + " " + message.getJMSTimestamp();
    }

    /** Deletes a queue with its messages, or empties one that only an administrator may delete. Returns whether there was one. */
    boolean drop(String queue);

    /**
     * Runs the work, and turns the broker's failures into problems. A second consumer on one of Millrace's own queues
     * fails with {@link #standby}.
     */
    <T> T call(Work<T> work);

    /** Rolls back and disconnects. Does not throw. */
    @Override
    void close();

    static Problem inUse(String queue) {
        return Problem.lasting(
                "queue-in-use",
                "queue " + queue + " is being read",
                "Stop every Millrace that runs this pipeline, and give the command again.");
    }

    static Problem standby(String cause) {
        return Standby.because(cause);
    }
}
