package io.millrace.bench.contenders;

import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A command such as {@code millrace compare}, on the config that is in the lane.
 *
 * @param status the exit status that it must end with
 * @param words the command and its options
 */
public record Command(int status, List<String> words) implements Contender {
    public Command(int status, String... words) {
        this(status, List.of(words));
    }

    @Override
    public String name() {
        return Millrace.QUEUED;
    }

    /** Where what it prints goes. */
    public static Path report(Lane lane) {
        return lane.log().resolveSibling("command.log");
    }

    @Override
    public Running start(Lane lane) throws IOException {
        ProcessBuilder program = Logins.give(new ProcessBuilder(Millrace.command()), lane);
        program.command().addAll(words);
        program.command().add(Millrace.configFile(lane).toString());
        return new Processes(report(lane), status, program);
    }
}
