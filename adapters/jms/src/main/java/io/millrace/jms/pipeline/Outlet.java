package io.millrace.jms.pipeline;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Broker;
import io.millrace.jms.provider.Limits;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.sending.BacklogLimit;
import io.millrace.jms.sending.Parts;
import io.millrace.jms.sending.Room;
import io.millrace.jms.sending.ShortWait;
import io.millrace.jms.sending.StreamState;
import io.millrace.leg.Source;
import io.millrace.model.StreamStart;
import io.millrace.problem.Problem;
import io.millrace.xml.ChangesWriter;
import io.millrace.xml.Envelope;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The sending end of one target's queue: numbers its messages and keeps it within {@code max-backlog} and its depth. */
final class Outlet {
    /** No more heartbeats than this stand in a row on a queue that is not being read. */
    static final int WAITING_HEARTBEATS = 8;

    private static final long QUIET_NANOS = Source.HEARTBEAT.toNanos() / 2;

    private final Link link;
    private final String pipeline;
    private final Broker.TargetQueue target;
    private final String queue;
    private final MessageProducer producer;
    private final BacklogLimit limit;
    private final Limits limits;
    private final Room room;
    private final boolean compresses;
    private final ChangesWriter notices = ChangesWriter.compact();
    private @Nullable StreamState stream;
    private long lastSent = System.nanoTime();
    private long heartbeats;
    private boolean owesNotice;

    Outlet(
            Link link,
            String pipeline,
            Broker.TargetQueue target,
            QueueUse use,
            @Nullable StreamState stream,
            boolean compresses)
            throws JMSException {
        this.link = link;
        this.pipeline = pipeline;
        this.target = target;
        this.queue = use.name();
        this.stream = stream;
        this.compresses = compresses;
        this.limit = new BacklogLimit(link, queue, target.maxBacklog());
        this.producer = link.session().createProducer(link.prepare(use));
        this.limits = link.limits(use);
        this.room = new Room(link, queue, limits);
    }

    String target() {
        return target.target();
    }

    Optional<StreamState> stream() {
        return Optional.ofNullable(stream);
    }

    Optional<Problem> detachment() {
        return stream()
                .filter(StreamState::detached)
                .map(given -> Problem.lasting(
                        "detached",
                        "the queue of target " + target()
                                + " reached its max-backlog or its depth, and capture goes on without it",
                        "Reload it with 'millrace refresh --target " + target()
                                + "'. If a load filled the queue, raise that limit first."));
    }

    void open(StreamStart start) throws JMSException {
        String follows = stream == null ? null : StreamPosition.name(stream.id(), stream.sequence());
        byte[] xml = notices.write(new Envelope(pipeline, start.stream(), 1, null, follows, false), List.of(start));
        stream = StreamState.opened(start.stream()).after(xml.length, 0);
        heartbeats = 0;
        owesNotice = false;
        send(xml);
    }

    /** Whether the target is to get entries now. A full queue pauses capture, by a problem, or detaches the target. */
    boolean admits() throws JMSException {
        StreamState current = stream;
        if (current == null || current.detached()) {
            return false;
        }
        if (target.onFull() == Broker.OnFull.PAUSE) {
            if (!ShortWait.until(() -> !isFull(current))) {
                boolean deep = !limit.isFull(current);
                throw Problem.passing(
                                "backlog-full",
                                "the queue of target " + target()
                                        + (deep
                                                ? " is near its depth of " + limits.depth() + " messages"
                                                : " has reached its max-backlog of " + target.maxBacklog())
                                        + ", so capture waits and the source keeps its log",
                                "Get " + target() + " running again, raise "
                                        + (deep ? "the maximum depth of queue " + queue : "its max-backlog")
                                        + ", or let the other targets go on with 'on-full: detach'.")
                        .exception();
            }
        } else if (isFull(current)) {
            LoggerFactory.getLogger(Outlet.class)
                    .warn(
                            "{}: target {} has reached its max-backlog or its queue's depth, and gets nothing more until 'millrace refresh --target {}'",
                            pipeline,
                            target(),
                            target());
            stream = current.givenUp();
            owesNotice = true;
            return false;
        }
        return true;
    }

    void send(ChangesWriter message, @Nullable Instant caughtUpTo) throws JMSException {
        StreamState current = requireNonNull(stream);
        byte[] xml =
                message.message(new Envelope(pipeline, current.id(), current.sequence() + 1, caughtUpTo, null, false));
        stream = current.after(xml.length, 0);
        heartbeats = 0;
        send(xml);
    }

    /** Repeats the present sequence, if there is news or it has been quiet, so that a gap shows when idle too. */
    void beat(@Nullable Instant caughtUpTo) throws JMSException {
        StreamState current = stream;
        if (current != null && owesNotice && room.has(1)) {
            owesNotice = false;
            send(notices.write(new Envelope(pipeline, current.id(), current.sequence(), null, null, true), List.of()));
        }
        if (current == null
                || current.detached()
                || (caughtUpTo == null && System.nanoTime() - lastSent < QUIET_NANOS)) {
            return;
        }
        if (heartbeats >= WAITING_HEARTBEATS) {
            heartbeats = Math.min(heartbeats, link.count(queue).orElse(0));
        }
        if (heartbeats < WAITING_HEARTBEATS && room.has(1)) {
            heartbeats++;
            send(notices.write(
                    new Envelope(pipeline, current.id(), current.sequence(), caughtUpTo, null, false), List.of()));
        }
    }

    /** The end of the depth is kept for the commit in hand and for notices, and half of it for a refresh to begin in. */
    private boolean isFull(StreamState current) {
        long kept = room.stretch();
        return limit.isFull(current) || !room.has(current.sequence() < kept / 2 ? kept / 2 : kept);
    }

    private void send(byte[] xml) throws JMSException {
        room.took(Parts.send(link.session(), producer, compresses ? Gzip.pack(xml) : xml, limits.messageBytes()));
        lastSent = System.nanoTime();
    }
}
