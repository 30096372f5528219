package io.millrace.bench.contenders;

import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Running;
import java.io.IOException;
import java.util.List;

/** One of PostgreSQL's client programs on the lane's source. */
public record SourceClient(String name, String program, List<String> arguments) implements Contender {
    @Override
    public Running start(Lane lane) throws IOException {
        return new Processes(
                lane.log().resolveSibling(name + ".log"),
                lane.source().server().client(program, lane.source().name(), arguments.toArray(String[]::new)));
    }
}
