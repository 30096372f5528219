package io.millrace.host;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Words a failure outside the legs, where the only files are those of the state directory. */
public final class Failures {
    private Failures() {}

    public static ProblemException explain(Throwable failure) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        return cause instanceof IOException
                ? Problem.lasting(
                                "file-error",
                                "a file could not be read or written: " + cause,
                                "See that the disk has room and that this user may write the state-directory.")
                        .exception(failure)
                : ProblemException.from(failure);
    }
}
