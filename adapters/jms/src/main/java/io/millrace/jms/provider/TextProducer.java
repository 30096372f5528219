package io.millrace.jms.provider;

import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.Map;

/** Sends persistent text messages to one queue, in order, inside a link's transaction. */
public interface TextProducer {
    void send(String text, Map<String, String> properties) throws JMSException;

    /** Called before a transaction's first message. It may wait a moment for consumers that have fallen behind. */
    default void letConsumersCatchUp() {}

    static TextProducer of(Session session, Queue queue) throws JMSException {
        MessageProducer producer = session.createProducer(queue);
        return (text, properties) -> {
            TextMessage message = session.createTextMessage(text);
            for (Map.Entry<String, String> property : properties.entrySet()) {
                message.setStringProperty(property.getKey(), property.getValue());
            }
            producer.send(message);
        };
    }
}
