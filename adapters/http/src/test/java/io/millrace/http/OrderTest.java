package io.millrace.http;

import static io.millrace.contracts.Changes.ABSENT;
import static io.millrace.contracts.Changes.delete;
import static io.millrace.contracts.Changes.row;
import static io.millrace.contracts.Changes.transaction;
import static io.millrace.contracts.Changes.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.OnError;
import io.millrace.contracts.MemoryState;
import io.millrace.http.Service.Answer;
import io.millrace.leg.Bookmark;
import io.millrace.leg.KeptSink;
import io.millrace.model.Change;
import io.millrace.parking.ParkedOrder;
import io.millrace.problem.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Many requests at a time, retries and refusals. */
class OrderTest extends HttpTestBase {
    @Test
    void serviceEndsEqualAndSeesEachRowInOrderOnceThoughRequestsFailAtRandom() {
        configure("routes: [{when: \"change.op == 'truncate'\", post: /clear, body: {op: change.op}}], " + BY_ID);
        Random random = new Random(7);
        Map<String, String> expected = new HashMap<>();
        Map<String, List<String>> history = new HashMap<>();
        List<Change> changes = new ArrayList<>();
        for (int step = 0; step < 600; step++) {
            String id = "k" + random.nextInt(60);
            String other = "k" + random.nextInt(60);
            if (step % 250 == 249) {
                changes.add(new Change.Truncate(ACCOUNTS));
                expected.clear();
            } else if (step % 7 == 0) {
                changes.add(delete(ACCOUNTS, id, ABSENT, ABSENT));
                expected.remove("/a/" + id);
            } else {
                changes.add(
                        update(ACCOUNTS, step % 5 == 0 ? row(other, ABSENT, ABSENT) : null, row(id, "" + step, "")));
                expected.remove(step % 5 == 0 ? "/a/" + other : "");
                expected.put("/a/" + id, "{\"balance\":" + step + "}");
                history.computeIfAbsent("/a/" + id, path -> new ArrayList<>()).add(expected.get("/a/" + id));
            }
        }
        Map<String, String> held = new ConcurrentHashMap<>();
        service.behaviour = call -> {
            LockSupport.parkNanos(random.nextInt(3_000_000));
            if (random.nextInt(60) == 0) {
                return Answer.of(503, "");
            }
            switch (call.method()) {
                case "PUT" -> held.put(call.path(), call.body());
                case "DELETE" -> held.remove(call.path());
                default -> held.clear();
            }
            return Answer.OK;
        };

        sendUntilTaken(changes.toArray(Change[]::new));

        assertThat(held).isEqualTo(expected);
        assertThat(service.accepted.stream()
                        .filter(call -> call.method().equals("PUT"))
                        .collect(Collectors.groupingBy(
                                Service.Call::path, Collectors.mapping(Service.Call::body, Collectors.toList()))))
                .isEqualTo(history);
    }

    @Test
    void runsManyRequestsAtATimeAndNoMoreThanItMay() {
        configure(BY_ID + ", concurrency: 8");
        CountDownLatch together = new CountDownLatch(8);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        service.behaviour = call -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            if (service.accepted.size() >= 20) {
                together.countDown();
                together.await(20, TimeUnit.SECONDS);
            }
            running.decrementAndGet();
            return Answer.OK;
        };

        send(IntStream.range(0, 60).mapToObj(id -> account("k" + id, id)).toArray(Change[]::new));

        assertThat(most).hasValue(8);
    }

    @Test
    void childThatOvertakesItsParentIsSentAgainInItsTurn() {
        configure(BY_ID);
        CountDownLatch childRefused = new CountDownLatch(1);
        service.behaviour = call -> {
            if (call.path().equals("/a/child") && !service.lines().contains("PUT /a/parent {\"balance\":2}")) {
                childRefused.countDown();
                return Answer.of(422, "no such parent");
            }
            return !call.path().equals("/a/parent") || childRefused.await(20, TimeUnit.SECONDS)
                    ? Answer.OK
                    : Answer.of(400, "");
        };

        send(account("first", 1), account("parent", 2), account("child", 3));

        assertThat(service.accepted).map(Service.Call::path).containsExactly("/a/first", "/a/parent", "/a/child");
    }

    @Test
    void waitsAsLongAsItIsToldAndThenUsesTheSameKey() {
        configure(BY_ID);
        List<Long> times = new CopyOnWriteArrayList<>();
        service.behaviour = call -> {
            times.add(System.nanoTime());
            return times.size() == 1 ? new Answer(429, "", Map.of("Retry-After", "1")) : Answer.OK;
        };

        send(account("a", 1), account("a", 1));

        assertThat(Duration.ofNanos(times.get(1) - times.get(0))).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
        List<String> keys = service.seen.stream()
                .map(call -> call.header("Idempotency-Key"))
                .toList();
        assertThat(keys.get(1)).isEqualTo(keys.get(0)).isNotEqualTo(keys.get(2));
    }

    @Test
    void refusalThatNamesATimeToRetryPasses() {
        configure(BY_ID);
        service.behaviour =
                call -> service.seen.size() == 1 ? new Answer(409, "", Map.of("Retry-After", "0.05")) : Answer.OK;

        sendUntilTaken(account("a", 1));

        assertThat(service.accepted).hasSize(1);
    }

    @Test
    void longRetryAfterHoldsAcrossTheLegsConnections() {
        configure(BY_ID);
        service.behaviour = call -> new Answer(503, "", Map.of("Retry-After", "Fri, 1 Jan 2100 00:00:00 GMT"));

        assertThat(problemOf(account("a", 1)).lasting()).isFalse();
        assertThat(problemOf(account("a", 1)).code()).isEqualTo("http-busy");
        assertThat(service.seen).hasSize(1);
    }

    @Test
    void refusalStopsAndNothingBeforeItIsRepeated() {
        configure(BY_ID + ", concurrency: 1");
        service.behaviour = call -> call.path().equals("/a/b") ? Answer.of(422, "balance\ntoo low") : Answer.OK;
        Change[] changes = {account("a", 1), account("b", 2), account("b", 3)};

        Problem problem = problemOf(changes);
        service.behaviour = call -> Answer.OK;
        send(changes);

        assertThat(problem.lasting()).isTrue();
        assertThat(problem.toString())
                .contains("insert of public.accounts ('b')", "422", "balance too low", "on-error: park");
        assertThat(service.accepted)
                .map(Service.Call::body)
                .containsExactly("{\"balance\":1}", "{\"balance\":2}", "{\"balance\":3}");
    }

    @Test
    void parksARefusedRowWithItsLaterChangesAndReplaysThemInOrder() {
        configure(BY_ID);
        service.behaviour = call -> call.body().contains(":2}") ? Answer.of(422, "") : Answer.OK;
        try (KeptSink sink = new KeptSink(target.sink(), new MemoryState().keeping(OnError.PARK))) {
            sink.open();
            sink.commit(
                    List.of(transaction(
                            account("a", 1), account("b", 2), account("b", 3), account("..", 4), account("a", 5))),
                    Bookmark.at("1"),
                    null);
            assertThat(sink.parked()).isEqualTo(3);
            assertThat(service.accepted).map(Service.Call::path).containsExactly("/a/a", "/a/a");

            service.behaviour = call -> Answer.OK;
            sink.attend(new ParkedOrder(ParkedOrder.Action.REPLAY, Set.of(), 0), Bookmark.at("1"));
            assertThat(sink.parked()).isOne();
        }
        assertThat(service.lines()).endsWith("PUT /a/b {\"balance\":2}", "PUT /a/b {\"balance\":3}");
    }

    @Test
    void refusedLoginParksNothing() {
        configure(BY_ID);
        service.behaviour = call -> Answer.of(401, "");
        try (KeptSink sink = new KeptSink(target.sink(), new MemoryState().keeping(OnError.PARK))) {
            sink.open();

            assertThatThrownBy(() -> sink.commit(List.of(transaction(account("a", 1))), Bookmark.at("1"), null))
                    .hasMessageContaining("http-denied");
        }
    }
}
