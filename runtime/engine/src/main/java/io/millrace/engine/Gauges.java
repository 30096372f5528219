package io.millrace.engine;

import io.millrace.config.Broker;
import io.millrace.config.Size;
import io.millrace.config.SourceDefinition;
import io.millrace.configfile.Target;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The figures of the legs' reports that only the broker and the sources know. */
final class Gauges {
    private static final Duration BROKER_PATIENCE = Duration.ofSeconds(5);
    /** Each look at a log takes a login, so many pipelines get no more looks together than a few do. */
    private static final Duration REST_PER_LOG = Duration.ofSeconds(1);

    private static final int FEW_LOGS = 10;
    /** Each queue is asked about on its own, so an open console would keep a broker with many of them busy. */
    private static final Duration REST_PER_QUEUE = Duration.ofMillis(200);

    private static final int FEW_QUEUES = 10;

    private final Gauge<Map<String, Broker.Backlog>> backlogs;
    private final Map<String, Gauge<Size>> logs = new HashMap<>();

    Gauges(List<PipelineLegs> pipelines) {
        int queues = pipelines.stream()
                .mapToInt(pipeline -> pipeline.pipeline().targets().size())
                .sum();
        Duration freshFor = REST_PER_QUEUE.multipliedBy(Math.max(0, queues - FEW_QUEUES));
        backlogs = new Gauge<>(() -> Optional.of(askBroker(pipelines)), freshFor, BROKER_PATIENCE);
        Duration logInterval = REST_PER_LOG.multipliedBy(Math.max(FEW_LOGS, pipelines.size()));
        for (PipelineLegs pipeline : pipelines) {
            pipeline.head()
                    .ifPresent(head -> logs.put(
                            head.id(),
                            new Gauge<>(new HeldLog(pipeline.pipeline().source(), head), logInterval, Duration.ZERO)));
        }
    }

    /** By delivery leg. */
    Map<String, Broker.Backlog> backlogs() {
        return backlogs.read().orElse(Map.of());
    }

    /** In bytes; null until the source has answered, and for a leg that reads a queue. */
    @Nullable
    Long sourceLogHeld(String leg) {
        Gauge<Size> log = logs.get(leg);
        return log == null ? null : log.read().map(Size::bytes).orElse(null);
    }

    private static Map<String, Broker.Backlog> askBroker(List<PipelineLegs> pipelines) {
        Map<String, Broker.Backlog> found = new HashMap<>();
        for (PipelineLegs pipeline : pipelines) {
            for (Target target : pipeline.pipeline().targets()) {
                pipeline.delivery(target)
                        .ifPresent(leg -> pipeline.backlog(target).ifPresent(backlog -> found.put(leg.id(), backlog)));
            }
        }
        return found;
    }

    /** Asks on a connection of its own, since the log grows most while the leg is stopped or paused. */
    private static final class HeldLog implements Supplier<Optional<Size>> {
        private final SourceDefinition source;
        private final Leg head;
        private boolean refused;

        HeldLog(SourceDefinition source, Leg head) {
            this.source = source;
            this.head = head;
        }

        @Override
        public Optional<Size> get() {
            // Repeating a login that was refused could lock the account.
            if (refused && head.status().state() != LegState.RUNNING) {
                return Optional.empty();
            }
            try {
                refused = false;
                return source.retainedLog();
            } catch (ProblemException e) {
                refused = e.lasting();
                throw e;
            }
        }
    }
}
