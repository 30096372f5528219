package io.millrace.bench.contenders;

import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A command that finds its lane in its environment: the {@link Logins}, {@code SLOT} and {@code STATE}. */
public record Program(String name, List<String> command) implements Contender {
    /** A class of {@code io.millrace.bench.peers}, in a JVM tuned for throughput. */
    public static Program peer(String name, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-Xmn256m",
                "-XX:+UseTransparentHugePages",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new Program(name, command);
    }

    @Override
    public Running start(Lane lane) throws IOException {
        ProcessBuilder program = Logins.give(new ProcessBuilder(command), lane);
        program.environment().put("SLOT", lane.slot());
        program.environment().put("STATE", lane.state().toString());
        return new Processes(lane.log(), program);
    }
}
