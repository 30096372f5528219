package io.millrace.postgresql.apply;

import static io.millrace.contracts.Changes.begin;
import static io.millrace.contracts.Changes.end;
import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.load;
import static io.millrace.contracts.Changes.table;
import static io.millrace.contracts.Changes.transaction;
import static io.millrace.contracts.Changes.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Reason;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A table that Millrace made follows a change of its key. */
class KeysTest extends OnTarget {
    private static final Table BY_NOTE = keyed(NOTES, "note");

    @Test
    void followsAtOnceWhereTheRowsSuitTheNewKey() throws SQLException {
        target.apply(insert(NOTES, "1", "a"));
        assertThat(target.definition().check(List.of(BY_NOTE))).isEmpty();
        target.apply(insert(keyed(NOTES), "1", "b"), insert(BY_NOTE, "1", "c"), update(BY_NOTE, null, "a"));

        assertRows("notes", "null|a", "1|b", "1|c");
        assertKey("note");
    }

    @Test
    void stopsWhereTheyDoNotUntilTheTableIsLoadedAgain() throws SQLException {
        target.apply(
                insert(NOTES, "1", "a"), insert(NOTES, "2", "a"), insert(NOTES, "3", null), insert(NOTES, "4", "d"));
        assertStops("key-changed", transaction(insert(BY_NOTE, "5", "e"))).contains("(note)", "millrace refresh");

        target.commit(begin(Reason.REFRESH, BY_NOTE));
        assertRows("notes", "4|d");
        target.commit(transaction(load(BY_NOTE, "1", "a"), load(BY_NOTE, "1", "d")), end(BY_NOTE));
        assertRows("notes", "1|a", "1|d");
        assertKey("note");
    }

    @Test
    void followsAKeyWhoseColumnIsReplacedDuringALoad() throws SQLException {
        Table old = table("notes", "id int32 !", "note text");
        Table next = keyed(table("notes", "note text", "code text !"), "code");
        target.apply(insert(old, "1", "a"));
        target.commit(begin(Reason.REFRESH, old), transaction(insert(old, "2", "b"), insert(next, "c", "z")));
        target.commit(transaction(load(next, "a", "x"), load(next, "b", "y")), end(next));

        assertRows("SELECT code, note FROM notes", "x|a", "y|b", "z|c");
        assertKey("code");
    }

    @Test
    void leavesTheKeyOfTheUsersOwnTableAlone() throws SQLException {
        target.execute("CREATE TABLE notes (id int PRIMARY KEY, note text)");
        target.apply(insert(NOTES, "1", "a"));

        assertStops("missing-key", transaction(insert(BY_NOTE, "2", "b"))).contains("CREATE UNIQUE INDEX");
        assertKey("id");
    }

    private void assertKey(String column) throws SQLException {
        assertRows(
                "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'notes'::regclass AND contype = 'p'",
                "PRIMARY KEY (" + column + ")");
    }

    static Table keyed(Table table, String... key) {
        return new Table(table.name(), table.columns(), List.of(key));
    }
}
