package io.millrace.postgresql.capture;

import static io.millrace.jdbc.log.DrivenSource.changes;
import static io.millrace.jdbc.log.DrivenSource.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.leg.Source;
import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.TableName;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlterationsTest extends CaptureFixture {
    private static final String PARTITIONED = """
            CREATE TABLE parts (id int PRIMARY KEY, name text) PARTITION BY RANGE (id);
            CREATE TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (10);
            CREATE TABLE high (name text, id int NOT NULL); ALTER TABLE parts ATTACH PARTITION high FOR VALUES FROM (10) TO (20);
            INSERT INTO parts VALUES (1, 'one'), (11, 'eleven')""";

    @Test
    void followsHarmlessAlterationsWithoutALoad() throws SQLException {
        createItems(3);
        pipeline.catchUp();
        for (String alteration : List.of(
                "ALTER TABLE items ADD note varchar(5); INSERT INTO items VALUES (4, 'a', 'b')",
                "VACUUM FULL items",
                "ALTER TABLE items ADD tags int[] NOT NULL DEFAULT '{1,2}'; INSERT INTO items VALUES (5)",
                "ALTER TABLE items ALTER note TYPE varchar(50)",
                "ALTER TABLE items ADD quiet numeric DEFAULT 1.50",
                "ALTER TABLE items DROP name",
                "CREATE INDEX ON items (note); ALTER TABLE items ALTER quiet SET NOT NULL")) {
            assertThat(only(LoadBegin.class, after(alteration))).as(alteration).isEmpty();
            assertThat(pipeline.mirror.shape("public.items"))
                    .isEqualTo(pipeline.definition().tables().get(0));
            pipeline.assertEqual("public.items");
        }
    }

    @Test
    void givesEachChangeTheShapeOfItsTimeAndTheNewShapeAfterThem() throws SQLException {
        createItems(1);
        pipeline.catchUp();
        pipeline.stop();
        List<Entry> entries = after(
                "INSERT INTO items VALUES (2, NULL)",
                "ALTER TABLE items ADD a int DEFAULT 7",
                "UPDATE items SET name = 'two' WHERE id = 2",
                "ALTER TABLE items ADD b int DEFAULT 8, ALTER name SET NOT NULL");
        assertThat(changes(entries))
                .extracting(change -> change.table().columns().size())
                .containsExactly(2, 3);
        assertThat(changes(entries).get(0).table().columns().get(1).nullable()).isTrue();
        assertThat(entries).hasSize(3).last().isInstanceOf(Reshape.class);
        pipeline.assertEqual("public.items");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE items ADD luck int DEFAULT (random() * 1000)::int",
                "ALTER TABLE items ALTER id TYPE int USING id + 100; UPDATE items SET name = 'x'",
                "ALTER TABLE items RENAME name TO title",
                "ALTER TABLE items DROP name; ALTER TABLE items ADD name text",
                "ALTER TABLE items ADD a int;; UPDATE items SET a = id;; ALTER TABLE items RENAME a TO b",
                "ALTER TABLE items ADD a int DEFAULT 5;; VACUUM FULL items",
                "ALTER TABLE items DROP CONSTRAINT items_pkey, ADD PRIMARY KEY (name)",
                "INSERT INTO items VALUES (7);; DROP TABLE items; CREATE TABLE items AS SELECT 9 AS id, 'new' AS name;"
                        + " ALTER TABLE items ADD PRIMARY KEY (id)",
                "ALTER TABLE items RENAME TO away;; DELETE FROM away WHERE id = 1;; ALTER TABLE away RENAME TO items",
                "ALTER PUBLICATION $ DROP TABLE items;; DELETE FROM items WHERE id = 1",
                "ALTER PUBLICATION $ SET TABLE items WHERE (id > 1);; DELETE FROM items WHERE id = 1"
            })
    void reloadsATableWhoseRowsChangedWithoutTheLog(String transactions) throws SQLException {
        createItems(3);
        pipeline.catchUp();
        pipeline.stop();
        assertReloads("public.items", transactions.replace("$", pipeline.slot).split(";;"));
    }

    @Test
    void beginsTheReloadBeforeChangesThatDependOnIt() throws SQLException {
        pipeline.execute(PARTITIONED);
        pipeline.pace = Pace.NORMAL;
        pipeline.catchUp();
        pipeline.execute(
                "CREATE TABLE joined AS SELECT 21 AS id, 'old' AS name; ALTER TABLE joined ALTER id SET NOT NULL",
                "ALTER TABLE parts ATTACH PARTITION joined FOR VALUES FROM (20) TO (30); UPDATE parts SET name = 'new'");
        pipeline.runUntil(batch -> !only(LoadEnd.class, batch.entries()).isEmpty());
        pipeline.assertEqual("public.parts");
    }

    @Test
    void neverTellsOfAReloadedTablesShapeAheadOfTheLog() throws SQLException {
        createItems(1);
        pipeline.catchUp();
        pipeline.stop();
        List<Entry> entries = after(
                "INSERT INTO items VALUES (2)",
                "ALTER TABLE items RENAME name TO title",
                "INSERT INTO items VALUES (3)",
                "ALTER TABLE items RENAME title TO label");
        assertThat(only(LoadBegin.class, entries))
                .extracting(begin -> begin.tables().get(0).columns().get(1).name())
                .containsExactly("name", "title", "label");
        pipeline.assertEqual("public.items");
    }

    @Test
    void reloadsAfterAnEnumLabelIsRenamed() throws SQLException {
        pipeline.execute(
                "CREATE TYPE mood AS ENUM ('sad'); CREATE TABLE moods (id int PRIMARY KEY, m mood)",
                "INSERT INTO moods VALUES (1, 'sad')");
        pipeline.catchUp();
        assertThat(only(LoadBegin.class, after("ALTER TYPE mood ADD VALUE 'glad'")))
                .isEmpty();
        assertReloads("public.moods", "ALTER TYPE mood RENAME VALUE 'sad' TO 'blue'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "mood; '$'; false",
                "mood[]; ARRAY[['s \"a,d\\', NULL], ['NULL', '$']]::mood[]; false",
                "pair; ROW(1, '$'); true"
            })
    void reloadsAfterAnEnumLabelIsAddedAndRenamedUnseen(String type, String value, boolean nested) throws SQLException {
        pipeline.execute(
                "CREATE TYPE mood AS ENUM ('s \"a,d\\', 'NULL'); CREATE TYPE pair AS (n int, m mood)",
                "CREATE TABLE moods (id int PRIMARY KEY, m " + type + ")");
        pipeline.catchUp();
        pipeline.stop();
        List<Entry> added = after(
                "ALTER TYPE mood ADD VALUE 'calm'", "INSERT INTO moods VALUES (1, " + value.replace("$", "calm") + ")");
        assertThat(only(LoadBegin.class, added).isEmpty()).isEqualTo(!nested);
        pipeline.stop();

        assertReloads(
                "public.moods",
                "ALTER TYPE mood ADD VALUE 'gald'",
                "INSERT INTO moods VALUES (2, " + value.replace("$", "gald") + ")",
                "ALTER TYPE mood RENAME VALUE 'gald' TO 'glad'");
    }

    @Test
    void remembersARenamedLabelInThePartOfATransactionThatWasGivenOut() throws SQLException {
        pipeline.execute("CREATE TYPE mood AS ENUM ('sad'); CREATE TABLE moods (id int PRIMARY KEY, m mood)");
        pipeline.catchUp();
        pipeline.stop();
        pipeline.execute(
                "ALTER TYPE mood ADD VALUE 'gald'",
                "INSERT INTO moods SELECT n, CASE n WHEN %1$d + 5 THEN 'gald' ELSE 'sad' END::mood FROM generate_series(1, 3 * %1$d) n"
                        .formatted(Source.BATCH_CHANGES),
                "ALTER TYPE mood RENAME VALUE 'gald' TO 'glad'");
        pipeline.runUntil(Batch::endsInsideTransaction);
        pipeline.runUntil(Batch::endsInsideTransaction);
        pipeline.stop();

        assertReloads("public.moods");
    }

    @Test
    void givesPartitionsRowsUnderTheRootsName() throws SQLException {
        pipeline.execute(PARTITIONED);
        pipeline.catchUp();
        List<Entry> entries = after(
                "UPDATE parts SET id = 12 WHERE id = 1",
                "CREATE TABLE born PARTITION OF parts FOR VALUES FROM (20) TO (30); INSERT INTO born VALUES (21)",
                "CREATE TABLE empty (LIKE parts); ALTER TABLE parts ATTACH PARTITION empty FOR VALUES FROM (30) TO (40)",
                "ALTER TABLE parts ADD n int DEFAULT 3");
        assertThat(only(LoadBegin.class, entries)).isEmpty();
        assertThat(pipeline.mirror.tables()).containsExactly(TableName.parse("public.parts"));
        pipeline.assertEqual("public.parts");
    }

    @Test
    void reloadsWhenAPartitionBringsOrTakesRows() throws SQLException {
        pipeline.execute(PARTITIONED);
        pipeline.tables = List.of("parts");
        pipeline.catchUp();
        assertReloads("public.parts", "INSERT INTO parts VALUES (12)", "ALTER TABLE parts DETACH PARTITION high");
        assertReloads("public.parts", "ALTER TABLE parts ATTACH PARTITION high FOR VALUES FROM (10) TO (20)");
        assertReloads("public.parts", "TRUNCATE low");
        assertReloads("public.parts", """
                CREATE TABLE filled (LIKE parts); INSERT INTO filled VALUES (25);
                ALTER TABLE parts ATTACH PARTITION filled FOR VALUES FROM (20) TO (30)""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP TABLE brief", "ALTER TABLE parts DETACH PARTITION brief"})
    void reloadsAfterAPartitionHasComeAndGoneUnseen(String removal) throws SQLException {
        pipeline.execute(PARTITIONED);
        pipeline.tables = List.of("parts");
        pipeline.catchUp();
        pipeline.stop();
        assertReloads(
                "public.parts",
                "CREATE TABLE brief PARTITION OF parts FOR VALUES FROM (20) TO (30); INSERT INTO parts VALUES (21)",
                removal);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE items DROP name;; ALTER TABLE items ADD name text",
                "ALTER TABLE items ADD a int DEFAULT 5;; VACUUM FULL items"
            })
    void judgesAlterationsTogetherWhileTheLogIsBehindThem(String alterations) throws SQLException {
        createItems(2);
        pipeline.execute("CREATE TABLE backlog (id int PRIMARY KEY)");
        pipeline.catchUp();
        pipeline.stop();
        pipeline.execute(
                "INSERT INTO backlog SELECT generate_series(1, 5000)",
                alterations.split(";;", -1)[0]);
        pipeline.runUntil(Batch::endsInsideTransaction);
        pipeline.stop();
        assertReloads("public.items", alterations.split(";;", -1)[1]);
    }

    @Test
    void reloadsAfterChangesUnderANameThatAnotherTableOnceHad() throws SQLException {
        createItems(2);
        pipeline.execute("CREATE TABLE away (id int PRIMARY KEY, name text)");
        pipeline.catchUp();
        after("DROP TABLE away");
        pipeline.stop();
        assertReloads(
                "public.items",
                "ALTER TABLE items RENAME TO away",
                "INSERT INTO away VALUES (3)",
                "ALTER TABLE away RENAME TO items");
    }

    @Test
    void reloadsAfterACompositeGainsOrLosesAnAttribute() throws SQLException {
        pipeline.execute(
                "CREATE TYPE pair AS (a int, b int); CREATE TABLE pairs (id int PRIMARY KEY, p pair[])",
                "INSERT INTO pairs VALUES (1, ARRAY[(1, 2)::pair])");
        pipeline.catchUp();
        assertThat(only(LoadBegin.class, after("ALTER TYPE pair RENAME ATTRIBUTE a TO z")))
                .isEmpty();
        assertReloads("public.pairs", "ALTER TYPE pair DROP ATTRIBUTE b, ADD ATTRIBUTE b int");
        assertReloads("public.pairs", "ALTER TYPE pair ADD ATTRIBUTE c int");
    }

    @Test
    void reloadsWhenAGeneratedColumnThatTheLogLackedBecomesOrdinary() throws SQLException {
        pipeline.execute(
                "CREATE TABLE sums (id int PRIMARY KEY, twice int GENERATED ALWAYS AS (id * 2) STORED)",
                "INSERT INTO sums VALUES (1)");
        pipeline.catchUp();
        assertReloads("public.sums", "ALTER TABLE sums ALTER twice DROP EXPRESSION");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void beginsTheReloadBeforeALargeTransactionThatCallsForItLate(boolean running) throws SQLException {
        createItems(2);
        pipeline.execute("CREATE TABLE bulk (id int PRIMARY KEY)");
        pipeline.pace = Pace.NORMAL;
        pipeline.catchUp();
        pipeline.execute("INSERT INTO bulk VALUES (0)");
        pipeline.runUntil(batch -> batch.changeCount() > 0);
        if (!running) {
            pipeline.stop();
        }
        pipeline.execute("""
                INSERT INTO bulk SELECT generate_series(1, 5000);
                ALTER TABLE items ALTER id TYPE bigint USING id + 100; UPDATE items SET name = 'moved'""");
        pipeline.runUntil(batch -> !only(LoadEnd.class, batch.entries()).isEmpty());
        pipeline.assertEqual("public.items", "public.bulk");
    }

    @Test
    void followsARenamedSchema() throws SQLException {
        pipeline.execute("CREATE SCHEMA early; CREATE TABLE early.notes (id int PRIMARY KEY)");
        pipeline.tables = List.of("notes");
        pipeline.catchUp();
        after("INSERT INTO early.notes VALUES (1)");
        after("ALTER SCHEMA early RENAME TO late");
        after("INSERT INTO late.notes VALUES (2)");
        pipeline.assertEqual("late.notes");
    }

    @Test
    void followsTheTruncationOfAPartitionedTable() throws SQLException {
        pipeline.execute(PARTITIONED);
        pipeline.catchUp();
        assertThat(changes(after("TRUNCATE parts; INSERT INTO parts VALUES (2)"))
                        .get(0))
                .isInstanceOf(Change.Truncate.class);
        pipeline.assertEqual("public.parts");
    }

    private void assertReloads(String table, String... transactions) throws SQLException {
        assertThat(only(LoadBegin.class, after(transactions)))
                .isNotEmpty()
                .allMatch(begin -> begin.reason() == Reason.REFRESH);
        pipeline.assertEqual(table);
        pipeline.start();
        assertThat(pipeline.catchUp()).isEmpty();
    }
}
