package io.millrace.jms.artemis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.leg.Ids;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientProducer;

/** A temporary queue, which the broker drops when its process dies or freezes. Any thread may call. */
final class Inbox {
    /** The address of the inboxes of processes that take calls. */
    static final String PROCESSES = OwnQueues.name("processes");

    /** The address of the inboxes that wait for an answer. */
    static final String CALLERS = OwnQueues.name("callers");

    private static final String TO = "recipient";
    private static final String FROM = "sender";

    private final ArtemisLink link;
    private final String name;
    private final ClientProducer producer;
    private final BlockingQueue<Letter> letters = new LinkedBlockingQueue<>();

    /** @param from the sender's inbox */
    record Letter(String from, String text) {}

    Inbox(ArtemisLink link, String address) {
        this.link = link;
        this.name = address + "." + Ids.next() + Ids.next();
        this.producer = link.onCore(core -> {
            link.createAddress(address, RoutingType.MULTICAST);
            core.createQueue(QueueConfiguration.of(name)
                    .setAddress(address)
                    .setRoutingType(RoutingType.MULTICAST)
                    .setFilterString(TO + " = '" + name + "'")
                    .setDurable(false)
                    .setTemporary(true));
            ClientConsumer unused = core.createConsumer(name).setMessageHandler(this::arrive);
            return core.createProducer();
        });
    }

    static List<String> on(ArtemisLink link, String address) {
        return link.onCore(core -> core.addressQuery(SimpleString.of(address)).getQueueNames()).stream()
                .map(SimpleString::toString)
                .toList();
    }

    Optional<Letter> next(Duration timeout) throws InterruptedException {
        return Optional.ofNullable(letters.poll(timeout.toMillis(), TimeUnit.MILLISECONDS));
    }

    synchronized void send(String address, String inbox, String text) {
        link.onCore(core -> {
            ClientMessage message = core.createMessage(false);
            message.putStringProperty(TO, inbox).putStringProperty(FROM, name);
            producer.send(address, message.writeBodyBufferBytes(text.getBytes(UTF_8)));
            return message;
        });
    }

    synchronized boolean reaches(String inbox) {
        return link.count(inbox).isPresent();
    }

    /** Throws if the connection is lost. */
    void requireOpen() {
        reaches(name);
    }

    private void arrive(ClientMessage message) {
        byte[] text = new byte[message.getBodySize()];
        message.getBodyBuffer().readBytes(text);
        letters.add(new Letter(String.valueOf(message.getStringProperty(FROM)), new String(text, UTF_8)));
        synchronized (this) {
            try {
                message.acknowledge();
            } catch (ActiveMQException e) {
                // The queue has gone with its connection.
            }
        }
    }
}
