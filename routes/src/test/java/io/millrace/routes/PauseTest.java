package io.millrace.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.contracts.MemoryLog;
import io.millrace.contracts.MemoryStore;
import io.millrace.contracts.Note;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Leg;
import io.millrace.leg.LegDefinition;
import io.millrace.leg.LegState;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.model.Entry;
import io.millrace.parking.ParkedOrder;
import io.millrace.problem.Problem;
import io.millrace.state.Board;
import io.millrace.state.MemoryBoard;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PauseTest {
    private static final Problem DOWN = Problem.passing("down", "the target is down", "Start it.");

    private final MemoryLog log = new MemoryLog();
    private final MemoryStore store = new MemoryStore();
    private final Board board = new MemoryBoard();
    private final List<Leg> legs = new ArrayList<>();
    private final AtomicInteger opened = new AtomicInteger();
    private final AtomicInteger closed = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile boolean down;

    @AfterEach
    void stop() {
        legs.forEach(Leg::stop);
    }

    @Test
    void endsItsTransactionFinishesTheSinkAndLetsGo() throws Exception {
        Leg leg = running(board);
        store.afterCommit(() -> {
            if (!store.notes().isEmpty()) {
                leg.pause();
            }
        });
        log.commit(Note.range(1, 3 * Source.BATCH_CHANGES));
        awaitState(leg, LegState.PAUSED);

        assertThat(leg.settled().get()).isEmpty();
        assertThat(store.notes()).hasSize(3 * Source.BATCH_CHANGES);
        assertThat(finished).hasValue(1);
        assertThat(closed).hasValue(opened.get());
        assertThat(leg.status().problems()).isEmpty();
    }

    @Test
    void staysAwayFromTheTargetThroughARestartAndThenMissesNothing() throws Exception {
        Leg first = running(board);
        first.pause();
        first.settled().get();
        first.stop();
        int visits = opened.get();
        log.commit(Note.range(1, 3));

        Leg second = start(board);
        awaitState(second, LegState.PAUSED);
        assertThat(opened).hasValue(visits);

        second.resume();
        soon().until(() -> store.notes().equals(Note.range(1, 3)));
    }

    @Test
    void isNotUndoneByAProcessWithAnotherBoard() throws Exception {
        Leg owner = running(board);
        owner.pause();
        owner.settled().get();
        log.commit(Note.range(1, 3));

        Leg standby = start(new MemoryBoard());
        awaitState(standby, LegState.PAUSED);
        assertThat(store.notes()).isEmpty();

        owner.stop();
        standby.resume();
        soon().until(() -> store.notes().equals(Note.range(1, 3)));
    }

    @Test
    void pausesWhileTheTargetIsDownAndSaysWhatIsLeftUndone() throws Exception {
        down = true;
        Leg leg = start(board);
        awaitState(leg, LegState.RETRYING);

        leg.pause();

        assertThat(leg.settled().get()).containsExactly(DOWN);
        assertThat(leg.status().state()).isEqualTo(LegState.PAUSED);
    }

    @Test
    void listsWhatIsParkedButReplaysNothing() throws Exception {
        Leg leg = running(board);
        leg.pause();
        leg.settled().get();

        assertThat(leg.order(new ParkedOrder(ParkedOrder.Action.LIST, Set.of(), 1))
                        .get()
                        .parked())
                .isZero();
        assertThatThrownBy(leg.order(new ParkedOrder(ParkedOrder.Action.REPLAY, Set.of(), 1))::get)
                .hasMessageContaining("orders is paused");
    }

    private Leg running(Board on) {
        Leg leg = start(on);
        awaitState(leg, LegState.RUNNING);
        return leg;
    }

    private Leg start(Board on) {
        LegDefinition definition =
                new LegDefinition("orders", log::source, CountedSink::new, () -> {}, Map.of(), Set.of(), Set.of(), 1);
        Leg leg = new Leg(definition, Clock.systemUTC(), UnaryOperator.identity(), on, () -> false);
        legs.add(leg);
        new Thread(() -> leg.run(leg::commit)).start();
        return leg;
    }

    private static void awaitState(Leg leg, LegState state) {
        soon().until(() -> leg.status().state() == state);
    }

    private static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(10));
    }

    private final class CountedSink implements Sink {
        private final Sink sink = store.sink();

        @Override
        public Optional<Bookmark> open() {
            opened.incrementAndGet();
            if (down) {
                throw DOWN.exception();
            }
            return sink.open();
        }

        @Override
        public void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
            sink.commit(entries, bookmark, caughtUpTo);
        }

        @Override
        public void finish() {
            finished.incrementAndGet();
        }

        @Override
        public void close() {
            closed.incrementAndGet();
        }
    }
}
