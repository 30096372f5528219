package io.millrace.console.monitoring;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.millrace.config.Broker;
import io.millrace.engine.Engine;
import io.millrace.engine.LegReport;
import io.millrace.leg.LegState;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Words the legs' reports for Prometheus. Each scrape has a registry of its own, so a figure that is no longer known
 * drops out, and no class of Micrometer's loads before the first.
 */
public final class Metrics {
    private final MeterRegistry registry;
    private final Set<String> hindered;

    private Metrics(MeterRegistry registry, Set<String> hindered) {
        this.registry = registry;
        this.hindered = hindered;
    }

    public static String scrape(Engine engine) {
        List<LegReport> reports = engine.reports();
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            reports.forEach(new Metrics(registry, Readiness.hindered(engine))::add);
            new JvmMemoryMetrics().bindTo(registry);
            new FileDescriptorMetrics().bindTo(registry);
            new UptimeMetrics().bindTo(registry);
            return registry.scrape();
        } finally {
            // Micrometer holds what it counts only weakly.
            Reference.reachabilityFence(reports);
            registry.close();
        }
    }

    private void add(LegReport leg) {
        Tags tags = Tags.of("pipeline", leg.id().split("/")[0], "leg", leg.id());
        for (LegState state : LegState.values()) {
            Tags named = tags.and("state", state.name().toLowerCase(Locale.ROOT));
            gauge("state", "1 for the state that the leg is in", named, state == leg.state() ? 1 : 0);
        }
        gauge("ready", "0 while the leg is hindered", tags, hindered.contains(leg.id()) ? 0 : 1);
        gauge("problems", "Problems that the status shows", tags, leg.problems().size());
        gauge("parked.transactions", "Transactions that are parked", tags, leg.parked());
        gauge("waiting.rows", "Rows that steps hold back", tags, leg.waiting());
        FunctionCounter.builder("millrace.changes", leg, LegReport::changes)
                .description("Changes committed by this process")
                .tags(tags)
                .register(registry);
        Long lag = leg.lagMillis();
        if (lag != null) {
            gauge("lag.seconds", "How far the leg is behind the pipeline's source", tags, lag / 1000.0);
        }
        Broker.Backlog backlog = leg.backlog();
        if (backlog != null) {
            gauge("backlog.messages", "Messages that wait in the leg's queue", tags, backlog.messages());
            gauge("backlog.bytes", "The size of what waits in the leg's queue", tags, backlog.bytes());
        }
        Long held = leg.sourceLogHeld();
        if (held != null) {
            gauge("source.log.held.bytes", "Log that the source keeps for the leg", tags, held);
        }
        long left = leg.loads().stream().filter(load -> !load.done()).count();
        gauge("load.tables.left", "Tables that the load in progress has yet to read", tags, left);
    }

    private void gauge(String name, String help, Tags tags, Number value) {
        Gauge.builder("millrace." + name, () -> value)
                .description(help)
                .tags(tags)
                .register(registry);
    }
}
