package io.millrace.jms.source;

import io.millrace.jms.pipeline.Unacknowledged;
import io.millrace.jms.provider.Link;
import io.millrace.leg.SourceReport;
import io.millrace.messages.reading.Batcher;
import io.millrace.messages.reading.MessageReader;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.Position;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One session's reading. The session is committed only while the sink holds everything that it has received. */
final class Reception {
    // The acknowledgement that ends a pause comes on this same thread, between two polls.
    private static final Duration PAUSE = Duration.ofMillis(1);
    private static final int BATCH_MESSAGES = 500;
    private static final int MOST_AHEAD = 2000;

    private final Link link;
    private final String queue;
    private final MessageReader reader;
    private final ErrorQueue errors;
    private final MessageConsumer consumer;
    private final Taken taken;
    private final Depth depth;
    private final Batcher batcher = new Batcher();
    private final Unacknowledged received = new Unacknowledged();
    /** Messages that came before the one whose first part the sink has. */
    private final Deque<Arrival> ahead = new ArrayDeque<>();

    private boolean positioned;
    private long currentId;
    // The position last given, until it is acknowledged.
    private @Nullable Position outstanding;

    Reception(Link link, QueueSourceDefinition source, MessageReader reader, @Nullable Position start)
            throws JMSException {
        this.link = link;
        this.queue = source.queue().name();
        this.reader = reader;
        this.taken = new Taken(start);
        this.positioned = start != null;
        this.errors = new ErrorQueue(link, source.errors(), queue);
        this.consumer = link.session().createConsumer(link.prepare(source.queue()));
        this.depth = new Depth(link, queue);
    }

    Optional<Batch> poll(Duration timeout) throws JMSException {
        if (!positioned) {
            positioned = true;
            return Optional.of(give(List.of(), null));
        }
        if (received.worthACommit() || errors.filled()) {
            commitIfSafe();
        }
        if (!batcher.unfinished()
                && taken.awaitsNoRest()
                && ahead.isEmpty()
                && (received.callsForAPause(false) || errors.filled())) {
            LockSupport.parkNanos(PAUSE.toNanos());
            return Optional.empty();
        }
        boolean idle = gather(timeout);
        List<Entry> entries = batcher.take();
        Instant caughtUpTo = null;
        if (!batcher.unfinished() && taken.awaitsNoRest() && ahead.isEmpty()) {
            caughtUpTo = depth.caughtUpTo(idle);
            if (depth.drained()) {
                taken.forgetEarlier();
            }
        }
        if (caughtUpTo != null) {
            errors.review();
        }
        return entries.isEmpty() && caughtUpTo == null ? Optional.empty() : Optional.of(give(entries, caughtUpTo));
    }

    @SuppressWarnings("ReferenceEquality") // Heartbeats have equal positions, and only the last one given will do.
    void acknowledge(Position position) {
        if (position == outstanding) {
            outstanding = null;
        }
    }

    boolean commitIfSafe() throws JMSException {
        boolean safe = received.any() && outstanding == null && !batcher.unfinished() && ahead.isEmpty();
        if (safe) {
            errors.requireQueue();
            link.session().commit();
            received.clear();
            taken.committed();
            depth.committed();
        }
        return safe;
    }

    SourceReport report() {
        return errors.report();
    }

    /** Fills the batch. Returns whether the queue had no message to give. */
    private boolean gather(Duration timeout) throws JMSException {
        boolean any = batcher.unfinished();
        if (any) {
            batcher.fill();
            noteProgress();
        }
        for (int count = 0; count < BATCH_MESSAGES && !batcher.unfinished() && batcher.hasRoom(); count++) {
            Arrival arrival = taken.awaitsNoRest() && !ahead.isEmpty() ? ahead.remove() : receive(any ? null : timeout);
            if (arrival == null) {
                requireRestToCome();
                return !any;
            }
            any = true;
            take(arrival);
            if (errors.filled() && ahead.isEmpty()) {
                break;
            }
        }
        return false;
    }

    private @Nullable Arrival receive(@Nullable Duration timeout) throws JMSException {
        Message message =
                timeout == null ? consumer.receiveNoWait() : consumer.receive(Math.max(1, timeout.toMillis()));
        if (message == null) {
            return null;
        }
        Arrival arrival = Arrival.of(message, link);
        received.add(arrival.size());
        depth.received();
        return arrival;
    }

    private void take(Arrival arrival) throws JMSException {
        if (taken.had(arrival.id())) {
            return;
        }
        if (!taken.mayTake(arrival.id())) {
            ahead.add(arrival);
            if (ahead.size() > MOST_AHEAD) {
                throw restMissing();
            }
            return;
        }
        List<Transaction> transactions;
        try {
            transactions = arrival.read(reader);
        } catch (ProblemException e) {
            // A message whose start the sink has can only fail under other settings.
            if (!e.lasting() || !taken.awaitsNoRest()) {
                throw e;
            }
            errors.send(arrival, e.problem());
            return;
        }
        currentId = arrival.id();
        batcher.begin(transactions, taken.resume());
        noteProgress();
    }

    private void noteProgress() {
        if (batcher.unfinished()) {
            taken.addPart(currentId, batcher.given());
        } else {
            taken.add(currentId);
        }
    }

    private void requireRestToCome() {
        if (!taken.awaitsNoRest() && depth.isEmptyNow()) {
            throw restMissing();
        }
    }

    private ProblemException restMissing() {
        return Problem.lasting(
                        "message-gone",
                        "a large message was delivered in part, and is no longer at the head of queue " + queue
                                + "\nIt has expired, or something else has taken it.",
                        "Give it up with 'millrace refresh', and have the sender send it again.")
                .exception();
    }

    private Batch give(List<Entry> entries, @Nullable Instant caughtUpTo) {
        Position position = taken.position();
        outstanding = position;
        return new Batch(entries, position, caughtUpTo);
    }
}
