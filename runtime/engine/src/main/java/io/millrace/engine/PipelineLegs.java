package io.millrace.engine;

import io.millrace.config.Broker;
import io.millrace.config.Downstream;
import io.millrace.config.LoadMode;
import io.millrace.config.OnError;
import io.millrace.config.Size;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.configfile.Via;
import io.millrace.leg.Keeping;
import io.millrace.leg.Leg;
import io.millrace.leg.LegDefinition;
import io.millrace.leg.Pause;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.leg.Steerable;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import io.millrace.statestore.StateFile;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The legs of one pipeline. */
final class PipelineLegs implements Downstream {
    private static final Duration PAUSE_LOOK = Duration.ofSeconds(2);
    private static final String TARGET_STEPS = "the target's steps";

    private final Pipeline pipeline;
    private final Broker broker;
    private final Config config;
    private final Map<String, Leg> legs = new LinkedHashMap<>();
    private final Gauge<Boolean> pausedElsewhere;
    private volatile UnaryOperator<Source> sources = UnaryOperator.identity();

    /** Makes those of the pipeline's legs that are picked. */
    PipelineLegs(Pipeline pipeline, Config config, Set<String> picked, long bufferBytes) {
        this.pipeline = pipeline;
        this.broker = config.broker();
        boolean scheduled =
                config.operations().withRuns(pipeline.origin().entry()).isPresent();
        this.config = config;
        Board board = Boards.of(config);
        this.pausedElsewhere = new Gauge<>(
                () -> Optional.of(
                        scheduled || Pause.read(board, LegIds.head(pipeline)).paused()),
                PAUSE_LOOK,
                Duration.ZERO);
        List<LegDefinition> definitions = new ArrayList<>();
        definitions.add(head(config, bufferBytes));
        if (!LegIds.isDirect(pipeline)) {
            pipeline.targets().forEach(target -> definitions.add(delivery(target, bufferBytes)));
        }
        for (LegDefinition definition : definitions) {
            if (picked.contains(definition.id())) {
                boolean reads = definition.id().equals(LegIds.head(pipeline));
                legs.put(
                        definition.id(),
                        new Leg(
                                definition,
                                Clock.systemUTC(),
                                pipeline.source()::reword,
                                board,
                                () -> !reads && captureRests()));
            }
        }
    }

    static List<Broker.TargetQueue> queues(Pipeline pipeline) {
        return pipeline.targets().stream().map(Target::queue).toList();
    }

    Pipeline pipeline() {
        return pipeline;
    }

    Broker broker() {
        return broker;
    }

    Collection<Leg> legs() {
        return legs.values();
    }

    /** Empty if another process runs it. */
    Optional<Leg> head() {
        return Optional.ofNullable(legs.get(LegIds.head(pipeline)));
    }

    /** Whether the queues are meant to get nothing for now. */
    boolean captureRests() {
        return head().map(head -> head.status().state().resting())
                .or(pausedElsewhere::read)
                .orElse(false);
    }

    /** The leg that reads the target's queue, if it has a queue and this process runs that leg. */
    Optional<Leg> delivery(Target target) {
        return target.via() == Via.DIRECT
                ? Optional.empty()
                : Optional.ofNullable(legs.get(LegIds.of(pipeline, target)));
    }

    /** The leg that reads each target's queue, for one refresh. {@code others} finds one in another process. */
    Map<Target, Steerable> deliveries(@Nullable Function<String, Steerable> others) {
        Map<Target, Steerable> deliveries = new HashMap<>();
        for (Target target : pipeline.targets()) {
            Leg own = delivery(target).orElse(null);
            if (others != null && target.via() != Via.DIRECT) {
                deliveries.put(target, new OwnedLeg(own, others.apply(LegIds.of(pipeline, target))));
            } else if (own != null) {
                deliveries.put(target, own);
            }
        }
        return deliveries;
    }

    /** Empty if the broker cannot say just now; the legs then show why. */
    Optional<Broker.Backlog> backlog(Target target) {
        try {
            return target.via() == Via.DIRECT
                    ? Optional.empty()
                    : Optional.of(broker.backlog(pipeline.name(), target.name()));
        } catch (ProblemException e) {
            return Optional.empty();
        }
    }

    /** Why capture gives the target nothing more, if this process runs capture. The target may still be draining. */
    Optional<Problem> detachment(Target target) {
        return head().map(head -> head.detached().get(target.name()));
    }

    void limit(long transactions) {
        sources = new TransactionLimit(transactions);
    }

    boolean getsLoads(Target target) {
        return pipeline.source().canLoad() && target.load() != LoadMode.NONE;
    }

    @Override
    public long backlog() {
        return pipeline.targets().stream()
                .filter(target -> target.via() != Via.DIRECT)
                .mapToLong(
                        target -> backlog(target).map(Broker.Backlog::messages).orElse(Long.MAX_VALUE))
                .max()
                .orElse(0);
    }

    @Override
    public Map<String, ColumnType> columnTypes(TableName table) {
        Map<String, ColumnType> types = new HashMap<>();
        for (Target target : pipeline.targets()) {
            // After steps, a column's type in the target says nothing of its type in the source.
            if (!pipeline.steps().isEmpty() || !target.steps().isEmpty()) {
                return Map.of();
            }
            target.definition()
                    .columnTypes(table)
                    .forEach((column, type) -> types.merge(
                            column, type, (one, other) -> one.equals(other) ? one : ColumnType.of(Kind.TEXT)));
        }
        return types;
    }

    private LegDefinition head(Config config, long bufferBytes) {
        boolean direct = LegIds.isDirect(pipeline);
        Map<String, String> shaping = new HashMap<>(pipeline.source().shaping());
        shaping.put("via", direct ? "direct" : "queue");
        shaping.putAll(pipeline.steps().shaping("steps"));
        if (direct) {
            shaping.putAll(pipeline.targets().get(0).steps().shaping(TARGET_STEPS));
            shaping.putAll(pipeline.targets().get(0).definition().shaping());
        }
        return new LegDefinition(
                LegIds.head(pipeline),
                () -> sources.apply(pipeline.source().source(this)),
                () -> pipeline.steps()
                        .before(
                                direct
                                        ? sink(pipeline.targets().get(0))
                                        : broker.fanOut(pipeline.name(), queues(pipeline)),
                                pipeline.source()::tables),
                () -> FirstRun.check(pipeline, config),
                shaping,
                pipeline.targets().stream().map(Target::name).collect(Collectors.toSet()),
                pipeline.targets().stream()
                        .filter(this::getsLoads)
                        .map(Target::name)
                        .collect(Collectors.toSet()),
                bufferBytes,
                direct ? keeping(pipeline.targets().get(0)) : keeping(pipeline.name(), OnError.STOP, new Size(0)));
    }

    private Sink sink(Target target) {
        return target.steps()
                .before(
                        target.definition().sink(),
                        () -> pipeline.steps().shapes(pipeline.source().tables()));
    }

    private LegDefinition delivery(Target target, long bufferBytes) {
        Map<String, String> shaping = new HashMap<>(target.steps().shaping(TARGET_STEPS));
        shaping.putAll(target.definition().shaping());
        shaping.put("via", "queue");
        return new LegDefinition(
                LegIds.of(pipeline, target),
                () -> broker.reader(pipeline.name(), target.name()),
                () -> sink(target),
                () -> {},
                shaping,
                Set.of(),
                Set.of(),
                bufferBytes,
                keeping(target));
    }

    private Keeping keeping(Target target) {
        return keeping(LegIds.of(pipeline, target), target.onError(), target.maxParked());
    }

    private Keeping keeping(String leg, OnError onError, Size maxParked) {
        return new Keeping(() -> new StateFile(config.stateDirectory(), leg, config.sharedState()), onError, maxParked);
    }
}
