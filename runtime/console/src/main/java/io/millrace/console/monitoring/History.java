package io.millrace.console.monitoring;

import static java.util.Objects.requireNonNull;

import io.millrace.console.Call;
import io.millrace.leg.Leg;
import io.millrace.leg.LegStatus;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Each leg's throughput and lag over the last day, in memory of a fixed size. */
public final class History implements AutoCloseable {
    private static final Duration SAMPLE_INTERVAL = Duration.ofSeconds(1);

    private final Map<String, Map<Span, Track>> tracks = new LinkedHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "history");
        thread.setDaemon(true);
        return thread;
    });

    /** How far back a series goes. */
    public enum Span {
        MINUTES(Duration.ofSeconds(2), 300),
        HOURS(Duration.ofSeconds(30), 240),
        DAY(Duration.ofMinutes(5), 288);

        private final Duration step;
        private final int points;

        Span(Duration step, int points) {
            this.step = step;
            this.points = points;
        }
    }

    /**
     * Asks for series.
     *
     * @param legs empty for all
     * @param points only so many of the newest; 0 for all
     */
    public record Order(Set<String> legs, @Nullable Span span, int points) {}

    public History(List<Leg> legs) {
        for (Leg leg : legs) {
            Map<Span, Track> own = new EnumMap<>(Span.class);
            for (Span span : Span.values()) {
                own.put(span, new Track(leg.id(), span.step, span.points));
            }
            tracks.put(leg.id(), own);
        }
        var unused = timer.scheduleWithFixedDelay(
                () -> legs.forEach(this::sample), 0, SAMPLE_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    public Call<Order, Series> call() {
        return new Call<>("history", Order.class, Series.class, Duration.ZERO, (engine, order, reply) -> {
            order.legs.forEach(engine::leg);
            Span span = Objects.requireNonNullElse(order.span, Span.MINUTES);
            int points = order.points > 0 ? Math.min(order.points, span.points) : span.points;
            long now = System.currentTimeMillis();
            tracks.forEach((leg, own) -> {
                if (order.legs.isEmpty() || order.legs.contains(leg)) {
                    reply.answer(requireNonNull(own.get(span)).series(now, points));
                }
            });
        });
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void sample(Leg leg) {
        LegStatus status = leg.status();
        long now = System.currentTimeMillis();
        requireNonNull(tracks.get(leg.id())).values().forEach(track -> track.add(now, status.changes(), status.lag()));
    }
}
