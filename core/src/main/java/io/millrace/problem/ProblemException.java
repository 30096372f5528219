package io.millrace.problem;

import io.millrace.model.Change;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries one or more problems. Any other exception that reaches a leg is a fault of Millrace's, and stops it. */
public final class ProblemException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;
    private final transient @Nullable Change refused;

    public ProblemException(List<Problem> problems, @Nullable Throwable origin) {
        this(problems, origin, null);
    }

    ProblemException(List<Problem> problems, @Nullable Throwable origin, @Nullable Change refused) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")), origin);
        if (problems.isEmpty()) {
            throw new IllegalArgumentException("no problem was given");
        }
        this.problems = List.copyOf(problems);
        this.refused = refused;
    }

    public static void throwIfAny(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new ProblemException(problems, null);
        }
    }

    /** For a wait that was interrupted. The thread stays so. */
    public static ProblemException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return Problem.passing("stopping", "Millrace is stopping", "Start it again.")
                .exception(cause);
    }

    /** The problems behind any failure. */
    public static ProblemException from(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ProblemException known) {
                return known;
            }
            if (cause instanceof OutOfMemoryError) {
                return Problem.lasting(
                                "out-of-memory",
                                "Java ran out of memory",
                                "Give Millrace more, as in JAVA_OPTS=-Xmx2g, and start it again. Nothing was lost.")
                        .exception(failure);
            }
        }
        return Problem.lasting(
                        "internal-error",
                        "Millrace failed unexpectedly: " + failure,
                        "Run again with --verbose and report the stack trace.")
                .exception(failure);
    }

    /** Waits for the result, or throws the problems behind its failure. */
    public static <T> T resultOf(Future<T> work) throws InterruptedException {
        try {
            return work.get();
        } catch (ExecutionException e) {
            throw from(e);
        }
    }

    public List<Problem> problems() {
        return problems;
    }

    /** The first problem. */
    public Problem problem() {
        return problems.get(0);
    }

    /** See {@link Problem#refusing}. */
    public Optional<Change> refused() {
        return Optional.ofNullable(refused);
    }

    public boolean lasting() {
        return problems.stream().anyMatch(Problem::lasting);
    }
}
