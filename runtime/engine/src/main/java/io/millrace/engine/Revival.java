package io.millrace.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.leg.Ids;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.Request;
import io.millrace.leg.Steerable;
import io.millrace.model.Audience;
import io.millrace.model.Reason;
import io.millrace.model.StreamStart;
import io.millrace.problem.Problem;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a refresh does about legs that have stopped: a delivery leg gets a new stream, and capture starts anew. */
final class Revival {
    // A reload would meet these again, after giving up changes that are safe, or would overwrite someone else's rows.
    private static final Set<String> BEYOND_A_RELOAD = Set.of(
            "bad-url",
            "login-refused",
            "missing-right",
            "newer-format",
            "no-database",
            "out-of-memory",
            "target-not-empty",
            "unknown-time-zone");

    private final PipelineLegs legs;
    private final Pipeline pipeline;
    private final Steering steering;
    private final Leg head;
    private final RefreshOrder order;
    private final Consumer<String> notes;
    private final Set<Target> reopened = new HashSet<>();
    private List<Target> targets;
    private boolean startedAnew;

    Revival(PipelineLegs legs, Steering steering, RefreshOrder order, Consumer<String> notes) {
        this.legs = legs;
        this.pipeline = legs.pipeline();
        this.steering = steering;
        this.head = steering.head();
        this.order = order;
        this.notes = notes;
        this.targets = order.targetsOf(pipeline);
    }

    /** Those that are being loaded. They are more than were ordered once capture has started anew. */
    List<Target> targets() {
        return targets;
    }

    /** Revives whatever has stopped, or throws if it cannot be. */
    void look() throws InterruptedException {
        if (head.status().state() == LegState.STOPPED) {
            startAnew();
        }
        for (Target target : targets) {
            if (steering.stopped(target)) {
                reopen(target);
            }
        }
    }

    /** Gives up the source's position, which is gone or no longer fits the config. */
    private void startAnew() throws InterruptedException {
        List<Problem> problems = head.status().problems();
        if (startedAnew || beyondAReload(problems)) {
            throw Steering.failure(head, problems);
        }
        List<Problem> obstacles = pipeline.source().obstaclesToStartingAnew();
        if (!obstacles.isEmpty()) {
            throw Steering.failure(
                    head,
                    Stream.concat(problems.stream(), obstacles.stream())
                            .distinct()
                            .toList());
        }
        List<Target> loaded = pipeline.targets().stream()
                .filter(target -> legs.getsLoads(target) || targets.contains(target))
                .toList();
        String unloaded = pipeline.targets().stream()
                .filter(target -> !loaded.contains(target))
                .map(Target::name)
                .collect(Collectors.joining(", "));
        if (!unloaded.isEmpty() && !order.acceptLoss()) {
            Problem loss = Problem.lasting(
                    "would-lose-changes",
                    "capture has to start anew, and the changes since it stopped would never reach " + unloaded,
                    "Mend the cause above if you can. Otherwise name those targets with --target to load them, or add --accept-loss.");
            throw Steering.failure(
                    head, Stream.concat(problems.stream(), Stream.of(loss)).toList());
        }
        requireAllReadAgain(head, problems);
        notes.accept(head.id() + " cannot go on (" + problems.get(0).code()
                + "), so capture starts anew and every table is loaded.");
        startedAnew = true;
        targets = loaded;
        Map<Target, StreamStart> streams = new LinkedHashMap<>();
        pipeline.targets().forEach(target -> streams.put(target, newStream(target)));
        steering.ask(new Request.Move(
                null, new Request.Refresh(List.copyOf(streams.values()), RefreshChoice.EVERYTHING.requests(loaded))));
        // The streams that these legs await may never have been opened, and now never will be.
        for (Target target : reopened) {
            skipTo(
                    requireNonNull(streams.get(target)),
                    steering.delivery(target).orElseThrow());
        }
    }

    /** Skips what the target's queue holds, up to a new stream that begins with a load. */
    private void reopen(Target target) throws InterruptedException {
        Steerable delivery = steering.delivery(target).orElseThrow();
        List<Problem> problems = legs.detachment(target)
                .map(List::of)
                .orElseGet(() -> delivery.status().problems());
        if (beyondAReload(problems) || !reopened.add(target)) {
            throw Steering.failure(delivery, problems);
        }
        requireAllReadAgain(delivery, problems);
        notes.accept(delivery.id() + " cannot go on (" + problems.get(0).code()
                + "), so it gets a new stream and every table is loaded.");
        StreamStart stream = newStream(target);
        // The stream comes first: were we to die between the two, the leg would otherwise wait for it for ever.
        steering.ask(new Request.Refresh(List.of(stream), RefreshChoice.EVERYTHING.requests(List.of(target))));
        if (head.status().state() != LegState.STOPPED) {
            skipTo(stream, delivery);
        } else {
            reopened.remove(target);
        }
    }

    private void requireAllReadAgain(Steerable leg, List<Problem> problems) {
        if (!pipeline.source().canLoadAll() && !order.acceptLoss()) {
            Problem loss = Problem.lasting(
                    "would-lose-changes",
                    "the leg has to start over, and one of the combined sources cannot be read again"
                            + "\nIts changes that are on their way, and what steps keep of its rows, could be lost.",
                    "Mend the cause above if you can. Otherwise add --accept-loss, and have that source's data sent again.");
            throw Steering.failure(
                    leg, Stream.concat(problems.stream(), Stream.of(loss)).toList());
        }
    }

    private void skipTo(StreamStart stream, Steerable delivery) throws InterruptedException {
        Steering.submit(delivery, new Request.Move(legs.broker().awaiting(stream.stream()), Request.Refresh.NOTHING));
    }

    private static boolean beyondAReload(List<Problem> problems) {
        return problems.stream().map(Problem::code).anyMatch(BEYOND_A_RELOAD::contains);
    }

    private static StreamStart newStream(Target target) {
        return new StreamStart(Ids.next(), Reason.REFRESH, Audience.of(target.name()));
    }
}
