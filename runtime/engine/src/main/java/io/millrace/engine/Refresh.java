package io.millrace.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.config.LoadMode;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.leg.Ids;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.Request;
import io.millrace.leg.Steerable;
import io.millrace.model.Audience;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.StreamStart;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One refresh. It begins as a load within the running streams, and goes further only where a leg stops: a delivery leg
 * gets a new stream, and capture starts anew.
 */
final class Refresh {
    private static final Duration LOOK = Duration.ofMillis(50);
    private static final Duration RETRY = Duration.ofSeconds(1);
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
    private static final Request.Refresh NOTHING = new Request.Refresh(List.of(), List.of());

    private final PipelineLegs legs;
    private final Pipeline pipeline;
    private final Leg head;
    private final Map<Target, Steerable> deliveries;
    private final RefreshOrder order;
    private final Consumer<String> notes;
    private final Set<Target> reopened = new HashSet<>();
    private final Set<String> toldOf = new HashSet<>();
    private List<Target> targets;
    private boolean startedAnew;
    private Instant asked = Instant.MAX;

    Refresh(PipelineLegs legs, Map<Target, Steerable> deliveries, RefreshOrder order, Consumer<String> notes) {
        this.legs = legs;
        this.deliveries = deliveries;
        this.pipeline = legs.pipeline();
        this.head = legs.head().orElseThrow();
        this.order = order;
        this.notes = notes;
        this.targets = pipeline.targets().stream()
                .filter(target -> order.targets().isEmpty()
                        ? target.load() != LoadMode.NONE
                        : order.targets().contains(target.name()))
                .toList();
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
            if (stopped(target) && legs.detachment(target).isEmpty()) {
                submit(delivery(target).orElseThrow(), NOTHING);
            }
        }
        if (!choice.scopes().isEmpty()) {
            prepareForSomeRows();
        }
        if (order.where() != null) {
            mendStrays(choice.scopes());
        }
        // With no target to load, this still tries a stopped capture leg once more.
        ask(new Request.Refresh(List.of(), choice.requests(targets)));
        while (!done()) {
            if (head.status().state() == LegState.STOPPED) {
                startAnew();
            }
            for (Target target : targets) {
                if (stopped(target)) {
                    reopen(target);
                }
            }
            tellOfWaits();
            Thread.sleep(LOOK.toMillis());
        }
        head.status()
                .source()
                .problems()
                .forEach(problem -> notes.accept(problem.at(head.id()).toString()));
        if (targets.isEmpty()) {
            notes.accept(
                    pipeline.name() + ": no target asks for loads; name one with --target to load it all the same.");
        }
    }

    private void tellOfWaits() {
        Stream.concat(Stream.of(head), targets.stream().flatMap(target -> delivery(target).stream()))
                .map(Steerable::status)
                .filter(status -> status.state() != LegState.STOPPED)
                .forEach(status -> {
                    for (Problem problem : status.problems()) {
                        if (toldOf.add(status.id() + " " + problem.code())) {
                            notes.accept(
                                    problem.at("Waiting for " + status.id()).toString());
                        }
                    }
                });
    }

    private boolean done() {
        return head.status().caughtUpTo(asked)
                && targets.stream()
                        .flatMap(target -> delivery(target).stream())
                        .allMatch(leg -> leg.status().caughtUpTo(asked));
    }

    private Optional<Steerable> delivery(Target target) {
        return Optional.ofNullable(deliveries.get(target));
    }

    private boolean stopped(Target target) {
        return legs.detachment(target).isPresent()
                || delivery(target)
                        .filter(leg -> leg.status().state() == LegState.STOPPED)
                        .isPresent();
    }

    /** A load in progress would take this one in, and make it whole. */
    private void prepareForSomeRows() throws InterruptedException {
        while (mayBeLoading(head.status())) {
            tellOfWaits();
            Thread.sleep(LOOK.toMillis());
        }
        for (Steerable leg : Stream.concat(
                        Stream.of(head), targets.stream().flatMap(target -> delivery(target).stream()))
                .toList()) {
            if (leg.status().parked() > 0) {
                throw failure(
                        leg,
                        List.of(Problem.lasting(
                                "parked",
                                "parked transactions would undo a load of some rows when they are replayed",
                                "Replay or discard them with 'millrace parked', or refresh whole tables.")));
            }
        }
    }

    private void mendStrays(List<LoadScope> conditions) throws InterruptedException {
        for (Target target : targets) {
            RefreshOrder mending = Strays.mending(pipeline, target, conditions).orElse(null);
            if (mending != null) {
                if (mending.tables().size() > mending.keys().size()) {
                    notes.accept(LegIds.of(pipeline, target)
                            + ": a table is loaded whole, to mend rows that meet the condition only in the target.");
                }
                new Refresh(legs, deliveries, mending, notes).run();
            }
        }
    }

    private static boolean mayBeLoading(LegStatus status) {
        return status.state() == LegState.STARTING
                || status.state() == LegState.LOADING
                || (status.state() == LegState.RUNNING
                        && (status.caughtUpTo() == null
                                || !status.source().loads().isEmpty()));
    }

    /** Gives up the source's position, which is gone or no longer fits the config. */
    private void startAnew() throws InterruptedException {
        List<Problem> problems = head.status().problems();
        if (startedAnew || beyondAReload(problems)) {
            throw failure(head, problems);
        }
        List<Problem> obstacles = pipeline.source().obstaclesToStartingAnew();
        if (!obstacles.isEmpty()) {
            throw failure(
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
            throw failure(
                    head, Stream.concat(problems.stream(), Stream.of(loss)).toList());
        }
        requireAllReadAgain(head, problems);
        notes.accept(head.id() + " cannot go on (" + problems.get(0).code()
                + "), so capture starts anew and every table is loaded.");
        startedAnew = true;
        targets = loaded;
        Map<Target, StreamStart> streams = new LinkedHashMap<>();
        pipeline.targets().forEach(target -> streams.put(target, newStream(target)));
        ask(new Request.Move(
                null, new Request.Refresh(List.copyOf(streams.values()), RefreshChoice.EVERYTHING.requests(loaded))));
        // The streams that these legs await may never have been opened, and now never will be.
        for (Target target : reopened) {
            skipTo(requireNonNull(streams.get(target)), delivery(target).orElseThrow());
        }
    }

    /** Skips what the target's queue holds, up to a new stream that begins with a load. */
    private void reopen(Target target) throws InterruptedException {
        Steerable delivery = delivery(target).orElseThrow();
        List<Problem> problems = legs.detachment(target)
                .map(List::of)
                .orElseGet(() -> delivery.status().problems());
        if (beyondAReload(problems) || !reopened.add(target)) {
            throw failure(delivery, problems);
        }
        requireAllReadAgain(delivery, problems);
        notes.accept(delivery.id() + " cannot go on (" + problems.get(0).code()
                + "), so it gets a new stream and every table is loaded.");
        StreamStart stream = newStream(target);
        // The stream comes first: were we to die between the two, the leg would otherwise wait for it for ever.
        ask(new Request.Refresh(List.of(stream), RefreshChoice.EVERYTHING.requests(List.of(target))));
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
            throw failure(leg, Stream.concat(problems.stream(), Stream.of(loss)).toList());
        }
    }

    private void skipTo(StreamStart stream, Steerable delivery) throws InterruptedException {
        submit(delivery, new Request.Move(legs.broker().awaiting(stream.stream()), NOTHING));
    }

    private void ask(Request request) throws InterruptedException {
        asked = submit(head, request);
    }

    /** Waits until the request is durable. If the leg stops instead, the caller finds that in its status. */
    private static Instant submit(Steerable leg, Request request) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return leg.request(request).get();
            } catch (ExecutionException e) {
                ProblemException failure = ProblemException.from(e);
                if (failure.lasting()) {
                    return Instant.MAX;
                }
                // A connection that was just lost comes back; one that stays lost is the user's to mend.
                if (attempt == 5) {
                    throw failure(leg, failure.problems());
                }
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    private static boolean beyondAReload(List<Problem> problems) {
        return problems.stream().map(Problem::code).anyMatch(BEYOND_A_RELOAD::contains);
    }

    private static StreamStart newStream(Target target) {
        return new StreamStart(Ids.next(), Reason.REFRESH, Audience.of(target.name()));
    }

    private static ProblemException failure(Steerable leg, List<Problem> problems) {
        return new ProblemException(
                problems.stream().map(problem -> problem.at(leg.id())).toList(), null);
    }
}
