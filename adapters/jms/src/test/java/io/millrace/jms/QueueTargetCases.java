package io.millrace.jms;

import static io.millrace.jms.Problems.retries;
import static io.millrace.jms.TestPipeline.bulky;
import static io.millrace.jms.TestPipeline.notes;
import static io.millrace.jms.TestPipeline.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.Size;
import io.millrace.contracts.Note;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.messages.settings.Per;
import io.millrace.model.Audience;
import io.millrace.model.LoadEnd;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Transaction;
import io.millrace.xml.ChangesMessage;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

abstract class QueueTargetCases {
    private final JmsBroker broker;

    QueueTargetCases(JmsBroker broker) {
        this.broker = broker;
    }

    @ParameterizedTest
    @CsvSource({"CHANGE, 6", "TRANSACTION, 3", "BATCH, 2"})
    void sendsOnlyChangesInADenseSequence(Per per, int count) {
        TestTarget target = new TestTarget(broker, null, per, TestPipeline.ROOMY);

        target.commit(start("a", Reason.INITIAL), new Reshape(Note.TABLE, Audience.EVERYONE), notes(1, 2), notes(3, 5));
        target.commit();
        target.commit(notes(6, 6), new LoadEnd(List.of(Note.TABLE.name()), Audience.EVERYONE));

        List<ChangesMessage> messages =
                target.browse().stream().map(TestTarget::decode).toList();
        assertThat(messages.stream().map(message -> message.envelope().sequence()))
                .isEqualTo(LongStream.rangeClosed(1, count).boxed().toList());
        assertThat(messages.stream().map(message -> message.envelope().stream()).distinct())
                .hasSize(1);
        assertThat(messages).flatMap(ChangesMessage::entries).allMatch(Transaction.class::isInstance);
        assertThat(TestTarget.notesIn(target.browse())).isEqualTo(Note.range(1, 6));
    }

    @Test
    void numbersTheSegmentsOfATransactionAcrossRestarts() {
        TestTarget target = new TestTarget(broker, null, Per.TRANSACTION, TestPipeline.ROOMY);
        Transaction large = notes(1, 2505);

        target.commit(large.slice(0, 2500));
        target.commit(new Transaction(
                "t1", large.committed(), "t1", 2500, false, large.changes().subList(2500, 2505), Audience.EVERYONE));
        target.commit(large.slice(2505, 2505), notes(2506, 2506));

        List<String> messages = target.browse();
        assertThat(messages).hasSize(5);
        assertThat(messages.get(0)).contains("offset=\"0\" segment=\"1\" last=\"false\"");
        assertThat(messages.get(1)).contains("offset=\"2000\" segment=\"2\" last=\"false\"");
        assertThat(messages.get(2)).contains("offset=\"2500\" segment=\"3\" last=\"false\"");
        assertThat(messages.get(3)).contains("offset=\"2505\" segment=\"4\" last=\"true\"");
        assertThat(messages.get(4)).doesNotContain("segment");
    }

    @ParameterizedTest
    @EnumSource(Per.class)
    void tellsOfTheEndOfATransactionWhoseLastSegmentIsEmpty(Per per) {
        TestTarget target = new TestTarget(broker, null, per, TestPipeline.ROOMY);
        Transaction one = notes(1, 1);
        target.commit(
                new Transaction(one.id(), one.committed(), one.position(), 0, false, one.changes(), Audience.EVERYONE));
        target.commit(one.slice(1, 1));

        assertThat(target.browse()).hasSize(2).last().asString().contains("offset=\"1\" segment=\"2\" last=\"true\"");
        assertThat(TestTarget.notesIn(target.browse())).isEqualTo(Note.range(1, 1));
    }

    @Test
    void eventIdNamesTheSourceAmongSeveral() throws Exception {
        TestTarget target = new TestTarget(broker, null, "format: json", "north");
        target.commit(notes(1, 1));

        assertThat(target.browse().get(0)).contains("\"id\":\"north:t1#0\"");
        assertThat(target.consume(1).get(0).getStringProperty("eventId")).isEqualTo("north:t1#0");
    }

    @Test
    void sendsTheBodyAloneToReadersThatAreNotJms() throws Exception {
        TestTarget target = new TestTarget(broker, null, "properties: false");
        target.commit(notes(1, 1));

        assertThat(TestTarget.notesIn(target.browse())).isEqualTo(Note.range(1, 1));
        assertThat(target.consume(1).get(0).propertyExists("eventId")).isFalse();
    }

    @Test
    void waitsWhileNobodyReadsItsQueue() {
        TestTarget target = new TestTarget(broker, null, Per.BATCH, Size.parse("50KB"));
        target.commit(bulky(0));

        assertThat(retries("queue-unread", () -> target.commit(bulky(1)))).contains(target.queue, "max-unread");

        assertThat(target.consume(1)).hasSize(1);
        target.commit(bulky(1));
        assertThat(target.browse()).hasSize(1);
    }

    @Test
    void removeKeepsWhatConsumersHaveYetToRead() {
        TestTarget target = new TestTarget(broker, null, Per.CHANGE, TestPipeline.ROOMY);
        target.commit(notes(1, 2));

        assertThat(target.definition.remove()).singleElement().asString().contains("checkpoint.crm");
        assertThat(target.browse()).hasSize(2);
    }
}
