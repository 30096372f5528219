package io.millrace.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.contracts.MemoryLog;
import io.millrace.contracts.MemoryStore;
import io.millrace.contracts.Note;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Leg;
import io.millrace.leg.LegDefinition;
import io.millrace.leg.LegState;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Request;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.model.StreamStart;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;

class LegRoutesTest extends CamelTestSupport {
    private static final Problem DOWN = Problem.passing("down", "the target is down", "Start it.");
    private static final Problem DRIFT = Problem.lasting("drift", "a row is missing", "Refresh.");

    private final MemoryLog log = new MemoryLog();
    private final MemoryStore store = new MemoryStore();
    private final ShiftingClock clock = new ShiftingClock();
    private Leg leg;

    @Test
    void runsALegAsARouteWithItsId() throws Exception {
        start(Map.of(), Set.of("dw"));
        log.commit(Note.range(1, 3));

        await().until(() -> log.acknowledged() == 1);
        assertThat(store.notes()).isEqualTo(Note.range(1, 3));
        assertThat(context.getRoutes())
                .singleElement()
                .matches(route -> route.getId().equals("orders"));
        assertThat(leg.status().changes()).isEqualTo(3);
    }

    @Test
    void acknowledgesNothingThatTheSinkHasNotCommitted() throws Exception {
        start(Map.of(), Set.of("dw"));
        store.beforeCommit(() -> {
            throw DOWN.exception();
        });
        log.commit(Note.range(1, 3));

        await().until(() -> log.starts().size() >= 3);
        assertThat(log.acknowledged()).isZero();
        assertThat(leg.status().state()).isEqualTo(LegState.RETRYING);
        assertThat(leg.status().problems()).containsExactly(DOWN);

        store.beforeCommit(() -> {});
        await().until(() -> log.acknowledged() == 1);
        assertThat(store.notes()).isEqualTo(Note.range(1, 3));
    }

    @Test
    void deliversEachChangeOnceWhenCommitsFailBeforeOrAfterTakingEffect() throws Exception {
        start(Map.of(), Set.of("dw"));
        Random random = new Random(7);
        AtomicInteger faults = new AtomicInteger();
        Runnable sometimes = () -> {
            if (random.nextInt(4) == 0) {
                faults.incrementAndGet();
                throw DOWN.exception();
            }
        };
        store.beforeCommit(sometimes);
        store.afterCommit(sometimes);
        int last = 0;
        for (int round = 0; faults.get() < 10; round++) {
            int first = last + 1;
            last += round % 3 == 0 ? 5000 : 3;
            log.commit(Note.range(first, last));
            int expected = last;
            await().pollInterval(Duration.ofMillis(10))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> store.notes().size() >= expected);
        }
        assertThat(store.notes()).isEqualTo(Note.range(1, last));
    }

    @Test
    void staysStoppedAfterALastingProblemUntilItIsMoved() throws Exception {
        start(Map.of(), Set.of("dw"));
        store.beforeCommit(() -> {
            throw DRIFT.exception();
        });
        awaitState(LegState.STOPPED);
        store.beforeCommit(() -> {});
        log.commit(Note.range(1, 1));
        await().during(Duration.ofMillis(300)).until(() -> log.starts().size() == 1);

        LoadRequest load = new LoadRequest("again", Reason.REFRESH, Audience.of("dw"), List.of());
        Instant asked = leg.request(new Request.Move(null, new Request.Refresh(List.of(), List.of(load))))
                .get();

        await().until(() -> leg.status().caughtUpTo(asked));
        Start anew = log.starts().get(1);
        assertThat(anew)
                .isEqualTo(new Start(null, List.of(load), Audience.of("dw"), Audience.of("dw"), anew.confirm()));
        assertThat(store.bookmark().orElseThrow().loads()).isEmpty();
    }

    @Test
    void opensAStreamAndLoadsOnlyATargetThatWasAdded() throws Exception {
        start(Map.of(), Set.of("dw"));
        stop();
        int before = store.entries().size();

        start(Map.of(), Set.of("dw", "mart"));

        List<Entry> added = store.entries().subList(before, store.entries().size());
        assertThat(added).hasExactlyElementsOfTypes(StreamStart.class, LoadBegin.class, LoadEnd.class);
        assertThat(added).allMatch(entry -> entry.audience().equals(Audience.of("mart")));
    }

    @Test
    void opensAStreamOnlyAfterTheTransactionInProgress() throws Exception {
        Sink earlier = store.sink();
        earlier.open();
        earlier.commit(List.of(), new Bookmark("1", Map.of(), Set.of("dw"), List.of(), List.of()), null);
        log.commit(Note.range(1, 3 * Source.BATCH_CHANGES));

        start(Map.of(), Set.of("dw", "mart"));

        assertThat(store.entries())
                .hasExactlyElementsOfTypes(
                        Transaction.class, Transaction.class, StreamStart.class, LoadBegin.class, LoadEnd.class);
    }

    @Test
    void stopsAndNamesASettingThatWouldLeaveOldRowsWrong() throws Exception {
        start(Map.of("via", "queue"), Set.of("dw"));
        stop();

        launch(Map.of("via", "direct"), Set.of("dw"));

        awaitState(LegState.STOPPED);
        assertThat(leg.status().problems().get(0).toString())
                .contains("via was queue and is now direct", "config-changed", "millrace refresh");
    }

    @Test
    void refusesToStartAnewWhenTheSourceShowsAnEarlierRun() throws Exception {
        log.source().acknowledge(new Position("1"));

        launch(Map.of(), Set.of("dw"));

        awaitState(LegState.STOPPED);
        assertThat(store.bookmark()).isEmpty();
    }

    @Test
    void admitsAStallWhileTheSinkHangs() throws Exception {
        start(Map.of(), Set.of("dw"));
        Semaphore lock = new Semaphore(0);
        store.beforeCommit(lock::acquireUninterruptibly);
        await().until(lock::hasQueuedThreads);

        clock.shift = Duration.ofMinutes(1);

        assertThat(leg.status().state()).isEqualTo(LegState.STALLED);
        assertThat(leg.status().lag()).isGreaterThanOrEqualTo(Duration.ofMinutes(1));
        store.beforeCommit(() -> {});
        lock.release();
        awaitState(LegState.RUNNING);
    }

    @Test
    void stopsWithoutAcknowledgingWhenARouteDropsABatch() throws Exception {
        leg = leg(Map.of(), Set.of());
        context.addComponent(LegComponent.SCHEME, new LegComponent(List.of(leg)));
        RouteBuilder.addRoutes(
                context, routes -> routes.from(LegComponent.uri(leg)).process(exchange -> {}));

        awaitState(LegState.STOPPED);
        assertThat(leg.status().problems().get(0).cause()).contains("dropped a batch");
    }

    @Override
    protected RouteBuilder[] createRouteBuilders() {
        return new RouteBuilder[0];
    }

    private void start(Map<String, String> shaping, Set<String> targets) throws Exception {
        Instant now = Instant.now();
        launch(shaping, targets);
        await().until(() -> leg.status().caughtUpTo(now));
    }

    private void launch(Map<String, String> shaping, Set<String> targets) throws Exception {
        leg = leg(shaping, targets);
        context.addRoutes(new LegRoutes(List.of(leg)));
    }

    private void stop() throws Exception {
        context.getRouteController().stopRoute("orders");
        context.removeRoute("orders");
        context.removeEndpoints(LegComponent.SCHEME + ":*");
        context.removeComponent(LegComponent.SCHEME);
        assertThat(leg.status().state()).isEqualTo(LegState.NOT_RUNNING);
    }

    private Leg leg(Map<String, String> shaping, Set<String> targets) {
        return new Leg(
                new LegDefinition("orders", log::source, store::sink, () -> {}, shaping, targets, targets, 100_000),
                clock);
    }

    private void awaitState(LegState state) {
        await().until(() -> leg.status().state() == state);
    }

    private static final class ShiftingClock extends Clock {
        volatile Duration shift = Duration.ZERO;

        @Override
        public Instant instant() {
            return Instant.now().plus(shift);
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }
}
