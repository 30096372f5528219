package io.millrace.jms;

import static io.millrace.jms.Problems.stops;
import static io.millrace.jms.TestPipeline.notes;
import static io.millrace.jms.TestPipeline.start;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.Note;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.leg.Source;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import jakarta.jms.BytesMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

abstract class QueueReaderCases {
    private static final String REFRESH = "millrace refresh --target dw";

    private final TestPipeline pipeline;
    private final boolean removesSome;

    /** @param removesSome whether the broker can take the first of the received messages off a queue, and leave the rest */
    QueueReaderCases(JmsBroker broker, boolean removesSome) {
        this.removesSome = removesSome;
        pipeline = new TestPipeline(broker, "dw").begun();
    }

    @AfterEach
    void endCapture() {
        pipeline.close();
        pipeline.broker.remove(pipeline.name, pipeline.targets);
    }

    @Test
    void acknowledgesNothingThatTheSinkHasNotCommitted() {
        pipeline.commit(notes(1, 1));
        pipeline.commit(notes(2, 2));
        Position committed;
        try (Source reader = pipeline.reader("dw", null)) {
            committed = TestPipeline.pollAll(reader).get(1).position();

            reader.acknowledge(committed);
            reader.keepAlive();
        }
        assertThat(pipeline.waiting("dw")).isEqualTo(removesSome ? 1 : 3);

        try (Source reader = pipeline.reader("dw", committed)) {
            Batch rest = Batch.join(TestPipeline.pollAll(reader));
            assertThat(Note.in(rest.entries())).isEqualTo(Note.range(2, 2));
            reader.acknowledge(rest.position());
            reader.keepAlive();
            assertThat(pipeline.waiting("dw")).isZero();
        }
    }

    @Test
    void stopsReadingAheadUntilTheSinkCatchesUp() {
        pipeline.commit(IntStream.range(0, 200).mapToObj(TestPipeline::bulky).toArray(Entry[]::new));
        try (Source reader = pipeline.reader("dw", null)) {
            Batch ahead = Batch.join(TestPipeline.pollAll(reader));
            assertThat(ahead.changeCount()).isBetween(1, 13_000);

            reader.acknowledge(ahead.position());

            assertThat(Note.in(reader.poll(Duration.ofSeconds(5)).orElseThrow().entries())
                            .get(0)
                            .id())
                    .isEqualTo(ahead.changeCount());
        }
    }

    @Test
    void orderHoldsThroughManyRedeliveries() {
        for (int id = 1; id <= 5; id++) {
            pipeline.commit(notes(id, id));
        }
        for (int attempt = 0; attempt < 25; attempt++) {
            try (Source reader = pipeline.reader("dw", null)) {
                for (int taken = 0; taken <= attempt % 4; taken++) {
                    assertThat(reader.poll(Duration.ofSeconds(5))).isPresent();
                }
            }
        }

        assertThat(notesAfter(null)).isEqualTo(Note.range(1, 5));
    }

    @Test
    void acceptsARefreshInOrderAndSkipsRedeliveriesOfEarlierStreams() {
        pipeline.commit(notes(1, 1), start("b", Reason.REFRESH), notes(2, 2), start("c", Reason.REFRESH), notes(3, 3));
        Batch applied = Batch.join(pipeline.peek("dw", null));
        assertThat(Note.in(applied.entries())).isEqualTo(Note.range(1, 3));

        pipeline.commit(notes(4, 4));

        assertThat(notesAfter(applied.position())).isEqualTo(Note.range(4, 4));
    }

    @Test
    void purgedQueueIsAGapThatARefreshMends() {
        Position bookmark = loseAMessage();
        pipeline.commit(notes(2, 2));

        assertThat(stops("gap", () -> notesAfter(bookmark))).contains(REFRESH);
        assertThat(pipeline.waiting("dw")).isOne();

        pipeline.commit(start("b", Reason.REFRESH), notes(3, 3));
        Position mended =
                Batch.join(pipeline.peek("dw", pipeline.broker.awaiting("b"))).position();
        pipeline.commit(notes(4, 4));
        assertThat(notesAfter(mended)).isEqualTo(Note.range(4, 4));
    }

    @Test
    void heartbeatShowsAGapWhileIdle() {
        Position bookmark = loseAMessage();
        pipeline.commit(List.of(), Instant.now());

        stops("gap", () -> notesAfter(bookmark));
    }

    @Test
    void newStreamDoesNotHideAGapBeforeIt() {
        Position bookmark = loseAMessage();
        pipeline.commit(start("b", Reason.REFRESH));

        stops("gap", () -> notesAfter(bookmark));
    }

    @Test
    void lostStartOfTheAwaitedStreamIsAGap() {
        loseAMessage();
        pipeline.commit(notes(2, 2));

        stops("gap", () -> notesAfter(pipeline.broker.awaiting("a")));
    }

    @Test
    void targetThatLostItsBookmarkStops() {
        pipeline.take("dw", null);
        pipeline.commit(notes(1, 1));

        assertThat(stops("unknown-stream", () -> notesAfter(null))).contains("has no bookmark", REFRESH);
    }

    @Test
    void targetRestoredToAnEarlierStreamStops() {
        Position backup = pipeline.take("dw", null).position();
        pipeline.commit(start("b", Reason.REFRESH));
        pipeline.take("dw", backup);
        pipeline.commit(notes(1, 1));

        stops("unknown-stream", () -> notesAfter(backup));
    }

    @Test
    void initialStreamIsRefusedByATargetThatHasAPosition() {
        Position bookmark = pipeline.take("dw", null).position();
        pipeline.commit(start("b", Reason.INITIAL));

        assertThat(stops("stream-restarted", () -> notesAfter(bookmark))).contains(REFRESH);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            foreign-message   | false | hello
            foreign-message   | true  | <changes xmlns="urn:millrace:changes:1" pipeline="other" stream="a" sequence="2"/>
            malformed-message | true  | <changes
            """)
    void strayMessageStopsTheLegAndIsKeptUntilARefresh(String code, boolean asBytes, String body) {
        pipeline.put(pipeline.queueOf("dw"), session -> {
            BytesMessage bytes = session.createBytesMessage();
            bytes.writeBytes(body.getBytes(UTF_8));
            return asBytes ? bytes : session.createTextMessage(body);
        });
        try (Source reader = pipeline.reader("dw", null)) {
            Position first = reader.poll(Duration.ofSeconds(5)).orElseThrow().position();

            assertThat(stops(code, () -> reader.poll(Duration.ofSeconds(5)))).contains(REFRESH);

            reader.acknowledge(first);
        }
        assertThat(pipeline.waiting("dw")).isEqualTo(2);

        pipeline.commit(start("b", Reason.REFRESH));
        Position mended =
                Batch.join(pipeline.peek("dw", pipeline.broker.awaiting("b"))).position();
        pipeline.commit(notes(1, 1));
        assertThat(notesAfter(mended)).isEqualTo(Note.range(1, 1));
    }

    private Position loseAMessage() {
        Position bookmark = pipeline.take("dw", null).position();
        pipeline.commit(notes(1, 1));
        pipeline.purge(pipeline.queueOf("dw"));
        return bookmark;
    }

    private List<Note> notesAfter(@Nullable Position position) {
        return Note.in(pipeline.take("dw", position).entries());
    }
}
