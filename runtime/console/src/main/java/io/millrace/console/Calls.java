package io.millrace.console;

import io.millrace.compare.CompareEvent;
import io.millrace.compare.CompareOrder;
import io.millrace.compare.Comparison;
import io.millrace.config.Rejected;
import io.millrace.engine.BookmarkOrder;
import io.millrace.engine.BookmarkReport;
import io.millrace.engine.Bookmarking;
import io.millrace.engine.LegReport;
import io.millrace.engine.PauseOrder;
import io.millrace.engine.Pausing;
import io.millrace.engine.RefreshOrder;
import io.millrace.engine.RunOutcome;
import io.millrace.engine.Sighting;
import io.millrace.engine.SteeringOrder;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import java.time.Duration;
import java.util.List;

/** Every call of the API. */
public final class Calls {
    static final Duration PROMPT = Duration.ofSeconds(20);

    public static final Call<Object, LegReport> STATUS = new Call<>(
            "status",
            Object.class,
            LegReport.class,
            PROMPT,
            (engine, request, reply) -> engine.reports().forEach(reply::answer));

    /** Goes on until the caller leaves. */
    public static final Call<TailOrder, ShownChange> TAIL =
            new Call<>("tail", TailOrder.class, ShownChange.class, PROMPT, Tail::follow);

    /** Ends when the targets have the whole load. */
    public static final Call<RefreshOrder, Void> REFRESH = new Call<>(
            "refresh",
            RefreshOrder.class,
            Void.class,
            Duration.ZERO,
            (engine, order, reply) -> engine.refresh(order, reply::note));

    public static final Call<ParkedCall, ParkedReport> PARKED = new Call<>(
            "parked",
            ParkedCall.class,
            ParkedReport.class,
            Duration.ZERO,
            (engine, call, reply) -> reply.answer(engine.parked(call.leg, call.order)));

    static final Call<Object, PipelineOutline> PIPELINES = new Call<>(
            "pipelines",
            Object.class,
            PipelineOutline.class,
            PROMPT,
            (engine, request, reply) -> PipelineOutline.allOf(engine).forEach(reply::answer));

    static final Call<RejectedOrder, Rejected> REJECTED =
            new Call<>("rejected", RejectedOrder.class, Rejected.class, Duration.ZERO, RejectedOrder::carryOut);

    /** Ends when every table has its result. */
    public static final Call<CompareOrder, CompareEvent> COMPARE = new Call<>(
            "compare",
            CompareOrder.class,
            CompareEvent.class,
            Duration.ZERO,
            (engine, order, reply) -> new Comparison(
                            engine.config(),
                            engine,
                            order,
                            event -> {
                                reply.answer(event);
                                reply.alive();
                            },
                            reply::note)
                    .run());

    /** Ends when the legs have let go. */
    public static final Call<PauseOrder, Void> PAUSE = new Call<>(
            "pause",
            PauseOrder.class,
            Void.class,
            Duration.ZERO,
            (engine, order, reply) -> new Pausing(engine, reply::note).pause(order));

    public static final Call<PauseOrder, Void> RESUME = new Call<>(
            "resume",
            PauseOrder.class,
            Void.class,
            PROMPT,
            (engine, order, reply) -> new Pausing(engine, reply::note).resume(order));

    public static final Call<BookmarkOrder, BookmarkReport> BOOKMARK = new Call<>(
            "bookmark",
            BookmarkOrder.class,
            BookmarkReport.class,
            Duration.ZERO,
            (engine, order, reply) -> reply.answer(new Bookmarking(engine, true).answer(order)));

    /** Ends with the run and its actions. */
    public static final Call<StartCall, RunOutcome> START = new Call<>(
            "start",
            StartCall.class,
            RunOutcome.class,
            Duration.ZERO,
            (engine, call, reply) -> reply.answer(engine.scheduler().run(call.job)));

    /** What a refresh asks of a leg that another process runs. */
    static final Call<SteeringOrder, Sighting> STEER = new Call<>(
            "steer",
            SteeringOrder.class,
            Sighting.class,
            Duration.ZERO,
            (engine, order, reply) -> reply.answer(order.carryOut(engine)));

    static final List<Call<?, ?>> ALL =
            List.of(PIPELINES, REJECTED, STATUS, BOOKMARK, TAIL, COMPARE, REFRESH, STEER, PARKED, PAUSE, RESUME, START);

    public record ParkedCall(String leg, ParkedOrder order) {}

    /** @param job {@code PIPELINE} or {@code PIPELINE/TARGET} */
    public record StartCall(String job) {}

    private Calls() {}
}
