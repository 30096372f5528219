package io.millrace.console;

import io.millrace.config.LoadMode;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Via;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.leg.Leg;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline consists of.
 *
 * @param leg the leg that reads the source
 */
public record PipelineOutline(String name, String source, String leg, List<TargetOutline> targets) {
    /**
     * One target.
     *
     * @param maxBacklog in bytes; null if it has no queue
     * @param loads whether a refresh reloads it
     */
    public record TargetOutline(
            String name, String place, String leg, @Nullable Long maxBacklog, boolean loads) {}

    /** Those of which the engine runs any leg. */
    static Stream<PipelineOutline> allOf(Engine engine) {
        Set<String> legs = engine.legs().stream().map(Leg::id).collect(Collectors.toSet());
        return engine.config().pipelines().stream()
                .filter(pipeline -> !Collections.disjoint(LegIds.all(pipeline), legs))
                .map(PipelineOutline::of);
    }

    private static PipelineOutline of(Pipeline pipeline) {
        List<TargetOutline> targets = pipeline.targets().stream()
                .map(target -> new TargetOutline(
                        target.name(),
                        target.definition().describe(),
                        LegIds.of(pipeline, target),
                        target.via() == Via.DIRECT
                                ? null
                                : target.queue().maxBacklog().bytes(),
                        target.load() != LoadMode.NONE))
                .toList();
        return new PipelineOutline(pipeline.name(), pipeline.source().describe(), LegIds.head(pipeline), targets);
    }
}
