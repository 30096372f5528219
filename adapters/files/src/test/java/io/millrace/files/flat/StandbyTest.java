package io.millrace.files.flat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.contracts.Note;
import io.millrace.files.transport.FileServer;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandbyTest {
    private Path home;
    private FlatFixture owner;
    private FlatFixture standby;

    @BeforeEach
    void setUp(@TempDir Path directory) {
        home = directory;
        owner = new FlatFixture(home);
        standby = new FlatFixture(home);
        standby.state = home.resolve("standby");
        owner.shared = new MemorySharedState();
        standby.shared = owner.shared;
    }

    @Test
    void writesEachChangeOnceWhereverTheOwnerFreezesAndWakes(@TempDir Path runs) {
        AtomicInteger steps = new AtomicInteger();
        int freeze = 0;
        do {
            int at = ++freeze;
            setUp(runs.resolve("run-" + at));
            hold(owner, 1);
            steps.set(0);
            owner.server = new WatchedServer(() -> {
                if (steps.incrementAndGet() == at) {
                    finish(standby, 3);
                }
            });
            try {
                finish(owner, 2);
            } catch (ProblemException e) {
                assertThat(e.lasting()).as(e.getMessage()).isFalse();
            }
            owner.server = FileServer.LOCAL;
            finish(owner, 4);
            assertThat(owner.changes())
                    .as("frozen at step %d", at)
                    .isEqualTo(Note.inserting(Note.range(1, 4)).changes());
            assertThat(owner.names()).hasSize(1 + 2 * owner.manifests().size());
        } while (freeze <= steps.get());
    }

    @Test
    void stopsWhereTheDirectoryIsNotShared() throws IOException {
        hold(owner, 1);
        Path claim = owner.out.resolve(".millrace-orders.etl");
        Files.move(claim, home.resolve("claim"));
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> finish(standby, 2)).hasMessageContaining("directory-not-shared");
        }
        assertThat(standby.names()).isEmpty();
        Files.move(home.resolve("claim"), claim);
        finish(standby, 2);
        assertHardened(2);
    }

    @Test
    void keepsWhatWasCommittedWhileStateWasNotShared() {
        for (int number = 1; number <= 4; number++) {
            owner.shared = number % 2 == 0 ? standby.shared : null;
            hold(owner, number);
        }
        finish(standby, 4);
        assertHardened(4);
    }

    @Test
    void goesByTheCopyAndNotByAnOlderSpoolAfterRemoval() {
        hold(owner, 1);
        assertThat(standby.target().remove()).hasSize(1);
        owner.target().remove();
        assertHardened(1);
        assertThat(owner.names()).hasSize(2);
    }

    @Test
    void standbyThatStartsFirstLeavesTheCopyToTheLastOwner() {
        owner.shared = null;
        hold(owner, 1);
        assertThatThrownBy(() -> finish(standby, 2)).hasMessageContaining("directory-taken");
        owner.shared = standby.shared;
        hold(owner, 1);
        finish(standby, 2);
        assertHardened(2);
    }

    private void assertHardened(int last) {
        assertThat(owner.changes())
                .isEqualTo(Note.inserting(Note.range(1, last)).changes());
    }

    private static void hold(FlatFixture machine, int last) {
        try (Sink sink = machine.target().sink()) {
            goOn(sink, last);
        }
    }

    private static void finish(FlatFixture machine, int last) {
        try (Sink sink = machine.target().sink()) {
            goOn(sink, last);
            sink.finish();
        }
    }

    private static void goOn(Sink sink, int last) {
        int done = sink.open().map(found -> Integer.parseInt(found.position())).orElse(0);
        sink.verify();
        for (int next = done + 1; next <= last; next++) {
            sink.commit(List.of(Note.inserting(Note.range(next, next))), Bookmark.at("" + next), null);
        }
    }
}
