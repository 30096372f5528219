package io.millrace.camel.route;

import io.millrace.camel.target.CamelCourier;
import io.millrace.config.Checkpoints;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.leg.Sink;
import io.millrace.messages.dispatch.Courier;
import io.millrace.messages.dispatch.Dispatcher;
import io.millrace.messages.dispatch.Pace;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A configured {@code route} target. It is where the leg and the application's route find each other. */
public final class RouteTarget implements TargetDefinition {
    /** An application starts its routes a moment after its legs, and that is nothing to warn of. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final RouteTargetSettings settings;
    private final TargetRole role;
    private final Checkpoints checkpoints;
    private final Pace pace = new Pace(1);
    private @Nullable RouteConsumer consumer;

    RouteTarget(RouteTargetSettings settings, TargetRole role, Checkpoints checkpoints) {
        this.settings = settings;
        this.role = role;
        this.checkpoints = checkpoints;
    }

    @Override
    public Sink sink() {
        RouteConsumer route = awaitConsumer();
        Supplier<Courier> couriers = () -> new CamelCourier(settings, role, route::recipient);
        BookmarkStore store = route.bookmarks();
        return store == null
                ? checkpoints.sink(new Dispatcher(settings, role, pace, couriers))
                : new TransactedSink(settings, role, store, couriers.get());
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        return Stream.concat(checkpoints.check().stream(), settings.check(role, tables).stream())
                .toList();
    }

    @Override
    public boolean needsOldRows(Table table) {
        return settings.readsOldValues(table);
    }

    @Override
    public List<String> plan(List<Table> tables) {
        return checkpoints.plan();
    }

    @Override
    public String describe() {
        return "the application's route from " + uri();
    }

    @Override
    public List<String> remove() {
        return checkpoints.remove();
    }

    TargetRole role() {
        return role;
    }

    String uri() {
        return MillraceComponent.SCHEME + ":" + role.origin().entry() + "/" + role.target();
    }

    synchronized void attach(RouteConsumer started) {
        if (consumer != null) {
            throw Problem.lasting(
                            "two-routes",
                            "two routes consume " + uri(),
                            "Give the pipeline a route target for each, so that each has its own bookmark.")
                    .exception();
        }
        consumer = started;
        notifyAll();
    }

    synchronized void detach(RouteConsumer stopped) {
        if (stopped.equals(consumer)) {
            consumer = null;
        }
    }

    private synchronized RouteConsumer awaitConsumer() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (consumer == null) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw Problem.passing(
                                "no-route",
                                "no started route consumes " + uri(),
                                "Run this leg in a Spring Boot application that has from(\"" + uri()
                                        + "\"). Changes wait until then.")
                        .exception();
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                throw ProblemException.interrupted(e);
            }
        }
        return consumer;
    }
}
