package io.millrace.engine;

import io.millrace.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How a run ended.
 *
 * @param job the pipeline, or {@code PIPELINE/TARGET}
 * @param ended in ISO 8601
 * @param failures by leg; none if it has worked
 */
public record RunOutcome(String job, String ended, long changes, Map<String, List<Problem>> failures) {
    public static final String FAILED_CODE = "run-failed";

    private static final int MOST_TOLD = 20;

    public boolean failed() {
        return !failures.isEmpty();
    }

    public List<Problem> problems() {
        return new TreeMap<>(failures)
                .entrySet().stream()
                        .flatMap(leg -> leg.getValue().stream().map(problem -> problem.at(leg.getKey())))
                        .toList();
    }

    /** Its problems, one after another. */
    public String explanation() {
        return digest(problems());
    }

    /** The first problems, one after another. A message or a command's environment has no room for thousands. */
    public static String digest(List<Problem> problems) {
        String first = problems.stream().limit(MOST_TOLD).map(Problem::toString).collect(Collectors.joining("\n"));
        return problems.size() > MOST_TOLD ? first + "\nAnd " + (problems.size() - MOST_TOLD) + " more." : first;
    }

    /** What a leg shows of its failure until the next run. */
    static List<Problem> shown(List<Problem> failure) {
        return failure.stream()
                .map(problem -> Problem.lasting(
                        FAILED_CODE,
                        "the last run failed (" + problem.code() + "): " + problem.cause(),
                        problem.fix() + " The next run tries again, and 'millrace start' begins one."))
                .toList();
    }
}
