package io.millrace.transform;

import static io.millrace.contracts.Changes.delete;
import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.row;
import static io.millrace.contracts.Changes.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.Changes;
import io.millrace.leg.Bookmark;
import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.model.StreamStart;
import io.millrace.model.Table;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that the target may already hold, as after a restored copy or a moved bookmark. */
class OverlapTest {
    private static final Table ITEMS = Changes.table("items", "id int32", "version int32");
    private static final StreamStart START = new StreamStart("again", Reason.OVERLAP, Audience.EVERYONE);

    @TempDir
    Path directory;

    @Test
    void netChangeHoldsNothingUntilCaughtUpEvenAfterARestart() throws Exception {
        try (Rig rig = overlapping("steps: [{net-change: {window: run}}]")) {
            rig.pass(insert(ITEMS, "1", "1"), delete(ITEMS, "1", "1"));
            rig.reopen();
            rig.pass(insert(ITEMS, "2", "1"), delete(ITEMS, "2", "1"));
            rig.sink().commit(List.of(), Bookmark.at("2"), Instant.EPOCH);

            assertThat(rig.pass(insert(ITEMS, "3", "1"))).isEmpty();
            assertThat(rig.delivered("items")).isEmpty();
        }
    }

    @Test
    void rulesForConflictsStillGuardTheTargetsOwnRows() throws Exception {
        try (Rig rig = overlapping("conflicts: {largest: version}")) {
            rig.pass(
                    insert(ITEMS, "1", "1"),
                    update(ITEMS, row("1", "1"), row("1", "2")),
                    update(ITEMS, row("2", "1"), row("2", "2")));

            assertThat(rig.delivered("items")).containsExactly("1|9", "2|2");
        }
    }

    @Test
    void timeOfTheStreamBeforeDoesNotEndIt() {
        Position place = new Position("1");
        Batch before = Batch.heartbeat(place, Instant.EPOCH);
        Batch start = new Batch(List.of(START), place, null);

        assertThat(Batch.join(List.of(before, start)).caughtUpTo()).isNull();
        assertThat(Batch.join(List.of(before, start, Batch.heartbeat(place, Instant.MAX)))
                        .caughtUpTo())
                .isEqualTo(Instant.MAX);
    }

    private Rig overlapping(String keys) throws Exception {
        Rig.execute(
                directory.resolve("dw.db"),
                "CREATE TABLE items (id int PRIMARY KEY, version int)",
                "INSERT INTO items VALUES (1, 9), (2, 1)");
        Rig rig = new Rig(directory, true, "targets: {dw: {TARGET, load: none, " + keys + "}}", ITEMS);
        rig.commit(List.of(START), 1);
        return rig;
    }
}
