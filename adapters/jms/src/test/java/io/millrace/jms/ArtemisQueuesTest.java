package io.millrace.jms;

import static io.millrace.jms.Problems.retries;
import static io.millrace.jms.TestPipeline.notes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.millrace.contracts.Note;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueName;
import io.millrace.jms.provider.QueueUse;
import io.millrace.leg.Bookmark;
import io.millrace.leg.LegState;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.messages.settings.Per;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What rests on Artemis's own sizes, paging and counts. */
class ArtemisQueuesTest {
    private final TestPipeline pipeline = new TestPipeline(TestBrokers.SHARED, "dw", "crm");

    @AfterEach
    void endCapture() {
        pipeline.close();
        pipeline.broker.remove(pipeline.name, pipeline.targets);
    }

    @Test
    void heldCheckpointIsNotTakenForAFirstStart() throws Exception {
        pipeline.begun().close();
        try (Link holder = pipeline.broker.provider().connect()) {
            try (MessageConsumer consumer =
                    holder.session().createConsumer(holder.prepare(pipeline.checkpointQueue()))) {
                assertThat(consumer.receive(5000)).isNotNull();
            }

            retries(LegState.STANDBY_CODE, pipeline::bookmark);
        }
        assertThat(pipeline.bookmark()).contains(Bookmark.at("1"));
    }

    @Test
    void messagesAreBoundedAlsoIfOneRowIsLarger() throws Exception {
        List<Note> notes = new ArrayList<>(IntStream.range(0, 500)
                .mapToObj(id -> new Note(id, "&".repeat(900)))
                .toList());
        notes.add(250, new Note(-1, "é".repeat(2_000_000)));
        pipeline.begun().commit(Note.inserting(notes));

        assertThat(Note.in(pipeline.take("dw", null).entries())).isEqualTo(notes);
        List<Integer> sizes = new ArrayList<>();
        for (Message message : pipeline.purge(pipeline.queueOf("crm"))) {
            sizes.add(message.getBody(byte[].class).length);
        }
        assertThat(sizes).isNotEmpty().allMatch(size -> size < 250 * 1024);
    }

    @Test
    void messagesEndBetweenTransactionsThatFit() {
        pipeline.begun()
                .commit(IntStream.range(0, 10).mapToObj(TestPipeline::bulky).toArray(Entry[]::new));

        assertThat(pipeline.peek("dw", null)).hasSizeGreaterThan(4).noneMatch(Batch::endsInsideTransaction);
    }

    @Test
    void targetThatIsDownHoldsNoOtherBackAndLosesNothingThoughItsQueueOutgrowsTheHeap() {
        int rounds = 150;
        pipeline.begun();
        try (Source healthy = pipeline.reader("dw", null)) {
            for (int round = 0; round < rounds; round++) {
                pipeline.commit(IntStream.range(round * 20, round * 20 + 20)
                        .mapToObj(TestPipeline::bulky)
                        .toArray(Entry[]::new));
                expectIds(healthy, round * 2000, round * 2000 + 2000);
            }
        }
        assertThat(pipeline.broker.backlog(pipeline.name, "crm").bytes()).isGreaterThan(256L << 20);
        try (Source recovered = pipeline.reader("crm", null)) {
            expectIds(recovered, 0, rounds * 2000);
        }
        assertThat(pipeline.waiting("crm")).isZero();
    }

    @Test
    void consumerThatTakesNothingGetsAllInOrderThoughItsQueueBeginsToPage() throws Exception {
        TestTarget target = new TestTarget(Per.CHANGE);
        List<Note> notes = IntStream.range(0, 150)
                .mapToObj(id -> new Note(id, "x".repeat(100_000)))
                .toList();
        List<String> texts = new ArrayList<>();
        try (Link idle = pipeline.broker.provider().connect()) {
            MessageConsumer consumer =
                    idle.session().createConsumer(idle.prepare(new QueueUse(target.queue, QueueUse.Role.TARGET)));
            target.commit(Note.inserting(notes.subList(0, 60)));
            target.commit(Note.inserting(notes.subList(60, 150)));

            while (texts.size() < notes.size()) {
                Message message = consumer.receive(10_000);
                assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
                assertThat(message.getJMSPriority()).isEqualTo(Message.DEFAULT_PRIORITY);
                assertThat(message.getJMSMessageID()).startsWith("ID:");
                assertThat(message.getJMSTimestamp()).isPositive();
                assertThat(((Queue) message.getJMSDestination()).getQueueName()).isEqualTo(target.queue);
                texts.add(message.getBody(String.class));
                idle.session().commit();
            }
        }
        assertThat(TestTarget.notesIn(texts)).isEqualTo(notes);
    }

    @Test
    void commitsNothingToAQueueThatWasDeleted() {
        TestTarget target = new TestTarget(Per.CHANGE);
        try (Sink sink = target.definition.sink()) {
            sink.open();
            TestBrokers.SHARED.provider().remove(List.of(new QueueUse(target.queue, QueueUse.Role.TARGET)));

            retries("queue-deleted", () -> sink.commit(List.of(notes(1, 1)), Bookmark.at("1"), null));
        }
        target.commit(notes(1, 1));
        assertThat(target.browse()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "CRM.#",
                "a::b",
                "CRM ORDERS",
                "millrace.orders.checkpoint",
                "MILLRACE.X",
                "activemq.management"
            })
    void refusesNamesThatMeanSomethingElse(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QueueName.parse(name))
                .withMessageContaining("CRM.ORDERS");
    }

    private static void expectIds(Source reader, int from, int to) {
        int next = from;
        while (next < to) {
            Batch batch = reader.poll(Duration.ofSeconds(10)).orElseThrow();
            for (Note note : Note.in(batch.entries())) {
                assertThat(note.id()).isEqualTo(next++);
            }
            reader.acknowledge(batch.position());
        }
    }
}
