package io.millrace.bench.contenders;

import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code millrace compare} on the config that runs in the lane. Its report goes to the lane's log.
 *
 * @param status the exit status that it must end with
 */
public record Comparing(int status, List<String> options) implements Contender {
    @Override
    public String name() {
        return Millrace.QUEUED;
    }

    /** Where what it prints goes. */
    public static Path report(Lane lane) {
        return lane.log().resolveSibling("compare-report.log");
    }

    @Override
    public Running start(Lane lane) throws IOException {
        ProcessBuilder program = Logins.give(
                new ProcessBuilder(
                        Millrace.command(),
                        "compare",
                        lane.state().resolve("millrace.yaml").toString()),
                lane);
        program.command().addAll(options);
        return new Processes(report(lane), status, program);
    }
}
