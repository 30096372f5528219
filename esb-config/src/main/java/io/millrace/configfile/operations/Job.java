package io.millrace.configfile.operations;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline or a target that has a schedule.
 *
 * @param entry the name under {@code pipelines}, which stands for all its sources
 * @param target null for the pipeline's own schedule
 */
public record Job(
        String entry,
        @Nullable String target,
        Schedule schedule,
        List<RunAction> onCompletion,
        List<RunAction> onFailure) {

    /** {@code PIPELINE} or {@code PIPELINE/TARGET}. */
    public String name() {
        return target == null ? entry : entry + "/" + target;
    }

    /** The names of the jobs that its actions start. */
    public List<String> starts() {
        return Stream.concat(onCompletion.stream(), onFailure.stream())
                .flatMap(action -> action instanceof RunAction.Start start ? Stream.of(start.job()) : Stream.empty())
                .toList();
    }
}
