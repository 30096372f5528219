package io.millrace.jms.pipeline;

import static java.util.Objects.requireNonNull;

import io.millrace.jms.provider.JmsProvider;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.provider.Receiver;
import io.millrace.jms.sending.Parts;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.problem.ProblemException;
import io.millrace.xml.ChangesMessage;
import io.millrace.xml.ChangesReader;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A delivery leg's source. It takes a message off the queue only when the sink holds it. */
final class QueueReader implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(QueueReader.class);
    // The acknowledgement that ends a pause comes on this same thread, between two polls.
    private static final Duration PAUSE = Duration.ofMillis(2);

    private final JmsProvider provider;
    private final QueueUse queue;
    private final String pipeline;
    private final String target;
    private final ChangesReader xml = new ChangesReader();
    private final Unacknowledged received = new Unacknowledged();
    private final Receipts receipts = new Receipts();
    private final Parts parts = new Parts();
    private @Nullable Link link;
    private @Nullable Open open;
    private boolean insideTransaction;

    private record Open(Link link, Receiver receiver, StreamOrder order) {}

    QueueReader(JmsProvider provider, QueueUse queue, String pipeline, String target) {
        this.provider = provider;
        this.queue = queue;
        this.pipeline = pipeline;
        this.target = target;
    }

    @Override
    public void open(Start start) {
        StreamOrder order = new StreamOrder(queue.name(), target, start.position());
        Link connected = provider.connect();
        link = connected;
        open = connected.call(() -> new Open(connected, connected.receiver(connected.prepare(queue)), order));
    }

    @Override
    public Optional<Batch> poll(Duration timeout) {
        Open current = requireNonNull(open, "the source is not open, or has failed");
        // After a failure the session may hold a message that must stay on the queue, so it is never committed again.
        open = null;
        Optional<Batch> batch = current.link.call(() -> next(current, timeout));
        open = current;
        return batch;
    }

    @Override
    public void acknowledge(Position position) {
        receipts.acknowledge(position);
    }

    @Override
    public void keepAlive() {
        Open current = open;
        if (current != null) {
            // After a failure it is not known which messages were removed.
            open = null;
            remove(current, removable(current));
            open = current;
        }
    }

    @Override
    public void close() {
        try {
            keepAlive();
        } catch (RuntimeException e) {
            LOG.debug("the last messages of {} will be delivered again, and skipped", queue.name(), e);
        }
        open = null;
        if (link != null) {
            link.close();
        }
    }

    private Optional<Batch> next(Open current, Duration timeout) throws JMSException {
        long deadline = System.nanoTime() + timeout.toNanos();
        do {
            if (received.worthACommit()) {
                remove(current, removable(current));
            }
            if (!parts.awaitsMore() && received.callsForAPause(insideTransaction)) {
                LockSupport.parkNanos(PAUSE.toNanos());
                break;
            }
            Message message =
                    current.receiver.receive(Math.max(1, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime())));
            if (message == null) {
                break;
            }
            Optional<Batch> batch = decode(current, message).flatMap(changes -> admit(current.order, changes));
            if (batch.isPresent()) {
                return batch;
            }
        } while (deadline - System.nanoTime() > 0);
        return Optional.empty();
    }

    private Optional<Batch> admit(StreamOrder order, ChangesMessage message) {
        return order.admit(message).map(position -> {
            Batch batch =
                    new Batch(message.entries(), position, message.envelope().caughtUpTo());
            receipts.give(position);
            insideTransaction = message.entries().isEmpty() ? insideTransaction : batch.endsInsideTransaction();
            return batch;
        });
    }

    private Optional<ChangesMessage> decode(Open current, Message message) throws JMSException {
        byte[] body = message instanceof BytesMessage ? message.getBody(byte[].class) : null;
        int bytes = body == null ? 0 : body.length;
        received.add(bytes);
        receipts.receive(bytes);
        if (body != null) {
            body = parts.join(body);
            if (body == null) {
                return Optional.empty();
            }
        }
        String code = "foreign-message";
        String detail = "It was not sent by pipeline " + pipeline + ".";
        try {
            ChangesMessage changes = body == null ? null : xml.read(Gzip.unpack(body));
            if (changes != null && changes.envelope().pipeline().equals(pipeline)) {
                return Optional.of(changes);
            }
        } catch (ProblemException e) {
            if (!e.problem().code().equals(ChangesReader.MALFORMED)) {
                throw e;
            }
            code = ChangesReader.MALFORMED;
            detail = e.problem().cause();
        }
        if (!current.order.awaiting()) {
            throw current.order.stop(
                    code,
                    "holds a message that cannot be used, and keeps it: " + message.getJMSMessageID() + "\n" + detail);
        }
        // At once: were it delivered again after the awaited stream had begun, it would stop the leg anew.
        remove(current, receipts.held());
        return Optional.empty();
    }

    private Receipts.Amount removable(Open current) {
        if (!receipts.awaitsAny() && !parts.awaitsMore()) {
            return receipts.held();
        }
        return current.receiver.removesSome() ? receipts.safe() : Receipts.Amount.NONE;
    }

    private void remove(Open current, Receipts.Amount oldest) {
        int count = Math.toIntExact(oldest.messages());
        if (count > 0) {
            current.link.call(() -> {
                current.receiver.remove(count);
                return true;
            });
            receipts.remove(oldest);
            received.remove(count, oldest.bytes());
        }
    }
}
