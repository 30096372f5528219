package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.config.SourceDefinition;
import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.contracts.MemoryStore;
import io.millrace.engine.Engine;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Leg;
import io.millrace.leg.LegDefinition;
import io.millrace.leg.LegState;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.Position;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sources with a ledger, run in turn from two state directories. The target adds a row for each change. */
class SharedLedgerTest {
    private static final String SHARED = "state: {connection: dw}";
    private static final String DUMPS =
            "{type: files, directory: in, table: public.parts, key: [id], format: {type: csv}, contents: full-dump, discard: keep, settle: 0s}";

    @TempDir
    Path directory;

    private TestDatabase dw;

    @BeforeEach
    void createTarget() throws SQLException, IOException {
        dw = SharedPostgres.freshDatabase();
        Files.createDirectory(directory.resolve("in"));
    }

    @Test
    void theNextOwnerKnowsTheKeptFilesAndComparesWithTheLastDump() throws Exception {
        drop("1.csv", "1,bolt\n2,nut\n");
        assertThat(run("a", SHARED, DUMPS)).isEmpty();
        drop("2.csv", "1,bolt\n2,washer\n");
        assertThat(run("b", SHARED, DUMPS)).isEmpty();
        drop("3.csv", "1,bolt\n2,washer\n3,screw\n");
        assertThat(run("a", SHARED, DUMPS)).isEmpty();

        assertThat(changes()).containsExactlyInAnyOrder("1|bolt", "2|nut", "2|washer", "3|screw");
    }

    @Test
    void withoutSharedStateTheNextOwnerStopsAndNamesTheFix() throws Exception {
        drop("1.csv", "1,bolt\n");
        run("a", "", DUMPS);

        assertThat(run("b", "", DUMPS)).singleElement().asString().contains("ledger-lost", "state: {connection: NAME}");
        assertThat(changes()).containsExactly("1|bolt");
    }

    @Test
    void theNextOwnerComparesATableWithTheHashesOfTheLast() throws Exception {
        String compared = "{type: compare, connection: dw, tables: [public.parts]}";
        dw.execute(
                "CREATE TABLE parts (id int PRIMARY KEY, name text)",
                "INSERT INTO parts VALUES (1, 'bolt'), (2, 'nut')");
        assertThat(run("a", SHARED, compared)).isEmpty();
        dw.execute("UPDATE parts SET name = 'washer' WHERE id = 2");
        assertThat(run("b", SHARED, compared)).isEmpty();

        assertThat(changes()).containsExactlyInAnyOrder("1|bolt", "2|nut", "2|washer");
    }

    @Test
    void aLedgerFromBeforeItWasSharedIsSentThoughNoFileComes() throws Exception {
        drop("1.csv", "1,bolt\n");
        run("a", "", DUMPS);
        run("a", SHARED, DUMPS);

        assertThat(run("b", SHARED, DUMPS)).isEmpty();
        assertThat(changes()).containsExactly("1|bolt");
    }

    @Test
    void aProcessThatWakesWithAnOldBookmarkTakesNothingBackFromTheLedger() throws Exception {
        SourceDefinition files = config("a", SHARED, DUMPS).pipelines().get(0).source();
        MemoryStore store = new MemoryStore();
        drop("1.csv", "1,bolt\n");
        deliverAndDie(files, store);
        Sink overtaken = store.sink();
        Optional<Bookmark> old = overtaken.open();
        drop("2.csv", "1,washer\n");
        deliverAndDie(files, store);
        Files.delete(directory.resolve("in/2.csv"));
        Queue<Sink> first = new ArrayDeque<>(List.of(new Thawed(overtaken, old)));
        Supplier<Sink> sinks = () -> first.isEmpty() ? store.sink() : first.remove();

        assertThat(run(new Leg(
                        new LegDefinition(
                                "parts", files::source, sinks, () -> {}, Map.of(), Set.of(), Set.of(), 1 << 20),
                        Clock.systemUTC())))
                .isEmpty();
    }

    /** A sink whose process froze just after it had read the bookmark. */
    private record Thawed(Sink sink, Optional<Bookmark> open) implements Sink {
        @Override
        public void commit(List<Entry> entries, Bookmark bookmark, Instant caughtUpTo) {
            sink.commit(entries, bookmark, caughtUpTo);
        }

        @Override
        public void close() {}
    }

    /** Commits the next file, and does not acknowledge it. */
    private static void deliverAndDie(SourceDefinition files, MemoryStore store) {
        try (Sink sink = store.sink();
                Source source = files.source()) {
            source.open(Start.at(
                    sink.open().map(Bookmark::position).map(Position::new).orElse(null)));
            Batch batch = await().atMost(Workspace.PATIENCE)
                    .pollInterval(Duration.ofMillis(1))
                    .until(
                            () -> source.poll(Duration.ofMillis(50))
                                    .filter(next -> !next.entries().isEmpty()),
                            Optional::isPresent)
                    .orElseThrow();
            sink.commit(batch.entries(), Bookmark.at(batch.position().text()), null);
        }
    }

    private void drop(String name, String rows) throws IOException {
        Files.writeString(directory.resolve("in").resolve(name), "id,name\n" + rows);
    }

    private List<String> changes() throws SQLException {
        return dw.rows("SELECT id, name FROM trail.parts");
    }

    private List<Problem> run(String machine, String state, String source) throws Exception {
        return run(new Engine(config(machine, state, source), Set.of("parts/dw")).leg("parts/dw"));
    }

    private Config config(String machine, String state, String source) throws IOException {
        Path file = Files.writeString(directory.resolve("millrace.yaml"), """
                connections:
                  dw: {url: "%s", user: %s, password: "%s"}
                state-directory: %s
                %s
                pipelines:
                  parts:
                    source: %s
                    targets:
                      dw: {type: database, connection: dw, schema: trail, mode: audit, via: direct}
                """.formatted(
                        dw.url(), dw.user(), dw.password(), machine, state, source));
        return ConfigFile.read(file, Map.of());
    }

    /** Runs the leg until it has caught up or stopped, and returns its problems. */
    private static List<Problem> run(Leg leg) throws InterruptedException {
        Instant begun = Instant.now();
        Thread thread = new Thread(() -> leg.run(leg::commit));
        thread.start();
        try {
            await().atMost(Workspace.PATIENCE)
                    .until(leg::status, status -> status.caughtUpTo(begun) || status.state() == LegState.STOPPED);
            return leg.status().problems();
        } finally {
            leg.stop();
            thread.join();
        }
    }
}
