package io.millrace.console;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of an API answer. A line with nothing in it shows that the connection is alive. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Event<A>(
        @Nullable A answer,
        @Nullable String note,
        @Nullable List<Problem> problems,
        @Nullable Boolean done) {}
