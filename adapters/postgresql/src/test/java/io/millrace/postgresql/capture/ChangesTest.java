package io.millrace.postgresql.capture;

import static io.millrace.jdbc.log.DrivenSource.changes;
import static io.millrace.jdbc.log.DrivenSource.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.leg.Source;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.Row;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.postgresql.Sql;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class ChangesTest extends CaptureFixture {
    @Test
    void ordersInterleavedTransactionsByCommitAndLeavesOutWhatWasRolledBack() throws SQLException, IOException {
        createItems(0);
        pipeline.catchUp();
        try (Connection first = openTransaction("INSERT INTO items VALUES (1, 'begun first')");
                Connection undone = openTransaction("INSERT INTO items VALUES (9, 'undone')")) {
            try (Connection copier = database.connect()) {
                copier.unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY items (id) FROM STDIN", new StringReader("2\n3\n4\n"));
            }
            Sql.execute(first, "SAVEPOINT s; INSERT INTO items VALUES (8, 'undone'); ROLLBACK TO s");
            first.commit();
            undone.rollback();
        }
        List<Entry> entries = pipeline.catchUp();
        assertThat(only(Transaction.class, entries)).hasSize(2);
        assertThat(changes(entries))
                .extracting(change -> change.after().text(0))
                .containsExactly("2", "3", "4", "1");
    }

    @Test
    void keepsATransactionThatJustFitsInOnePiece() {
        createItems(0);
        pipeline.catchUp();
        List<Entry> entries = after(
                "INSERT INTO items VALUES (0)",
                "INSERT INTO items SELECT generate_series(1, " + Source.BATCH_CHANGES + ")");
        assertThat(only(Transaction.class, entries)).hasSize(2).allMatch(Transaction::last);
    }

    @Test
    void givesLargeRowsInSmallBatches() throws SQLException {
        createItems(0);
        String insert = "INSERT INTO items SELECT n, repeat('x', 5000000) FROM generate_series(%d, %d) n";
        pipeline.execute(insert.formatted(1, 3));
        assertThat(only(Transaction.class, pipeline.catchUp())).hasSize(3);
        assertThat(only(Transaction.class, after(insert.formatted(4, 6)))).hasSize(3);
        pipeline.assertEqual("public.items");
    }

    @Test
    void tellsWhichTablesLogOnlyTheKeyOfAnOldRow() {
        createItems(0);
        TableName items = TableName.parse("public.items");
        assertThat(pipeline.definition().checkOldRows().apply(items))
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.code()).isEqualTo("no-old-rows");
                    pipeline.execute(problem.fix());
                });
        assertThat(pipeline.definition().checkOldRows().apply(items)).isEmpty();
    }

    @Test
    void keepsALargeValueThatAnUpdateLeavesUnchanged() throws SQLException {
        createItems(0);
        pipeline.catchUp();
        List<Change> changes = changes(after(
                "INSERT INTO items VALUES (1, " + LARGE + "); UPDATE items SET id = id; UPDATE items SET id = 2",
                "ALTER TABLE items REPLICA IDENTITY FULL",
                "UPDATE items SET id = 3"));
        assertThat(changes.get(1).before()).isNull();
        assertThat(changes.get(1).after()).hasToString("('1', ABSENT)");
        assertThat(changes.get(2).before()).hasToString("('1', ABSENT)");
        assertThat(changes.get(3).after().hasAbsent()).isFalse();
        assertThat(changes.get(3).table().key()).containsExactly("id");
        pipeline.assertEqual("public.items");
    }

    @Test
    void keepsAKeyThatIsStoredOutOfLine() throws SQLException {
        pipeline.execute(
                "CREATE TABLE long (k text PRIMARY KEY, n int); ALTER TABLE long ALTER k SET STORAGE EXTERNAL",
                "INSERT INTO long VALUES (left(" + LARGE + ", 2400), 1)");
        pipeline.catchUp();
        after("UPDATE long SET n = 2");
        pipeline.assertEqual("public.long");
    }

    @Test
    void treatsATableWithADeferrableKeyAsKeyless() throws SQLException {
        pipeline.execute(
                "CREATE TABLE seats (id int PRIMARY KEY DEFERRABLE, who text)",
                "INSERT INTO seats VALUES (1, 'a'), (2, 'b')");
        assertThat(pipeline.definition().check()).extracting(Problem::code).containsExactly("no-replica-identity");
        after("ALTER TABLE seats REPLICA IDENTITY FULL");
        after("UPDATE seats SET id = 3 - id");
        assertThat(pipeline.mirror.shape("public.seats").hasKey()).isFalse();
        pipeline.assertEqual("public.seats");
    }

    @Test
    void takesTheKeyFromTheIdentityIndex() throws SQLException {
        pipeline.execute("""
                CREATE TABLE codes (id int PRIMARY KEY, a int NOT NULL, b int NOT NULL);
                CREATE UNIQUE INDEX by_code ON codes (b, a) INCLUDE (id);
                ALTER TABLE codes REPLICA IDENTITY USING INDEX by_code; INSERT INTO codes VALUES (1, 2, 3)""");
        pipeline.catchUp();
        after("UPDATE codes SET id = 9", "UPDATE codes SET a = 9");
        assertThat(pipeline.mirror.shape("public.codes").key()).containsExactly("b", "a");
        pipeline.assertEqual("public.codes");
    }

    @Test
    void givesWholeOldRowsOfAKeylessTable() throws SQLException {
        pipeline.execute(
                "CREATE TABLE heap (n int, doc json); ALTER TABLE heap REPLICA IDENTITY FULL",
                "INSERT INTO heap VALUES (NULL, '{}'), (NULL, '{}'), (NULL, '{}')");
        pipeline.catchUp();
        List<Change> changes =
                changes(after("UPDATE heap SET n = 1 WHERE ctid = '(0,1)'", "DELETE FROM heap WHERE ctid = '(0,2)'"));
        assertThat(changes).extracting(Change::before).containsExactly(Row.of(null, "{}"), Row.of(null, "{}"));
        pipeline.assertEqual("public.heap");
    }

    @Test
    void givesEachInheritedRowOnceAndFollowsTruncationOfSeveralTables() throws SQLException {
        createItems(2);
        pipeline.execute(
                "CREATE TABLE special (extra int, PRIMARY KEY (id)) INHERITS (items)",
                "INSERT INTO special VALUES (5)");
        pipeline.catchUp();
        after("UPDATE items SET name = 'all'");
        pipeline.assertEqual("public.items", "public.special");
        List<Entry> entries = after("TRUNCATE items");
        assertThat(changes(entries)).hasSize(2).allMatch(Change.Truncate.class::isInstance);
        assertThat(only(LoadBegin.class, entries)).isEmpty();
    }

    @Test
    void takesAnyName() throws SQLException {
        String table = "\"Odd.Schema\".\"se\"\"lect?'漢\\\"";
        pipeline.execute(
                "CREATE SCHEMA \"Odd.Schema\"; CREATE TABLE " + table + " (\"From?\" text PRIMARY KEY, \"a.b\" int)",
                "INSERT INTO " + table + " SELECT '{?' || n FROM generate_series(1, 11000) n");
        pipeline.tables = List.of("\"Odd.Schema\".*");
        pipeline.catchUp();
        after("UPDATE " + table + " SET \"a.b\" = 1 WHERE \"From?\" = '{?5'");
        pipeline.assertEqual(table);
    }

    @Test
    void catchesUpOnlyAfterAsynchronousCommits() throws SQLException {
        createItems(0);
        pipeline.catchUp();
        for (int id = 0; id < 5; id++) {
            after("SET synchronous_commit = off", "INSERT INTO items VALUES (" + id + ")");
            pipeline.assertEqual("public.items");
        }
    }

    @Test
    void swapsTwoKeysWithoutDoublingARow() {
        createItems(2);
        pipeline.catchUp();
        after("UPDATE items SET id = -id; UPDATE items SET id = 3 + id");
        assertThat(pipeline.mirror.rows("public.items")).containsExactly("1|item 2", "2|item 1");
    }
}
