package io.millrace.engine;

import io.millrace.configfile.Config;
import io.millrace.configfile.operations.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which legs a schedule is for. */
public final class JobLegs {
    private JobLegs() {}

    /** Those that its pause windows stop: every leg of the pipeline or the target. */
    static Set<String> paused(Config config, Job job) {
        return LegIds.pick(config, List.of(job.name()));
    }

    /** Those that flow in its runs. A target that has runs of its own takes no part in its pipeline's. */
    public static Set<String> running(Config config, Job job) {
        Set<String> legs = paused(config, job);
        config.operations().withRuns().stream()
                .filter(other -> job.target() == null
                        && other.target() != null
                        && other.entry().equals(job.entry()))
                .forEach(other -> legs.removeAll(paused(config, other)));
        return legs;
    }

    /** Those that a process needs for one run: its own, the capture that feeds them, and those of what it starts. */
    public static Set<String> needed(Config config, Job first) {
        List<String> names = new ArrayList<>();
        for (Job job : Stream.concat(Stream.of(first), config.operations().startedBy(first).stream())
                .toList()) {
            names.addAll(List.of(job.name(), job.entry() + "/"));
        }
        return LegIds.pick(config, names);
    }
}
