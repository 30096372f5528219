package io.millrace.jms.target;

import io.millrace.jms.provider.Limits;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.provider.TextProducer;
import io.millrace.jms.sending.BacklogLimit;
import io.millrace.jms.sending.Room;
import io.millrace.jms.sending.ShortWait;
import io.millrace.jms.sending.StreamState;
import io.millrace.jms.sending.Unsent;
import io.millrace.leg.Ids;
import io.millrace.messages.body.Body;
import io.millrace.problem.Problem;
import io.millrace.xml.Envelope;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One queue that a target sends to, with its own stream of messages. */
final class ConsumerQueue {
    private final Link link;
    private final String name;
    private final QueueSettings settings;
    private final TextProducer producer;
    private final Limits limits;
    private final BacklogLimit unread;
    private final Room room;
    private StreamState stream;
    private boolean inUse;

    ConsumerQueue(Link link, QueueUse use, QueueSettings settings, @Nullable StreamState stored) throws JMSException {
        Queue queue = link.prepare(use);
        this.link = link;
        this.name = use.name();
        this.settings = settings;
        this.producer = link.textProducer(settings.properties() ? queue : link.withoutHeaders(queue));
        this.limits = link.limits(use);
        this.unread = new BacklogLimit(link, name, settings.maxUnread());
        this.room = new Room(link, name, limits);
        this.stream = stored == null ? StreamState.opened(Ids.next()) : stored;
    }

    Limits limits() {
        return limits;
    }

    Envelope nextEnvelope(String pipeline) {
        return Envelope.of(pipeline, stream.id(), stream.sequence() + 1);
    }

    void requireFit(Body body) {
        if (body.bytes().length > limits.messageBytes()) {
            throw Problem.lasting(
                            "message-too-large",
                            "its message has " + body.bytes().length + " bytes, and queue " + name + " takes "
                                    + limits.messageBytes(),
                            limits.allowingLarger() + "\nOr send less, with 'per: change' or without the large column.")
                    .exception();
        }
    }

    /** Gives the body its place in the stream. */
    Unsent admit(Body body, Map<String, String> properties) {
        if (!inUse) {
            producer.letConsumersCatchUp();
        }
        if (!inUse && !ShortWait.until(() -> !unread.isFull(stream))) {
            throw Problem.passing(
                            "queue-unread",
                            "queue " + name + " holds " + settings.maxUnread() + " that nobody has read",
                            "Start its consumer, or raise the target's max-unread. Nothing is lost meanwhile.")
                    .exception();
        }
        inUse = true;
        stream = stream.after(body.bytes().length, 0);
        return new Unsent(name, body.text(), settings.properties() ? properties : Map.of());
    }

    boolean hasRoom() {
        return room.has(1);
    }

    /** On a full queue it waits for more than one place, so that a slow consumer does not cost a commit a message. */
    void requireRoom() {
        if (!hasRoom() && !ShortWait.until(() -> room.has(room.stretch())) && !hasRoom()) {
            throw full().exception();
        }
    }

    Problem full() {
        return Problem.passing(
                "queue-full",
                "queue " + name + " has no room: it takes " + limits.depth() + " messages",
                "Start its consumer, or raise the queue's maximum depth. Nothing is lost meanwhile.");
    }

    void send(Unsent unsent) throws JMSException {
        inUse = true;
        try {
            producer.send(unsent.text(), unsent.properties());
        } catch (JMSException e) {
            requireQueue();
            throw e;
        }
        room.took(1);
    }

    /** Called before each commit. */
    void finish() {
        if (inUse) {
            requireQueue();
        }
        inUse = false;
    }

    /** The stream as it will stand after the commit. */
    StreamState stream(long segment) {
        return new StreamState(stream.id(), stream.sequence(), stream.bytes(), segment, false);
    }

    /** A broker may refuse what is sent to a queue that was deleted, or accept and drop it. */
    private void requireQueue() {
        if (link.count(name).isEmpty()) {
            throw Problem.passing(
                            "queue-deleted",
                            "queue " + name + " was deleted",
                            "Nothing: Millrace makes it again. What lay unread on it is gone.")
                    .exception();
        }
    }
}
