package io.millrace.engine;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.configfile.operations.Job;
import io.millrace.leg.Pause;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.statestore.StateFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What became of dropping a pipeline's slots, queues and bookmarks. */
public record Removal(List<String> dropped, List<Problem> problems) {

    /** The pipeline must not be running. A target that cannot be reached keeps no other from being cleared. */
    public static Removal of(Pipeline pipeline, Config config) {
        Removal removal = new Removal(new ArrayList<>(), new ArrayList<>());
        // A source that refuses may be in use from another machine, and then nothing else may go either.
        if (!removal.attempt(pipeline.name(), pipeline.source()::remove)) {
            return removal;
        }
        removal.attempt(pipeline.name(), () -> config.broker().remove(pipeline.name(), PipelineLegs.queues(pipeline)));
        for (Target target : pipeline.targets()) {
            String leg = LegIds.of(pipeline, target);
            // A bookmark that stays must keep the state that it names.
            if (removal.attempt(leg, target.definition()::remove)) {
                removal.attempt(leg, new StateFile(config.stateDirectory(), leg, config.sharedState())::delete);
            }
        }
        removal.attempt(
                pipeline.name(), new StateFile(config.stateDirectory(), pipeline.name(), config.sharedState())::delete);
        removal.attempt(pipeline.name(), () -> {
            LegIds.all(pipeline).forEach(leg -> Pause.forget(Boards.of(config), leg));
            for (Job job : config.operations().withRuns()) {
                if (job.entry().equals(pipeline.origin().entry())) {
                    Stream.of(RunBook.name(job), RunBook.request(job.name())).forEach(Boards.of(config)::delete);
                }
            }
            return List.of();
        });
        return removal;
    }

    private boolean attempt(String place, Supplier<List<String>> remove) {
        try {
            remove.get().forEach(line -> dropped.add(place + ": " + line));
            return true;
        } catch (ProblemException e) {
            e.problems().forEach(problem -> problems.add(problem.at(place)));
            return false;
        }
    }
}
