package io.millrace.files.flat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import io.millrace.contracts.MemoryLog;
import io.millrace.contracts.Note;
import io.millrace.files.transport.TestServer;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Leg;
import io.millrace.leg.LegDefinition;
import io.millrace.leg.Request;
import io.millrace.leg.Sink;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HardeningTest {
    private FlatFixture flat;

    @BeforeEach
    void makeTarget(@TempDir Path home) {
        flat = new FlatFixture(home);
    }

    @Test
    void hardensByRowsOnlyWhereATransactionEnds() {
        flat.rows = 3;
        try (Sink sink = flat.open()) {
            sink.commit(
                    List.of(
                            notes(1, 2),
                            notes(3, 4),
                            notes(5, 9),
                            notes(10, 10),
                            notes(11, 19).slice(0, 5)),
                    Bookmark.at("1"),
                    null);
            assertThat(sizes()).containsExactly(4L, 5L);
            sink.finish();
            assertThat(sizes()).containsExactly(4L, 5L, 1L);
        }
        flat.deliver(notes(11, 19).slice(5, 9));
        assertThat(sizes()).containsExactly(4L, 5L, 1L, 9L);
    }

    @Test
    void hardensByTimeThoughNothingMoreComes() {
        try (Sink sink = flat.open()) {
            sink.commit(List.of(notes(1, 2)), Bookmark.at("1"), null);
            flat.now = flat.now.plusSeconds(59);
            sink.idle();
            assertThat(sizes()).isEmpty();
            flat.now = flat.now.plusSeconds(1);
            sink.idle();
            assertThat(sizes()).containsExactly(2L);
        }
    }

    @Test
    void namesFilesInOrderWhenTheClockGoesBack() {
        flat.deliver(notes(1, 1));
        flat.now = flat.now.minusSeconds(3600);
        flat.deliver(notes(2, 3));
        assertThat(sizes()).containsExactly(1L, 2L);
    }

    @Test
    void dropsATransactionThatNeverEnds() {
        flat.deliver(notes(1, 1), notes(2, 9).slice(0, 3));
        flat.deliver(notes(20, 29).slice(0, 3), notes(30, 31), notes(40, 49).slice(0, 3));
        try (Sink sink = flat.open()) {
            sink.reset(Bookmark.at(null));
        }
        flat.deliver(notes(50, 50));
        assertThat(flat.changes()).extracting(change -> change.after().text(0)).containsExactly("1", "30", "31", "50");
    }

    @Test
    void closesItsFilesWhenALegStopsCleanly() throws InterruptedException {
        MemoryLog log = new MemoryLog();
        Leg leg = new Leg(
                new LegDefinition(
                        "orders", log::source, flat.target()::sink, () -> {}, Map.of(), Set.of(), Set.of(), 1 << 20),
                Clock.systemUTC());
        Thread thread = new Thread(() -> leg.run(leg::commit));
        thread.start();
        await().until(() -> leg.status().caughtUpTo() != null);
        log.commit(Note.range(1, 3));
        await().until(() -> leg.status().changes() == 3);
        assertThat(sizes()).isEmpty();
        leg.stop();
        thread.join();
        assertThat(sizes()).containsExactly(3L);
    }

    @Test
    void fencesOffAProcessWithAnotherStateDirectoryUntilItTakesOver(@TempDir Path otherState) {
        try (Sink first = flat.open()) {
            first.commit(List.of(notes(1, 1)), Bookmark.at("1"), null);
            flat.state = otherState;
            assertThatThrownBy(() -> flat.deliver(notes(1, 1))).hasMessageContaining("directory-taken");
            try (Sink second = flat.open()) {
                second.reset(Bookmark.at(null));
            }
            assertThatThrownBy(first::finish).hasMessageContaining("directory-taken");
        }
        assertThat(sizes()).isEmpty();
    }

    @Test
    void aLegWithAnotherStateDirectoryStopsBeforeItReadsItsSource(@TempDir Path otherState) {
        flat.deliver(notes(1, 1));
        flat.state = otherState;
        Leg spare = new Leg(
                new LegDefinition(
                        "orders",
                        new MemoryLog()::source,
                        flat.target()::sink,
                        () -> {},
                        Map.of(),
                        Set.of(),
                        Set.of(),
                        1 << 20),
                Clock.systemUTC());

        assertThatThrownBy(() -> spare.store(new Request.Refresh(List.of(), List.of())))
                .hasMessageContainingAll("directory-taken", "--only");
    }

    @Test
    void hardensWhatIsLeftWhenItIsRemoved() {
        try (Sink sink = flat.open()) {
            sink.commit(List.of(notes(1, 2)), Bookmark.at("1"), null);
        }
        assertThat(flat.target().remove()).hasSize(1);
        assertThat(sizes()).containsExactly(2L);
        assertThat(flat.names()).noneMatch(name -> name.startsWith("."));
        try (Sink sink = flat.target().sink()) {
            assertThat(sink.open()).isEmpty();
        }
    }

    @Test
    void writesAThousandTablesWithFewOpenFiles() {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        List<Change> changes = new ArrayList<>();
        for (int count = 0; count < 3000; count++) {
            Table table = new Table(new TableName("", "t" + count % 1000), Note.TABLE.columns(), List.of("id"));
            changes.add(new Change.Insert(table, Row.of("" + count, "x".repeat(2000))));
        }
        AtomicLong most = new AtomicLong();
        AtomicLong steps = new AtomicLong();
        long before = system.getOpenFileDescriptorCount();
        flat.server = new WatchedServer(() -> {
            if (steps.incrementAndGet() % 100 == 0) {
                most.accumulateAndGet(system.getOpenFileDescriptorCount(), Math::max);
            }
        });
        flat.deliver(Transaction.whole("1", Instant.EPOCH, "1", changes));
        assertThat(most.get()).isBetween(1L, before + 50);
        assertThat(sizes()).hasSize(1000).containsOnly(3L);
        assertThat(new HashSet<>(flat.changes())).isEqualTo(new HashSet<>(changes));
    }

    @ParameterizedTest
    @EnumSource(names = {"FTP", "SFTP"})
    void writesToAServer(TestServer.Protocol protocol, @TempDir Path home) throws IOException {
        try (TestServer server = new TestServer(protocol, home)) {
            flat.server = server.connection();
            assertThat(flat.target().check(List.of(Note.TABLE))).isEmpty();
            flat.deliver(Note.inserting(Note.awkward()));
            assertThat(flat.changes()).isEqualTo(Note.inserting(Note.awkward()).changes());
            assertThat(flat.names()).noneMatch(name -> name.endsWith(".part"));
        }
    }

    private List<Long> sizes() {
        return flat.files().values().stream().map(text -> text.lines().count()).toList();
    }

    private static Transaction notes(int first, int last) {
        return Note.inserting(Note.range(first, last));
    }
}
