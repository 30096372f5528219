package io.millrace.engine;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.Request;
import io.millrace.leg.Steerable;
import io.millrace.model.LoadScope;
import io.millrace.problem.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One refresh. It is a load within the running streams, and takes a {@link Revival} only where a leg stops. */
final class Refresh {
    private final PipelineLegs legs;
    private final Pipeline pipeline;
    private final Steering steering;
    private final RefreshOrder order;
    private final Consumer<String> notes;
    private final List<Target> targets;

    Refresh(PipelineLegs legs, Steering steering, RefreshOrder order, Consumer<String> notes) {
        this.legs = legs;
        this.pipeline = legs.pipeline();
        this.steering = steering;
        this.order = order;
        this.notes = notes;
        this.targets = order.targetsOf(pipeline);
    }

    void run() throws InterruptedException {
        if (!pipeline.source().canLoad()) {
            throw Problem.lasting(
                            "cannot-refresh",
                            pipeline.name() + ": " + pipeline.source().describe() + " cannot be read again",
                            "Mend the cause that 'millrace status' gives, and have the data sent again.")
                    .exception();
        }
        RefreshChoice choice = RefreshChoice.of(pipeline, targets, order);
        for (Target target : targets) {
            // Its cause may have been mended since, and then its queue need not be given up.
            if (steering.stopped(target) && legs.detachment(target).isEmpty()) {
                Steering.submit(steering.delivery(target).orElseThrow(), Request.Refresh.NOTHING);
            }
        }
        if (!choice.scopes().isEmpty()) {
            prepareForSomeRows();
        }
        if (order.where() != null) {
            mendStrays(choice.scopes());
        }
        // With no target to load, this still tries a stopped capture leg once more.
        steering.ask(new Request.Refresh(List.of(), choice.requests(targets)));
        Revival revival = new Revival(legs, steering, order, notes);
        while (!steering.done(revival.targets())) {
            revival.look();
            steering.await(revival.targets());
        }
        Leg head = steering.head();
        head.status()
                .source()
                .problems()
                .forEach(problem -> notes.accept(problem.at(head.id()).toString()));
        if (revival.targets().isEmpty()) {
            notes.accept(
                    pipeline.name() + ": no target asks for loads; name one with --target to load it all the same.");
        }
    }

    /** A load in progress would take this one in, and make it whole. */
    private void prepareForSomeRows() throws InterruptedException {
        while (mayBeLoading(steering.head().status())) {
            steering.await(targets);
        }
        for (Steerable leg : steering.toward(targets)) {
            if (leg.status().parked() > 0) {
                throw Steering.failure(
                        leg,
                        List.of(Problem.lasting(
                                "parked",
                                "parked transactions would undo a load of some rows when they are replayed",
                                "Replay or discard them with 'millrace parked', or refresh whole tables.")));
            }
        }
    }

    private void mendStrays(List<LoadScope> conditions) throws InterruptedException {
        // Each target may refuse, and then none is to have been loaded.
        Map<Target, RefreshOrder> mendings = new LinkedHashMap<>();
        targets.forEach(
                target -> Strays.mending(pipeline, target, conditions).ifPresent(found -> mendings.put(target, found)));
        for (Map.Entry<Target, RefreshOrder> mending : mendings.entrySet()) {
            RefreshOrder load = mending.getValue();
            if (load.tables().size() > load.keys().size()) {
                notes.accept(LegIds.of(pipeline, mending.getKey())
                        + ": a table is loaded whole, to mend rows that meet the condition only in the target.");
            }
            new Refresh(legs, steering, load, notes).run();
        }
    }

    private static boolean mayBeLoading(LegStatus status) {
        return status.state() == LegState.STARTING
                || status.state() == LegState.LOADING
                || (status.state() == LegState.RUNNING
                        && (status.caughtUpTo() == null
                                || !status.source().loads().isEmpty()));
    }
}
