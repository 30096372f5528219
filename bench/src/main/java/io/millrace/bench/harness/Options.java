package io.millrace.bench.harness;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the command line chose. */
public final class Options {
    @Option(
            names = "--workloads",
            split = ",",
            paramLabel = "NAME",
            description = "Workloads of the drain row, or all.")
    Set<String> workloads = new LinkedHashSet<>(List.of("oltp", "bulk"));

    @Option(names = "--contenders", split = ",", paramLabel = "NAME", description = "Contenders to run, or all.")
    Set<String> contenders = new LinkedHashSet<>(List.of("all"));

    @Option(names = "--rounds", description = "Runs of each contender.")
    int rounds = 3;

    @Option(names = "--scale", description = "Share of each workload's full size.")
    double scale = 1;

    @Option(names = "--transaction-rows", description = "Size of the memory row's transaction.")
    long transactionRows = 10_000_000;

    @Option(names = "--postgresql", description = "Major version of both servers.")
    int postgresql = 15;

    @Option(
            names = "--keep",
            paramLabel = "DIRECTORY",
            description = "Saves each backlog here, or uses the one already saved.")
    @Nullable
    Path keep;

    private final Set<String> offeredWorkloads = new LinkedHashSet<>();
    private final Set<String> offeredContenders = new LinkedHashSet<>();

    public int rounds() {
        return rounds;
    }

    public double scale() {
        return scale;
    }

    public long transactionRows() {
        return transactionRows;
    }

    public boolean wantsWorkload(String name) {
        offeredWorkloads.add(name);
        return workloads.contains("all") || workloads.contains(name);
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public final <C extends Contender> List<C> choose(C... offered) {
        Stream.of(offered).map(Contender::name).forEach(offeredContenders::add);
        return Stream.of(offered)
                .filter(contender -> contenders.contains("all") || contenders.contains(contender.name()))
                .toList();
    }

    /** A complaint for each chosen name that no row has offered. */
    public List<String> unmatched() {
        return Stream.concat(unmatched(workloads, offeredWorkloads), unmatched(contenders, offeredContenders))
                .toList();
    }

    private static Stream<String> unmatched(Set<String> chosen, Set<String> offered) {
        return chosen.stream()
                .filter(name -> !offered.isEmpty() && !offered.contains(name) && !name.equals("all"))
                .map(name -> "The chosen rows have no " + name + ". They have " + offered + ".");
    }

    public String describe() {
        String javaOptions = System.getenv().getOrDefault("JAVA_OPTS", "");
        return "%d cores, Java %s, PostgreSQL %d, scale %s, rounds %d%s.%s"
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        Runtime.version(),
                        postgresql,
                        scale,
                        rounds,
                        javaOptions.isEmpty() ? "" : ", Millrace with `" + javaOptions + "`",
                        scale < 1 ? " Below scale 1, JVM warm-up distorts the ratios." : "");
    }
}
