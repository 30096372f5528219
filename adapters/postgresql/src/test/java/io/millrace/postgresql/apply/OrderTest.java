package io.millrace.postgresql.apply;

import static io.millrace.contracts.Changes.ABSENT;
import static io.millrace.contracts.Changes.delete;
import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.row;
import static io.millrace.contracts.Changes.table;
import static io.millrace.contracts.Changes.transaction;
import static io.millrace.contracts.Changes.update;
import static org.awaitility.Awaitility.await;

import io.millrace.contracts.Note;
import io.millrace.model.Change;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sets give what the source's order gives. */
class OrderTest extends OnTarget {
    @Test
    void keepsALargeValueThroughUpdatesAndKeyChanges() throws SQLException {
        Table scans = table("scans", "id int32", "note text", "scan text");
        target.apply(
                insert(scans, "1", "a", "first"), update(scans, "1", "b", ABSENT), insert(scans, "2", "a", "second"));
        target.apply(
                update(scans, row("1", ABSENT, ABSENT), row("9", "c", ABSENT)),
                update(scans, row("2", ABSENT, ABSENT), row("1", "d", ABSENT)),
                update(scans, row("9", ABSENT, ABSENT), row("2", "e", ABSENT)));
        assertRows("scans", "1|d|second", "2|e|first");
    }

    @Test
    void keepsTheTargetsOwnColumnsWithTheirRow() throws SQLException {
        target.execute(
                "CREATE TABLE notes (id int PRIMARY KEY, note text UNIQUE, mark text DEFAULT 'new')",
                "INSERT INTO notes VALUES (1, 'a', 'one'), (2, 'b', 'two'), (3, 'c', 'three')");
        target.apply(
                update(NOTES, "1", "x"),
                update(NOTES, "2", "a"),
                update(NOTES, "1", "b"),
                delete(NOTES, "3", ABSENT),
                insert(NOTES, "3", "c"));
        assertRows("notes", "1|b|one", "2|a|two", "3|c|new");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void satisfiesExclusionDeferrableAndCircularConstraints(boolean bypass) throws SQLException {
        target.execute(
                "CREATE TABLE rooms (id int PRIMARY KEY, stay int4range, EXCLUDE USING gist (stay WITH &&))",
                "CREATE TABLE seats (n int PRIMARY KEY DEFERRABLE, who text)",
                "CREATE TABLE hens (id int PRIMARY KEY, egg int NOT NULL)",
                "CREATE TABLE eggs (id int PRIMARY KEY, hen int NOT NULL REFERENCES hens ON DELETE RESTRICT)",
                "ALTER TABLE hens ADD FOREIGN KEY (egg) REFERENCES eggs");
        if (!bypass) {
            target.withoutBypass();
        }
        Table rooms = table("rooms", "id int32", "stay native");
        Table seats = table("seats", "n int32", "who text");
        Table hens = table("hens", "id int32", "egg int32");
        Table eggs = table("eggs", "id int32", "hen int32");
        target.apply(
                insert(rooms, "1", "[1,3)"),
                insert(rooms, "2", "[3,5)"),
                insert(seats, "1", "a"),
                insert(seats, "2", "b"));
        target.apply(
                update(rooms, "1", "[8,9)"),
                update(rooms, "2", "[1,4)"),
                update(rooms, "1", "[4,6)"),
                update(seats, row("1", "a"), row("2", "a")),
                update(seats, row("2", "b"), row("1", "b")),
                insert(hens, "1", "7"),
                insert(eggs, "7", "1"));
        assertRows("rooms", "1|[4,6)", "2|[1,4)");
        assertRows("seats", "1|b", "2|a");
        assertRows("hens, eggs", "1|7|7|1");
        target.apply(
                new Change.Truncate(hens), new Change.Truncate(eggs), insert(hens, "2", "8"), insert(eggs, "8", "2"));
        assertRows("hens, eggs", "2|8|8|2");
    }

    @Test
    void followsACascadeThatIsLargerThanOneSet() throws SQLException {
        target.execute(
                "CREATE TABLE notes (id int PRIMARY KEY, note text)",
                "CREATE TABLE parts (id int PRIMARY KEY, note int REFERENCES notes ON DELETE CASCADE, body text)",
                "INSERT INTO notes VALUES (1, 'a')",
                "INSERT INTO parts SELECT n, 1 FROM generate_series(1, 40) n");
        target.withoutBypass();
        Table parts = table("parts", "id int32", "note int32", "body text");
        String body = "x".repeat(1 << 19);
        target.apply(Stream.concat(
                        Stream.of(delete(NOTES, "1", ABSENT)),
                        IntStream.rangeClosed(1, 40).mapToObj(id -> delete(parts, "" + id, "1", body)))
                .toArray(Change[]::new));
        assertRows("SELECT count(*) FROM parts", "0");
        assertStops("target-drifted", transaction(delete(parts, "1", ABSENT, ABSENT)));
    }

    @Test
    void bypassesTriggersUnlessTheyAreMeantToFire() throws SQLException {
        target.execute(
                "CREATE TABLE notes (id int PRIMARY KEY, note text)",
                "CREATE TABLE seen (n serial, what text)",
                "CREATE FUNCTION see() RETURNS trigger LANGUAGE plpgsql AS"
                        + " 'BEGIN INSERT INTO seen (what) VALUES (TG_OP || NEW.note); RETURN NEW; END'",
                "CREATE TRIGGER see AFTER INSERT OR UPDATE ON notes FOR EACH ROW EXECUTE FUNCTION see()");
        target.apply(insert(NOTES, "1", "a"));
        target.close();
        target.execute("ALTER TABLE notes ENABLE ALWAYS TRIGGER see");
        target.apply(insert(NOTES, "2", "b"), update(NOTES, "2", "c"), update(NOTES, "1", "d"));
        assertRows("SELECT string_agg(what, ' ' ORDER BY n) FROM seen", "INSERTb UPDATEc UPDATEd");
        target.close();
        target.execute("ALTER TABLE notes ENABLE TRIGGER see");
        target.withoutBypass();
        assertStops("target-trigger", transaction(insert(NOTES, "3", "e"))).contains("GRANT SET ON PARAMETER");
    }

    @Test
    void keepsForeignKeysAndTriggersForASourceThatIsNotExact() throws SQLException {
        target.exact = false;
        target.execute(
                "CREATE TABLE staff (id int PRIMARY KEY, boss int REFERENCES staff)",
                "CREATE TABLE notes (id int PRIMARY KEY, note text)",
                "CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS"
                        + " 'BEGIN IF NEW.id = 0 THEN RETURN NULL; END IF; NEW.note = upper(NEW.note); RETURN NEW; END'",
                "CREATE TRIGGER shout BEFORE INSERT OR UPDATE ON notes FOR EACH ROW EXECUTE FUNCTION shout()");
        Table staff = table("staff", "id text", "boss text");
        target.apply(
                insert(staff, "1", "2"), insert(staff, "2", null), insert(NOTES, "1", "a"), insert(NOTES, "1", "b"));

        assertStops("row-rejected", transaction(insert(staff, "3", "1"), insert(staff, "4", "9")))
                .contains("key id='4'", "foreign key")
                .doesNotContain("bypass");
        assertStops("row-rejected", transaction(insert(NOTES, "0", "a"))).contains("a trigger skips it");
        assertRows("staff", "1|2", "2|null");
        assertRows("notes", "1|B");

        target.execute("ALTER ROLE " + target.asStranger() + " SET session_replication_role = replica");
        assertStops("constraints-bypassed");
    }

    @Test
    void changesExactlyOneOfEqualRowsWithNoKey() throws SQLException {
        Table log = table("log", "n int32", "doc json", "data bytes");
        Change twin = insert(log, null, "{\"a\": 1}", "AAE=");
        target.apply(twin, twin, twin, twin, insert(log, "1", "{\"a\":1}", null));
        target.apply(
                delete(log, null, "{\"a\": 1}", "AAE="),
                update(log, row(null, "{\"a\": 1}", "AAE="), row("2", "[]", ABSENT)));
        target.apply(delete(log, "1", "{\"a\":1}", null));
        assertRows("log", "null|{\"a\": 1}|\\x0001", "null|{\"a\": 1}|\\x0001", "2|[]|\\x0001");
        assertStops("target-drifted", transaction(delete(log, "2", "[ ]", "AAE=")))
                .contains("row n='2'");
    }

    @Test
    void writesToPartitionsAndLeavesInheritingTablesAlone() throws SQLException {
        target.execute(
                "CREATE TABLE notes (id int, note text, PRIMARY KEY (id, note)) PARTITION BY LIST (note)",
                "CREATE TABLE notes_a PARTITION OF notes FOR VALUES IN ('a')",
                "CREATE TABLE notes_rest PARTITION OF notes DEFAULT",
                "CREATE TABLE cities (id int PRIMARY KEY, name text)",
                "CREATE TABLE capitals () INHERITS (cities)",
                "INSERT INTO capitals VALUES (1, 'Bern')");
        Table cities = table("cities", "id int32", "name text");
        target.apply(insert(NOTES, "1", "a"), insert(cities, "1", "Basel"));
        target.apply(update(NOTES, "1", "b"), update(cities, "1", "Biel"), new Change.Truncate(cities));
        assertRows("notes_rest", "1|b");
        assertRows("cities", "1|Bern");
        assertStops("target-drifted", transaction(insert(NOTES, "1", "a")));
    }

    @Test
    void stopsOnDriftNamingTableAndKeyAndAppliesNothing() throws SQLException {
        target.apply(insert(NOTES, "1", "a"), insert(NOTES, "2", "b"));
        Change fine = update(NOTES, "2", "changed");
        assertStops("target-drifted", transaction(fine, update(NOTES, "7", "x")))
                .contains("table public.notes, key id='7'", "update finds no row");
        assertStops("target-drifted", transaction(fine, delete(NOTES, "7", ABSENT), insert(NOTES, "7", "x")))
                .contains("delete finds no row");
        assertStops("target-drifted", transaction(fine, insert(NOTES, "1", "x"), delete(NOTES, "1", ABSENT)))
                .contains("key id='1'", "insert finds a row");
        assertStops("target-drifted", transaction(update(NOTES, row("2", ABSENT), row("1", "x"))))
                .contains("finds a row under its new key");
        assertRows("notes", "1|a", "2|b");
    }

    @Test
    void upsertsForASourceThatIsNotExact() throws SQLException {
        target.exact = false;
        target.apply(insert(NOTES, "1", "a"), insert(NOTES, "1", "b"), insert(NOTES, "2", "c"));
        target.apply(insert(NOTES, "2", "d"), update(NOTES, "3", ABSENT), delete(NOTES, "4", ABSENT));
        assertRows("notes", "1|b", "2|d", "3|null");
    }

    @Test
    void readsATableWithNoKeyOnceForAWholeSet() throws SQLException {
        Table log = table("log", "n int32");
        target.apply(IntStream.range(0, 1000).mapToObj(n -> insert(log, "" + n)).toArray(Change[]::new));
        target.apply(IntStream.range(0, 500).mapToObj(n -> delete(log, "" + n)).toArray(Change[]::new));
        assertRowsRead("log", 500, 1501);
    }

    @Test
    void takesTwoSpellingsOfAKeyForOneRow() throws SQLException {
        target.exact = false;
        target.execute("CREATE TABLE notes (id int PRIMARY KEY, note text)");
        Table file = table("notes", "id text", "note text");
        target.apply(
                insert(file, "7", "a"), delete(file, "007", ABSENT), insert(file, "8", "b"), insert(file, " 8", "c"));
        assertRows("notes", "8|c");
    }

    @Test
    void looksKeysUpInATableThatWasEmptyWhenItsStatementsWerePlanned() throws SQLException {
        target.execute(
                "CREATE TABLE notes (id int PRIMARY KEY, note text) WITH (autovacuum_enabled = off)",
                "VACUUM ANALYZE notes");
        target.apply(insert(NOTES, "0", "a"));
        target.apply(update(NOTES, "0", "b"));
        target.apply(delete(NOTES, "0", ABSENT));
        target.commit(Note.inserting(Note.range(1, 5000)));
        target.apply(update(NOTES, "1", "b"), delete(NOTES, "2", ABSENT));
        assertRowsRead("notes", 2, 10);
    }

    @Test
    void looksUpTheWholeOfAKeyInATableThatWasAnalyzedWhileEmpty() throws SQLException {
        Table lines = KeysTest.keyed(table("lines", "shop text", "id int32", "note text"), "shop", "id");
        target.execute("CREATE TABLE lines (shop text, id int, note text, PRIMARY KEY (shop, id))", "ANALYZE lines");
        target.apply(insert(lines, "a", "0", "new"));
        target.apply(delete(lines, "a", "0", ABSENT));
        target.apply(IntStream.range(1, 2000)
                .mapToObj(id -> insert(lines, "a", Integer.toString(id), "new"))
                .toArray(Change[]::new));
        target.apply(delete(lines, "a", "2", ABSENT));
        assertRowsRead("lines", 2, 10);
    }

    private void assertRowsRead(String table, int deleted, int limit) throws SQLException {
        target.close();
        String statistics = " FROM pg_stat_user_tables WHERE relname = '" + table + "'";
        await().until(() -> target.rows("SELECT n_tup_del" + statistics).equals(List.of("" + deleted)));
        assertRows("SELECT seq_tup_read + coalesce(idx_tup_fetch, 0) < " + limit + statistics, "t");
    }
}
