package io.millrace.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Mover;
import io.millrace.config.SourceDefinition;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Leg;
import io.millrace.leg.Request;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.step.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows, moves and marks the bookmarks of an engine's legs. */
public final class Bookmarking {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Engine engine;
    private final boolean running;

    /** @param running whether the engine's legs have been started */
    public Bookmarking(Engine engine, boolean running) {
        this.engine = engine;
        this.running = running;
    }

    public BookmarkReport answer(BookmarkOrder order) throws InterruptedException {
        Leg leg = engine.leg(order.leg());
        Pipeline pipeline = pipelineOf(leg);
        boolean head = leg.id().equals(LegIds.head(pipeline));
        Optional<Position> at = leg.bookmark().map(Bookmark::position).map(Position::new);
        String point = order.point();
        if (point == null) {
            return new BookmarkReport(
                    leg.id(),
                    at.map(head ? pipeline.source()::describe : engine.config().broker()::describe)
                            .orElse(null),
                    null);
        }
        if (!head) {
            throw new WrongCallException(
                    "only a leg that reads the source can be moved", List.of(LegIds.head(pipeline)));
        }
        Mover mover = mover(pipeline);
        Position from = at.orElseThrow(() -> refusal(
                "the pipeline has never begun", "Give its source a 'start', or run 'millrace bookmark --mark' first."));
        Mover.Move move = mover.move(from, point);
        List<String> consequences = consequences(pipeline, move.effect());
        boolean done = order.yes() && move.effect() != Mover.Effect.NONE;
        if (done) {
            jump(leg, latest -> moveAgain(mover, requireNonNull(latest), point));
        }
        SourceDefinition source = pipeline.source();
        return new BookmarkReport(
                leg.id(),
                source.describe(done ? move.to() : from),
                new BookmarkReport.Move(
                        source.describe(from), source.describe(move.to()), move.effect(), done, consequences));
    }

    /** Begins capture at the present for a pipeline that has never run, and delivers nothing. The legs do not run. */
    public BookmarkReport mark(String head) throws InterruptedException {
        Leg leg = engine.leg(head);
        Pipeline pipeline = pipelineOf(leg);
        mover(pipeline);
        if (leg.bookmark().isPresent()) {
            throw refusal(
                    "the pipeline has begun, and what it has queued may be older than the copy",
                    "Run 'millrace remove' first, or move it with --set.");
        }
        if (pipeline.source().loadsNewTargets()) {
            throw refusal(
                    "its source is to start with a load, which the copy takes the place of",
                    "Give the source 'start: now'.");
        }
        FirstRun.check(pipeline, engine.config());
        requireNoNeedForLoad(pipeline);
        List<String> consequences = overlap(pipeline);
        Position present = present(pipeline);
        jump(leg, none -> present);
        String at = pipeline.source().describe(present);
        return new BookmarkReport(leg.id(), at, new BookmarkReport.Move(at, at, Mover.Effect.NONE, true, consequences));
    }

    private Pipeline pipelineOf(Leg leg) {
        return engine.config().pipelines().stream()
                .filter(pipeline -> LegIds.all(pipeline).contains(leg.id()))
                .findFirst()
                .orElseThrow();
    }

    private void jump(Leg leg, Function<@Nullable Position, Position> to) throws InterruptedException {
        if (!running) {
            leg.store(new Request.Jump(to));
            return;
        }
        ProblemException.resultOf(leg.request(new Request.Jump(to)));
    }

    /** A running leg has gone on since it was asked. If it is too late now, that must not stop it. */
    private static Position moveAgain(Mover mover, Position latest, String point) {
        try {
            return mover.move(latest, point).to();
        } catch (ProblemException e) {
            Problem problem = e.problem();
            throw Problem.passing(problem.code(), problem.cause(), problem.fix())
                    .exception(e);
        }
    }

    /** A copy fills the targets' tables, but not what Millrace remembers of the rows. */
    private static void requireNoNeedForLoad(Pipeline pipeline) {
        List<Table> tables = pipeline.source().tables();
        for (Target target : pipeline.targets()) {
            Steps steps = pipeline.steps().then(target.steps());
            Optional<String> need = Stream.concat(
                            steps.all().stream()
                                    .filter(step -> step.definition().needsLoad())
                                    .map(step -> "it has a " + step.kind() + " step"),
                            steps.shapes(tables).stream()
                                    .flatMap(table -> target.definition().needForLoad(table).stream()))
                    .findFirst();
            if (need.isPresent()) {
                throw Problem.lasting(
                                "needs-load",
                                "target " + target.name() + " cannot go on from a copy: " + need.get()
                                        + "\nThat needs the existing rows, and only a load tells Millrace of them.",
                                "Move that to a pipeline of its own, which starts with a load, and mark this one again.")
                        .exception();
            }
        }
    }

    private static Position present(Pipeline pipeline) {
        try (Source source = pipeline.source().source()) {
            source.requireFirstRun();
            source.open(new Start(null, List.of(), Audience.of(), Audience.of()));
            for (Instant end = Instant.now().plus(PATIENCE); Instant.now().isBefore(end); ) {
                Optional<Batch> batch =
                        source.poll(POLL).filter(next -> next.caughtUpTo() != null && !next.endsInsideTransaction());
                if (batch.isPresent()) {
                    return batch.get().position();
                }
            }
        }
        throw refusal("the end of the log was not reached in a minute", "Run 'millrace remove', and mark again.");
    }

    private static Mover mover(Pipeline pipeline) {
        if (pipeline.origin().twoWay() != null) {
            throw refusal(
                    "the two sides would take skipped or repeated changes for conflicts", "Use 'millrace refresh'.");
        }
        return pipeline.source()
                .mover()
                .orElseThrow(() -> refusal(
                        "only a single log of a PostgreSQL, MySQL or MariaDB server has places to go to, and this is "
                                + pipeline.source().describe(),
                        "To bring targets in line with the source, use 'millrace refresh'."));
    }

    private static List<String> consequences(Pipeline pipeline, Mover.Effect effect) {
        return switch (effect) {
            case NONE -> List.of();
            case SKIPS ->
                List.of(
                        "No target gets the changes in between. One that lacks them may stop later with target-drifted.");
            case REPEATS -> overlap(pipeline);
        };
    }

    private static List<String> overlap(Pipeline pipeline) {
        List<String> lines = new ArrayList<>(List.of(
                "Until it has caught up, a mirror table takes changes that it already has as upserts, and may show older rows.",
                "History tables, files, queues and services get such changes a second time.",
                "A table with rules for conflicts settles them by those, and under 'add' counts them a second time."));
        String keyless = pipeline.source().tables().stream()
                .filter(table -> !table.hasKey())
                .map(table -> table.name().toString())
                .collect(Collectors.joining(", "));
        if (!keyless.isEmpty()) {
            lines.add("Such changes double or remove rows in the tables that have no key: " + keyless + ".");
        }
        return lines;
    }

    private static ProblemException refusal(String cause, String fix) {
        return Problem.lasting("cannot-move", cause, fix).exception();
    }
}
