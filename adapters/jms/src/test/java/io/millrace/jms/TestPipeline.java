package io.millrace.jms;

import io.millrace.config.Broker;
import io.millrace.config.Size;
import io.millrace.contracts.Note;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Ids;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.model.StreamStart;
import io.millrace.model.Transaction;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pipeline's queues, driven by hand as its legs would drive them. */
final class TestPipeline implements AutoCloseable {
    static final Size ROOMY = Size.parse("10GB");

    final String name;
    final JmsBroker broker;
    final List<Broker.TargetQueue> targets;
    private Sink capture;
    private int commits;

    interface Maker {
        Message make(Session session) throws JMSException;
    }

    TestPipeline(JmsBroker broker, String... targets) {
        this(
                broker,
                "p" + Ids.next(),
                Stream.of(targets).map(TestPipeline::roomy).toList());
    }

    TestPipeline(JmsBroker broker, String name, List<Broker.TargetQueue> targets) {
        this.broker = broker;
        this.name = name;
        this.targets = targets;
    }

    static Broker.TargetQueue roomy(String target) {
        return new Broker.TargetQueue(target, ROOMY, Broker.OnFull.PAUSE);
    }

    static StreamStart start(String stream, Reason reason, String... targets) {
        return new StreamStart(stream, reason, targets.length == 0 ? Audience.EVERYONE : Audience.of(targets));
    }

    static Transaction notes(int first, int last) {
        return Note.inserting(Note.range(first, last));
    }

    /** A transaction of 100 notes and about 100KB. */
    static Transaction bulky(int number) {
        return Note.inserting(IntStream.range(number * 100, number * 100 + 100)
                .mapToObj(id -> new Note(id, "x".repeat(1000)))
                .toList());
    }

    static Transaction onlyFor(String target, Transaction whole) {
        return new Transaction(
                whole.id(), whole.committed(), whole.position(), 0, true, whole.changes(), Audience.of(target));
    }

    Optional<Bookmark> bookmark() {
        try (Sink sink = newSink()) {
            return sink.open();
        }
    }

    Sink newSink() {
        return broker.fanOut(name, targets);
    }

    /** Opens stream {@code a} for every target. */
    TestPipeline begun() {
        commit(start("a", Reason.INITIAL));
        return this;
    }

    void commit(Entry... entries) {
        commit(List.of(entries), null);
    }

    void commit(List<Entry> entries, @Nullable Instant caughtUpTo) {
        try {
            if (capture == null) {
                capture = newSink();
                capture.open();
            }
            capture.commit(entries, Bookmark.at(Integer.toString(++commits)), caughtUpTo);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    Source reader(String target, @Nullable Position position) {
        Source reader = broker.reader(name, target);
        reader.open(Start.at(position));
        return reader;
    }

    /** What waits, without acknowledging it. */
    List<Batch> peek(String target, @Nullable Position position) {
        try (Source reader = reader(target, position)) {
            return pollAll(reader);
        }
    }

    /** What waits, acknowledged. */
    Batch take(String target, @Nullable Position position) {
        try (Source reader = reader(target, position)) {
            Batch all = Batch.join(pollAll(reader));
            reader.acknowledge(all.position());
            return all;
        }
    }

    static List<Batch> pollAll(Source reader) {
        List<Batch> batches = new ArrayList<>();
        for (Optional<Batch> next = poll(reader); next.isPresent(); next = poll(reader)) {
            batches.add(next.get());
        }
        return batches;
    }

    long waiting(String target) {
        return broker.backlog(name, target).messages();
    }

    QueueUse queueOf(String target) {
        return new QueueUse(broker.provider().ownQueue(name, "to", target), QueueUse.Role.STREAM);
    }

    QueueUse checkpointQueue() {
        return new QueueUse(broker.provider().ownQueue(name, "checkpoint"), QueueUse.Role.CHECKPOINT);
    }

    /** Puts a message on a queue behind Millrace's back. */
    void put(QueueUse queue, Maker message) {
        try (Link link = broker.provider().connect()) {
            link.call(() -> {
                link.session().createProducer(link.prepare(queue)).send(message.make(link.session()));
                link.session().commit();
                return true;
            });
        }
    }

    /** Takes every message off a queue behind Millrace's back. */
    List<Message> purge(QueueUse queue) {
        return purge(queue, Long.MAX_VALUE);
    }

    List<Message> purge(QueueUse queue, long most) {
        try (Link link = broker.provider().connect()) {
            return link.call(() -> {
                var destination = link.prepare(queue);
                // Counted first, since the count is not exact while messages move to a consumer.
                long count = link.count(queue.name()).orElseThrow();
                MessageConsumer consumer = link.session().createConsumer(destination);
                List<Message> messages = new ArrayList<>();
                for (long left = Math.min(most, count); left > 0; left--) {
                    Message message = consumer.receive(10_000);
                    message.getBody(Object.class);
                    messages.add(message);
                }
                link.session().commit();
                return messages;
            });
        }
    }

    /** Ends the capture leg's connection. The next commit makes another. */
    @Override
    public void close() {
        if (capture != null) {
            capture.close();
        }
        capture = null;
    }

    private static Optional<Batch> poll(Source reader) {
        return reader.poll(Duration.ofMillis(100));
    }
}
