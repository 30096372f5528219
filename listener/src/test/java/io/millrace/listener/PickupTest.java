package io.millrace.listener;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.leg.Source;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.model.Transaction;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class PickupTest extends DropTest {
    @Test
    void takesOldestFirstInOneBatchAndArchives() throws IOException {
        in.put("b.csv", "id,name\n1,b\n");
        in.put("a.csv", "id,name\n2,a\n3,a\n");

        assertThat(in.run()).containsExactly("insert 1,b", "insert 2,a", "insert 3,a");
        assertThat(in.transactions).hasSize(2).allMatch(Transaction::last);
        assertThat(in.files()).containsExactly("archive/a.csv", "archive/b.csv");
        assertThat(in.run()).isEmpty();
    }

    @Test
    void takesMatchingFilesByNameFromSubdirectories() throws IOException {
        for (String name : List.of(
                "z/ORD2.CSV",
                "ord1.txt",
                "ord3.csv.part",
                ".ord.csv",
                "other.csv",
                "ord-old.csv",
                "archive/ord0.csv")) {
            in.put(name, "name\n" + name + "\n");
        }

        assertThat(in.with("include: 'ord*.{csv,txt}*', exclude: '*-old.*', subdirectories: true, order: name")
                        .run())
                .containsExactly("insert ord1.txt", "insert z/ORD2.CSV");
        assertThat(in.files()).contains("archive/z/ORD2.CSV", "ord3.csv.part");
    }

    @Test
    void waitsForTriggerWhichGoesWithTheFile() throws IOException {
        in.with("pickup: trigger, trigger-extension: ok, settle: 1h");
        in.put("a.csv", "id\n1\n");
        in.put("b.csv", "id\n2\n");
        in.put("c.csv", "id\n3");
        assertThat(in.run()).isEmpty();

        in.put("a.csv.ok", "");
        in.put("c.OK", "");
        assertThat(in.run()).containsExactly("insert 1", "insert 3");
        assertThat(in.files())
                .containsExactly("archive/a.csv", "archive/a.csv.ok", "archive/c.OK", "archive/c.csv", "b.csv");
    }

    @Test
    void discardsOnlyAfterAcknowledgement() throws IOException {
        in.with("discard: delete").put("a.csv", "id\n1\n");
        try (Source source = in.open()) {
            assertThat(in.catchUp(source, false)).hasSize(1);
        }
        assertThat(in.files()).containsExactly("a.csv");

        assertThat(in.with("discard: delete, watch: 0s").run()).isEmpty();
        assertThat(in.files()).isEmpty();
        assertThat(in.home.resolve("state/files/orders/deleted")).isEmptyDirectory();
    }

    @Test
    void takesKeptFileOnceAndThenOnlyWhatIsAppended() throws IOException {
        in.with("discard: keep").put("a.csv", "id\n1\n");
        assertThat(in.run()).containsExactly("insert 1");
        in.put("a.csv", "id\n1\n");
        assertThat(in.run()).isEmpty();
        in.append("a.csv", "2\n");
        assertThat(in.run()).containsExactly("insert 2");
        in.put("a.csv", "id\n3\n4\n5\n");
        assertThat(in.run()).hasSize(3);
        assertThat(in.files()).containsExactly("a.csv");
    }

    @Test
    void loadsNewContentUnderAnOldNameAndOverwritesNothing() throws IOException {
        for (String id : List.of("1", "2", "2", "1")) {
            in.put("a.csv", "id\n" + id + "\n");
            in.run();
        }

        assertThat(in.changes()).containsExactly("insert 1", "insert 2", "insert 1");
        assertThat(in.files()).hasSize(4).allMatch(name -> name.matches("archive/a(\\.\\w+-\\d)?\\.csv"));

        in.with("resent: load").put("a.csv", "id\n1\n");
        assertThat(in.run()).containsExactly("insert 1");
    }

    @Test
    void keepsNewFileThatTookTheNameBetweenLoadAndArchive() throws IOException {
        in.put("a.csv", "id\n1\n");
        try (Source source = in.open()) {
            in.catchUp(source, false);
        }
        in.put("a.csv", "id\n2\n");

        assertThat(in.run()).containsExactly("insert 2");
    }

    @Test
    void finishesLargeFileThatWasReplacedWhileItWasSent() throws IOException {
        in.put("a.csv", "id\n" + "old\n".repeat(30_000));
        try (Source source = in.open()) {
            await().until(() ->
                    in.step(source, true).filter(Batch::endsInsideTransaction).isPresent());
        }
        in.put("a.csv", "id\nnew\n");
        in.run();

        assertThat(in.changes()).hasSize(30_001).last().isEqualTo("insert new");
        assertThat(in.home.resolve("state/files/orders")).isDirectoryNotContaining("glob:**.changes");
    }

    @Test
    void stopsAtTheLimitsOfOneRun() throws IOException {
        for (int id = 1; id <= 6; id++) {
            in.put(id + ".csv", "id\n" + id + "\n" + id + "\n");
        }

        assertThat(in.allowing(1L, null).run()).hasSize(2);
        assertThat(in.allowing(null, 3L).run()).hasSize(4);
    }

    @Test
    void refusesBookmarkThatDoesNotFitTheLedger() throws IOException {
        in.run();
        Position old = in.bookmark;
        in.put("a.csv", "id\n1\n");
        in.run();

        assertThatThrownBy(in.define().source()::requireFirstRun).hasMessageContaining("bookmark-lost");
        in.bookmark = old;
        assertThatThrownBy(in::run).hasMessageContaining("position-gone");
        assertThat(in.define().remove()).hasSize(1);
        assertThatThrownBy(in::run).hasMessageContaining("ledger-lost");
    }

    @Test
    void refusesNewerLedgerAndSecondProcess() throws SQLException {
        try (Source first = in.open()) {
            assertThatThrownBy(in::run).hasMessageContaining("(standby)");
        }
        try (Connection ledger =
                        DriverManager.getConnection("jdbc:sqlite:" + in.home.resolve("state/files/orders/ledger.db"));
                Statement statement = ledger.createStatement()) {
            statement.execute("PRAGMA user_version = 2");
        }

        assertThatThrownBy(in::run).hasMessageContaining("newer-format");
    }

    @Test
    void checksWithoutChangingAnything() throws IOException {
        in.with("key: id, file-name-column: source").put("a.csv", "ID,name\n1,a\n");

        assertThat(in.define().check()).isEmpty();
        assertThat(in.define().tables()).singleElement().hasToString("orders(id text, name text, source text)");
        assertThat(in.home.resolve("state")).doesNotExist();
        assertThat(in.with("directory: missing").define().check())
                .singleElement()
                .asString()
                .contains("missing cannot be listed");
    }

    @Test
    void refusesToTakeTheConfigFile() {
        assertThatThrownBy(in.with("directory: .")::define).hasMessageContaining("the config file itself");
        assertThat(in.with("directory: ., include: '*.csv'").define().check()).isEmpty();
    }

    @Test
    void refusesSettingsThatContradictEachOther() {
        assertThatThrownBy(
                        in.with("contents: full-dump, reject: record, pickup: tail, archive-directory: ./in/")::define)
                .hasMessageContainingAll("compared by key", "would be deleted", "never a whole dump", "taken again");
    }
}
