package io.millrace.postgresql.apply;

import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.millrace.config.OnError;
import io.millrace.contracts.MemoryState;
import io.millrace.leg.Bookmark;
import io.millrace.leg.KeptSink;
import io.millrace.leg.LegContext;
import io.millrace.leg.Sink;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Transaction;
import io.millrace.parking.Parker;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A transaction of many segments is applied on a second connection while it arrives. */
class LargeTransactionsTest extends OnTarget {
    private static final String WORKING_AHEAD =
            " FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'";

    @BeforeEach
    void sendTheStart() throws SQLException {
        target.apply(insert(NOTES, "-1", "before"));
        target.commit(segments(0, 40));
        assertRows("SELECT count(*)" + WORKING_AHEAD, "1");
        target.commit(segments(40, 50));
        assertRows("notes", "-1|before");
    }

    @Test
    void commitsItWithItsEndAndGoesOn() throws SQLException {
        target.commit(
                segment(50, true, insert(NOTES, "50", "last")),
                transaction(insert(NOTES, "51", "next")),
                segment(0, false, insert(NOTES, "52", "unfinished")));
        assertRows("SELECT count(*), max(id) FROM notes", "53|51");

        target.commit(segment(1, true));
        assertRows("SELECT count(*), max(id) FROM notes", "54|52");
        assertRows("SELECT count(*) FROM millrace_segment", "0");
    }

    @Test
    void leavesNothingOfOneThatIsVoid() throws SQLException {
        target.apply(insert(NOTES, "3", "in its place"));

        assertRows("notes", "-1|before", "3|in its place");
    }

    @Test
    void appliesItOnceAfterARestart() throws SQLException {
        target.close();
        target.commit(segments(50, 60));
        target.commit(segment(60, true));

        assertRows("SELECT count(*) FROM notes", "61");
    }

    @Test
    void fallsBackOnTheStagedCopyWhenTheSecondConnectionIsLost() throws SQLException {
        target.execute("SELECT pg_terminate_backend(pid, 5000)" + WORKING_AHEAD);

        ProblemException lost = assertThrows(ProblemException.class, () -> target.commit(segment(50, true)));
        assertThat(lost.lasting()).isFalse();
        target.commit(segment(50, true));

        assertRows("SELECT count(*) FROM notes", "51");
    }

    @Test
    void commitsNothingIfAnotherProcessHasMovedTheBookmark() throws SQLException {
        target.execute("UPDATE millrace_bookmark SET version = version + 1");

        ProblemException moved = assertThrows(ProblemException.class, () -> target.commit(segment(50, true)));

        assertThat(moved.problem().code()).isEqualTo("bookmark-moved");
        assertRows("notes", "-1|before");
    }

    @Test
    void waitsForTheEndWhileAStepMayParkOrReplay() throws SQLException {
        target.close();
        try (KeptSink leg = new KeptSink(
                new BehindAParkingStep(target.definition().sink()), new MemoryState().keeping(OnError.STOP))) {
            leg.open();
            leg.commit(List.of(segments(50, 60)), Bookmark.at("somewhere"), null);
            await().untilAsserted(() -> assertRows("SELECT count(*)" + WORKING_AHEAD, "0"));

            leg.commit(List.of(segment(60, true)), Bookmark.at("further"), null);
        }
        assertRows("SELECT count(*) FROM notes", "61");
    }

    private static Entry[] segments(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> segment(id, false, insert(NOTES, Integer.toString(id), "large")))
                .toArray(Entry[]::new);
    }

    private static Transaction segment(int offset, boolean last, Change... changes) {
        return new Transaction("large", Instant.EPOCH, "1", offset, last, List.of(changes), Audience.EVERYONE);
    }

    private static final class BehindAParkingStep implements Sink, Parker {
        private final Sink database;
        private LegContext.Committer next;

        BehindAParkingStep(Sink database) {
            this.database = database;
        }

        @Override
        public void attach(LegContext context) {
            next = context.handOn(database);
        }

        @Override
        public boolean parksUnasked() {
            return true;
        }

        @Override
        public Optional<Bookmark> open() {
            return database.open();
        }

        @Override
        public void commit(List<Entry> entries, Bookmark bookmark, Instant caughtUpTo) {
            next.commit(entries, bookmark, caughtUpTo);
        }

        @Override
        public void close() {
            database.close();
        }
    }
}
