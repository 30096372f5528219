package io.millrace.configfile.operations;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** A config's schedules and alerts. */
public record Operations(List<Job> jobs, List<Alert> alerts) {
    /** Those that have runs, and not only pauses. */
    public List<Job> withRuns() {
        return jobs.stream().filter(job -> job.schedule().hasRuns()).toList();
    }

    public Optional<Job> withRuns(String name) {
        return withRuns().stream().filter(job -> job.name().equals(name)).findFirst();
    }

    /** The jobs that the given one may start, directly or through others. */
    public List<Job> startedBy(Job first) {
        List<Job> found = new ArrayList<>();
        Deque<String> names = new ArrayDeque<>(first.starts());
        while (!names.isEmpty()) {
            withRuns(names.remove()).filter(job -> !found.contains(job)).ifPresent(job -> {
                found.add(job);
                names.addAll(job.starts());
            });
        }
        return found;
    }
}
