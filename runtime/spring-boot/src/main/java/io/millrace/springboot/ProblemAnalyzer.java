package io.millrace.springboot;

import io.millrace.problem.ProblemException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Reports a failed start in the command's words, in place of a stack trace. */
final class ProblemAnalyzer extends AbstractFailureAnalyzer<ProblemException> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, ProblemException problems) {
        return new FailureAnalysis(problems.getMessage(), null, problems);
    }
}
