package io.millrace.engine;

import io.millrace.config.Broker;
import io.millrace.config.SourceDefinition;
import io.millrace.config.TargetDefinition;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.configfile.operations.Operations;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.step.Steps;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at a pipeline's systems without changing them. */
public final class Inspection {
    private Inspection() {}

    /** What a run would create in one system. */
    public record Part(String id, String system, List<String> lines) {}

    /** Asks the source only once, and only if some table needs its old rows. */
    private static final class OldRows {
        private final SourceDefinition source;
        private @Nullable Function<TableName, List<Problem>> answer;

        OldRows(SourceDefinition source) {
            this.source = source;
        }

        List<Problem> lacks(TableName table) {
            if (answer == null) {
                answer = source.checkOldRows();
            }
            return answer.apply(table);
        }
    }

    /** Every problem of the source, the broker and the targets. One that cannot be reached hides no other's. */
    public static List<Problem> problems(Pipeline pipeline, Config config) {
        List<Table> tables = new ArrayList<>();
        Set<Problem> problems = new LinkedHashSet<>(collect(pipeline.source()::check));
        problems.addAll(collect(() -> {
            tables.addAll(pipeline.source().tables());
            return List.of();
        }));
        if (!LegIds.isDirect(pipeline)) {
            problems.addAll(collect(() -> config.broker().check(pipeline.name(), PipelineLegs.queues(pipeline))));
        }
        OldRows oldRows = new OldRows(pipeline.source());
        List<Table> queued = through(pipeline.steps(), tables, oldRows, problems);
        for (Target target : pipeline.targets()) {
            List<Table> delivered = through(target.steps(), queued, oldRows, problems);
            withoutOthersTables(collect(() -> target.definition().check(delivered)), target, pipeline, config)
                    .forEach(problem -> problems.add(problem.at("target " + target.name())));
            List<Table> needy = delivered.stream()
                    .filter(table -> target.definition().needsOldRows(table)
                            && !target.steps().supplyOldRows(table))
                    .toList();
            collect(() -> needy.stream()
                            .flatMap(table -> oldRows.lacks(table.name()).stream())
                            .toList())
                    .forEach(problem -> problems.add(problem.at("target " + target.name())));
        }
        return problems.stream().map(pipeline.source()::reword).toList();
    }

    /** A target's settings may name the tables of any of an entry's sources. The last of those asks the others, for all. */
    private static List<Problem> withoutOthersTables(
            List<Problem> found, Target target, Pipeline pipeline, Config config) {
        if (pipeline.origin().twoWay() != null) {
            return found;
        }
        List<Problem> unmatched =
                new ArrayList<>(found.stream().filter(Inspection::isUnmatched).toList());
        List<Pipeline> entry = config.entryOf(pipeline);
        if (!entry.get(entry.size() - 1).name().equals(pipeline.name())) {
            unmatched.clear();
        }
        for (int index = 0; index < entry.size() - 1 && !unmatched.isEmpty(); index++) {
            Pipeline other = entry.get(index);
            Target twin = other.targets().get(pipeline.targets().indexOf(target));
            unmatched.retainAll(collect(() -> twin.definition()
                    .check(other.steps()
                            .then(twin.steps())
                            .shapes(other.source().tables()))));
        }
        return found.stream()
                .filter(problem -> !isUnmatched(problem) || unmatched.contains(problem))
                .toList();
    }

    private static boolean isUnmatched(Problem problem) {
        return problem.code().equals(TargetDefinition.UNMATCHED_CODE);
    }

    /** What keeps the alerts' servers from being reached. */
    public static List<Problem> problems(Operations operations) {
        return operations.alerts().stream()
                .flatMap(alert ->
                        collect(alert.messenger()::probe).stream().map(problem -> problem.at("alert " + alert.name())))
                .toList();
    }

    /** Those of the database that {@code state} names. */
    public static List<Problem> stateProblems(Config config) {
        return Stream.ofNullable(config.sharedState())
                .flatMap(shared -> shared.check().stream())
                .map(problem -> problem.at("state"))
                .toList();
    }

    public static Stream<Part> statePlan(Config config) {
        return Stream.ofNullable(config.sharedState())
                .map(shared -> new Part("state", shared.describe(), shared.plan()));
    }

    /** What the pipeline's schedule asks of its source. */
    public static List<Problem> advice(Pipeline pipeline, Operations operations) {
        if (operations.withRuns(pipeline.origin().entry()).isEmpty()
                || !pipeline.source().exact()
                || !pipeline.source().canLoad()) {
            return List.of();
        }
        return List.of(Problem.passing(
                "log-held-between-runs",
                "between runs the source has to keep every change"
                        + "\nPostgreSQL holds its whole server's log meanwhile; other databases must not purge theirs.",
                "See that it has the room, or move 'schedule' to the targets, so that capture goes on."));
    }

    /** What works but is a risk. */
    public static List<Problem> advice(Pipeline pipeline) {
        try {
            return pipeline.source().advise();
        } catch (ProblemException e) {
            // Whatever keeps us from the source is among its problems.
            return List.of();
        }
    }

    public static List<Part> plan(Pipeline pipeline, Broker broker) {
        List<Table> tables = pipeline.steps().shapes(pipeline.source().tables());
        List<Part> parts = new ArrayList<>();
        parts.add(new Part(
                pipeline.name() + " source",
                pipeline.source().describe(),
                pipeline.source().plan()));
        if (!LegIds.isDirect(pipeline)) {
            parts.add(new Part(
                    pipeline.name() + " queues",
                    broker.describe(),
                    broker.plan(pipeline.name(), PipelineLegs.queues(pipeline))));
        }
        for (Target target : pipeline.targets()) {
            parts.add(new Part(
                    LegIds.of(pipeline, target),
                    target.definition().describe(),
                    target.definition().plan(target.steps().shapes(tables))));
        }
        return parts;
    }

    /** The tables that come out of the steps; none if they have a problem, as when the source cannot be reached. */
    private static List<Table> through(Steps steps, List<Table> tables, OldRows oldRows, Set<Problem> problems) {
        List<Problem> found = new ArrayList<>();
        List<Table> shapes = steps.check(tables, oldRows::lacks, found::add);
        problems.addAll(found);
        return found.isEmpty() ? shapes : List.of();
    }

    private static List<Problem> collect(Supplier<List<Problem>> check) {
        try {
            return check.get();
        } catch (ProblemException e) {
            return e.problems();
        }
    }
}
