package io.millrace.camel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.camel.source.CamelSourceSettings;
import io.millrace.camel.source.CamelSourceType;
import io.millrace.config.SourceDefinition;
import io.millrace.contracts.MemoryCheckpoints;
import io.millrace.contracts.Note;
import io.millrace.contracts.Settings;
import io.millrace.contracts.TestSurroundings;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With Camel's file consumer, which removes a file once its exchange has completed. */
class CamelSourceTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @TempDir
    Path directory;

    @Test
    void exchangeCompletesOnlyOnceItsLastChangeIsCommitted() throws IOException {
        List<Note> notes = Note.range(1, Source.BATCH_CHANGES + 5);
        Path file = drop(
                "a.csv",
                notes.stream().map(note -> note.id() + "," + note.note()).collect(Collectors.joining("\n")));
        try (Source source = open("")) {
            source.acknowledge(next(source).position());
            next(source);
        }
        assertThat(file).exists();

        try (Source source = open("")) {
            Batch all = Batch.join(List.of(next(source), next(source)));
            assertThat(Note.in(all.entries())).isEqualTo(notes);
            assertThat(file).exists();
            source.acknowledge(all.position());
            await().atMost(PATIENCE).until(() -> !Files.exists(file));
            await().pollInSameThread()
                    .atMost(PATIENCE)
                    .until(() -> source.poll(Duration.ofMillis(20))
                            .map(Batch::caughtUpTo)
                            .isPresent());
        }
    }

    @Test
    void isNotCaughtUpUntilAPollHasLeftNothingBehind() throws IOException {
        drop("a.csv", "1,y");
        drop("b.csv", "2,y");
        List<Note> notes = new ArrayList<>();
        try (Source source = open("&maxMessagesPerPoll=1&eagerMaxMessagesPerPoll=false&delay=300", "")) {
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(PATIENCE)
                    .until(() -> {
                        Optional<Batch> batch = source.poll(Duration.ofMillis(20));
                        batch.ifPresent(given -> {
                            notes.addAll(Note.in(given.entries()));
                            source.acknowledge(given.position());
                        });
                        return batch.map(Batch::caughtUpTo).isPresent();
                    });
        }
        assertThat(notes).containsExactly(new Note(1, "y"), new Note(2, "y"));
    }

    @Test
    void unreadableMessageStopsAndStaysAheadOfTheNext() throws IOException {
        Path bad = drop("a.csv", "x,y");
        Path good = drop("b.csv", "1,y");
        try (Source source = open("")) {
            assertThatThrownBy(() -> next(source)).hasMessageContainingAll("line 2", "'x'", "error-uri");
        }
        assertThat(List.of(bad, good)).allMatch(Files::exists);
    }

    @Test
    void unreadableMessageGoesToTheErrorEndpoint() throws IOException {
        drop("a.csv", "x,y");
        drop("b.csv", "1,y");
        try (Source source = open(", error-uri: 'file:" + directory.resolve("bad") + "'")) {
            assertThat(Note.in(next(source).entries())).containsExactly(new Note(1, "y"));
            assertThat(source.report().problems()).singleElement().asString().contains("error-uri", "'x'");
        }
        assertThat(directory.resolve("bad/a.csv")).hasContent("id,note\nx,y");
    }

    @ParameterizedTest
    @CsvSource({
        "jms:queue:IN, transacted=true",
        "debezium-postgres:a, type log",
        "file:in?sortBy=file:name, readLock=changed",
        "file:in?readLock=none, sortBy=file:name",
        "file:in?moveFailed=bad, error-uri",
        "ftp://127.0.0.1/in, binary=true"
    })
    void consumerThatWouldLoseMessagesIsRefused(String uri, String fix) {
        assertThatThrownBy(() -> define("uri: '" + uri + "'")).hasMessageContaining(fix);
    }

    private Path drop(String name, String records) throws IOException {
        return Files.writeString(directory.resolve(name), "id,note\n" + records + "\n");
    }

    private Source open(String more) {
        return open("&delay=20", more);
    }

    private Source open(String options, String more) {
        Source source = define("uri: 'file:" + directory
                        + "?readLock=none&delete=true&initialDelay=0&sortBy=file:name" + options + "',"
                        + " format: csv, key: id, types: {id: int32}" + more)
                .source();
        source.open(Start.at(null));
        return source;
    }

    private static SourceDefinition define(String keys) {
        return new CamelSourceType()
                .define(
                        Settings.read("{" + keys + "}", CamelSourceSettings.class),
                        "notes",
                        new TestSurroundings(null, null, new MemoryCheckpoints()));
    }

    private static Batch next(Source source) {
        return await().pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .atMost(PATIENCE)
                .until(
                        () -> source.poll(Duration.ofMillis(20)).filter(batch -> batch.changeCount() > 0),
                        Optional::isPresent)
                .orElseThrow();
    }
}
