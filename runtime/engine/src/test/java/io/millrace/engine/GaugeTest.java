package io.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class GaugeTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    @Test
    void asksOnceWhileTheAnswerIsFresh() {
        AtomicInteger asked = new AtomicInteger();
        Gauge<Integer> gauge = new Gauge<>(() -> Optional.of(asked.incrementAndGet()), LONG, LONG);
        assertThat(asked).hasValue(0);
        assertThat(gauge.read()).contains(1);
        assertThat(gauge.read()).contains(1);
    }

    @Test
    void holdsNoReaderUpWhileTheServerHangs() {
        CompletableFuture<Optional<Integer>> server = new CompletableFuture<>();
        Gauge<Integer> gauge = new Gauge<>(server::join, LONG, Duration.ofMillis(10));
        assertThat(gauge.read()).isEmpty();
        server.complete(Optional.of(7));
        await().until(() -> gauge.read().equals(Optional.of(7)));
    }

    @Test
    void forgetsAFigureThatCanNoLongerBeRead() {
        Iterator<Optional<Integer>> answers = List.of(Optional.of(7)).iterator();
        Gauge<Integer> gauge = new Gauge<>(answers::next, Duration.ZERO, LONG);
        assertThat(gauge.read()).contains(7);
        assertThat(gauge.read()).isEmpty();
    }
}
