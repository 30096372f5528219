package io.millrace.jms.source;

import io.millrace.jms.provider.Limits;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.leg.SourceReport;
import io.millrace.problem.Problem;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the messages that cannot be read, each with its cause, in the transaction that removes it from its queue. */
final class ErrorQueue {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorQueue.class);
    private static final int LONGEST_CAUSE = 1000;
    // Brokers keep their own properties under JMS and _, and JMS allows only identifiers.
    private static final Pattern COPIED = Pattern.compile("(?!JMS)[a-zA-Z$][\\w$]*|JMSXGroupID");

    private final Link link;
    private final String name;
    private final String origin;
    private final MessageProducer producer;
    private final long depth;
    private SourceReport report = SourceReport.NOTHING;
    private long moved;
    private boolean uncommitted;
    private boolean filled;

    ErrorQueue(Link link, QueueUse queue, String origin) throws JMSException {
        this.link = link;
        this.name = queue.name();
        this.origin = origin;
        this.producer = link.session().createProducer(link.prepare(queue));
        this.depth = link.limits(queue).depth();
    }

    void send(Arrival arrival, Problem problem) throws JMSException {
        Message original = arrival.message();
        String originalId = original.getJMSMessageID();
        Map<String, Object> properties = new HashMap<>();
        for (Enumeration<?> names = original.getPropertyNames(); names.hasMoreElements(); ) {
            String property = (String) names.nextElement();
            if (COPIED.matcher(property).matches()) {
                properties.put(property, original.getObjectProperty(property));
            }
        }
        String cause = problem.cause();
        properties.put("millraceErrorCode", problem.code());
        properties.put("millraceError", cause.substring(0, Math.min(cause.length(), LONGEST_CAUSE)));
        properties.put("millraceFix", problem.fix());
        properties.put("millraceQueue", origin);
        if (originalId != null) {
            properties.put("millraceMessageId", originalId);
        }
        Message copy = copy(arrival);
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            if (!(property.getValue() instanceof byte[])) {
                copy.setObjectProperty(property.getKey(), property.getValue());
            }
        }
        producer.send(copy);
        uncommitted = true;
        filled = depth != Limits.NONE.depth() && link.count(name).orElse(0) >= depth;
        Problem told = problem.at(
                ++moved == 1
                        ? "a message went to queue " + name
                        : moved + " messages went to queue " + name + "; the last");
        // A sender with a wrong format would otherwise fill the log.
        if (Long.bitCount(moved) == 1) {
            LOG.warn("{}", told);
        }
        report = new SourceReport(List.of(told), List.of());
    }

    /** Whether the transaction has taken the last room. One more message would undo it, again and again. */
    boolean filled() {
        return filled && uncommitted;
    }

    /** A broker may accept, and drop, what is sent to a queue that was deleted. */
    void requireQueue() {
        if (uncommitted && link.count(name).isEmpty()) {
            throw Problem.passing(
                            "queue-deleted", "queue " + name + " was deleted", "Nothing: Millrace makes it again.")
                    .exception();
        }
        uncommitted = false;
    }

    /** Ends the report once someone has emptied the queue. */
    void review() {
        if (moved > 0 && !uncommitted && link.count(name).orElse(0) == 0) {
            moved = 0;
            report = SourceReport.NOTHING;
        }
    }

    SourceReport report() {
        return report;
    }

    private Message copy(Arrival arrival) throws JMSException {
        Message original = arrival.message();
        Message copy;
        if (arrival.content() instanceof String text) {
            copy = link.session().createTextMessage(text);
        } else if (arrival.content() instanceof byte[] content) {
            BytesMessage bytes = link.session().createBytesMessage();
            bytes.writeBytes(content);
            copy = bytes;
        } else {
            // Its body is passed on unread, so that no object in it is ever deserialized.
            original.clearProperties();
            return original;
        }
        copy.setJMSCorrelationID(original.getJMSCorrelationID());
        copy.setJMSType(original.getJMSType());
        return copy;
    }
}
