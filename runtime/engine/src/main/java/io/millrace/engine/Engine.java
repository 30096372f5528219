package io.millrace.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Broker;
import io.millrace.configfile.Config;
import io.millrace.configfile.Target;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.Steerable;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.routes.LegRoutes;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.RoutesBuilder;
import org.jspecify.annotations.Nullable;

/** The legs that one process runs. They flow once their {@link #routes} are in a started Camel context. */
public final class Engine {
    private static final long SMALLEST_BUFFER = 1L << 19;
    private static final long LARGEST_BUFFER = 8L << 20;
    // A leg holds its buffer, the batch in hand and that batch encoded; the broker needs its share too.
    private static final int HEAP_PER_BUFFER = 12;

    private final Config config;
    private final List<PipelineLegs> pipelines;
    private final Map<String, Leg> byId = new LinkedHashMap<>();
    private final Map<Leg, PipelineLegs> homes = new HashMap<>();
    private volatile @Nullable Function<String, Steerable> others;
    private final Gauges gauges;
    private final Clock clock;
    private final Scheduler scheduler;

    /** Runs the legs with the given ids; see {@link LegIds#pick}. */
    public Engine(Config config, Set<String> legs) {
        this(config, legs, Clock.systemUTC());
    }

    /** @param clock the one that schedules and alerts go by */
    public Engine(Config config, Set<String> legs, Clock clock) {
        long share = Runtime.getRuntime().maxMemory() / HEAP_PER_BUFFER / legs.size();
        long bufferBytes = Math.max(SMALLEST_BUFFER, Math.min(LARGEST_BUFFER, share));
        this.config = config;
        this.pipelines = config.pipelines().stream()
                .map(pipeline -> new PipelineLegs(pipeline, config, legs, bufferBytes))
                .filter(pipeline -> !pipeline.legs().isEmpty())
                .toList();
        for (PipelineLegs pipeline : pipelines) {
            for (Leg leg : pipeline.legs()) {
                byId.put(leg.id(), leg);
                homes.put(leg, pipeline);
            }
        }
        this.gauges = new Gauges(pipelines);
        this.clock = clock;
        this.scheduler = new Scheduler(config, legs(), clock, this::pursuit);
    }

    public Config config() {
        return config;
    }

    public Clock clock() {
        return clock;
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public List<Leg> legs() {
        return List.copyOf(byId.values());
    }

    /** One of the legs that this process runs. */
    public Leg leg(String id) {
        Leg leg = byId.get(id);
        if (leg == null) {
            throw new WrongCallException("there is no leg " + id, byId.keySet());
        }
        return leg;
    }

    /** Has a running leg carry out the order, and waits for that. */
    public ParkedReport parked(String leg, ParkedOrder order) throws InterruptedException {
        return ProblemException.resultOf(leg(leg).order(order));
    }

    public RoutesBuilder routes() {
        return new LegRoutes(legs());
    }

    /** Whether any leg needs the broker. */
    public boolean usesQueues() {
        return pipelines.stream().anyMatch(pipeline -> !LegIds.isDirect(pipeline.pipeline()));
    }

    /** The legs that read the pipelines' sources. */
    public List<Leg> heads() {
        return pipelines.stream().flatMap(pipeline -> pipeline.head().stream()).toList();
    }

    public List<LegReport> reports() {
        List<LegReport> reports = new ArrayList<>();
        Map<String, Broker.Backlog> backlogs = gauges.backlogs();
        for (PipelineLegs pipeline : pipelines) {
            List<Problem> detachedElsewhere = pipeline.pipeline().targets().stream()
                    .filter(target -> pipeline.delivery(target).isEmpty())
                    .flatMap(target -> pipeline.detachment(target).stream())
                    .toList();
            pipeline.head()
                    .ifPresent(head -> reports.add(LegReport.of(head.status(), null, gauges.sourceLogHeld(head.id()))
                            .with(detachedElsewhere)));
            for (Target target : pipeline.pipeline().targets()) {
                pipeline.delivery(target)
                        .ifPresent(leg -> reports.add(LegReport.of(leg.status(), backlogs.get(leg.id()), null)
                                .with(pipeline.detachment(target).stream().toList())));
            }
        }
        return reports;
    }

    /** Before the legs run: lets each source yield only that many transactions, and then count as caught up. */
    public void limit(long transactions) {
        pipelines.forEach(pipeline -> pipeline.limit(transactions));
    }

    /** Follows the legs toward having delivered everything that their sources had committed at the given time. */
    public CatchUp catchUp(Instant time) {
        return new CatchUp(pipelines, time);
    }

    /** Whether the leg's pipeline is meant to capture nothing for now. */
    public boolean captureRests(String leg) {
        return pipelineOf(leg(leg)).captureRests();
    }

    Pursuit pursuit(Leg leg) {
        return new Pursuit(pipelineOf(leg), leg, clock);
    }

    PipelineLegs pipelineOf(Leg leg) {
        return requireNonNull(homes.get(leg));
    }

    /** Lets a refresh steer, by their ids, the legs that other processes own. */
    public void reachOthersBy(Function<String, Steerable> legs) {
        others = legs;
    }

    /** Reloads, and returns when the targets have it all. {@code notes} hears of anything beyond what was ordered. */
    public void refresh(RefreshOrder order, Consumer<String> notes) throws InterruptedException {
        PipelineLegs pipeline = pipelines.stream()
                .filter(candidate -> candidate.pipeline().name().equals(order.pipeline()))
                .filter(candidate -> others == null
                        ? candidate.legs().size()
                                == LegIds.all(candidate.pipeline()).size()
                        : candidate.head().isPresent())
                .findFirst()
                .orElseThrow(() -> Problem.lasting(
                                "legs-elsewhere",
                                "this reload needs one process that runs every leg of " + order.pipeline(),
                                "Stop the processes that run its legs with --only, refresh, and start them again.")
                        .exception());
        List<Leg> needed = new ArrayList<>(pipeline.head().stream().toList());
        order.targetsOf(pipeline.pipeline())
                .forEach(target -> pipeline.delivery(target).ifPresent(needed::add));
        Steering steering = new Steering(pipeline, pipeline.deliveries(others), notes, clock);
        Demand.during(needed, new Refresh(pipeline, steering, order, notes)::run);
        if (pipeline.pipeline().origin().twoWay() != null) {
            String entry = pipeline.pipeline().origin().entry();
            new CatchUp(
                            pipelines.stream()
                                    .filter(side ->
                                            side.pipeline().origin().entry().equals(entry))
                                    .toList(),
                            Instant.now())
                    .await();
        }
    }

    /** Asks every leg to stop at once, so that stopping the routes one by one waits for each only briefly. */
    public void stop() {
        legs().forEach(Leg::stop);
    }

    /** Whether any leg is connected. After {@link #stop}, such a leg's sink is still closing its files. */
    public boolean connected() {
        return legs().stream()
                .map(leg -> leg.status().state())
                .anyMatch(state -> state == LegState.RUNNING || state == LegState.LOADING || state == LegState.STALLED);
    }
}
