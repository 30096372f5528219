package io.millrace.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.bench.harness.Directories;
import io.millrace.bench.soak.check.Check;
import io.millrace.bench.soak.check.Failure;
import io.millrace.bench.soak.plant.Plant;
import io.millrace.bench.soak.rig.Disk;
import io.millrace.bench.soak.rig.Servers;
import io.millrace.bench.soak.rig.Subject;
import io.millrace.bench.soak.rig.Tally;
import io.millrace.bench.soak.rig.Timeline;
import io.millrace.mysql.local.Flavor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs rounds of writes and faults. Each ends at a quiet point, where every target is checked. */
@Command(
        name = "bench/soak",
        description = "Runs Millrace under faults and checks every target against its source. See docs/soak.md.",
        showDefaultValues = true,
        sortOptions = false)
public final class Soak implements Callable<Integer> {
    // The heap is resident from the start, or its first filling would look like a leak outside it.
    private static final String JAVA_OPTIONS =
            "-Xms256m -Xmx256m -XX:+AlwaysPreTouch -XX:TieredStopAtLevel=1 -Duser.timezone=America/St_Johns ";

    @Option(names = "--seed", required = true, description = "Picks the writes, the faults and the servers.")
    long seed;

    @Option(names = "--minutes", description = "How long it writes. Quiet points come on top.")
    double minutes = 30;

    @Option(names = "--faults", split = ",", paramLabel = "NAME", description = "Faults to deal.")
    List<Fault> kinds = new ArrayList<>(List.of(Fault.values()));

    @Option(names = "--plant", description = "A fault to put into Millrace: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Plant plant;

    @Option(names = "--patience", paramLabel = "SECONDS", description = "How long there may be no progress.")
    int patience = 360;

    @Option(names = "--help", usageHelp = true, description = "Shows this text.")
    boolean help;

    private final Tally faults = new Tally();
    private final Levels levels = new Levels();

    public static void main(String[] arguments) {
        // The broker has much to say about the connections that the soak cuts.
        System.setProperty("bench.log", "OFF");
        System.setProperty("mariadb.logging.disable", "true");
        System.exit(new CommandLine(new Soak()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Path logs = Files.createDirectories(Path.of(System.getProperty("bench.logs")))
                .normalize();
        String name = "soak-" + seed + "-" + ProcessHandle.current().pid();
        Timeline timeline = new Timeline(logs.resolve(name + ".log"));
        Path directory = Files.createTempDirectory("millrace-soak-");
        try {
            return run(directory, timeline, logs.resolve(name + ".threads"));
        } finally {
            Directories.delete(directory);
        }
    }

    private int run(Path directory, Timeline timeline, Path stacks) throws Exception {
        Disk disk = Disk.find(directory);
        Flavor flavor = seed % 2 == 0 ? Flavor.MYSQL : Flavor.MARIADB;
        System.out.printf(
                "Seed %d: %s, the %s broker%s%nFull disk: %s%nLog: %s%n",
                seed,
                flavor,
                externalBroker() ? "external" : "embedded",
                plant == null ? "" : ", PLANTED " + plant,
                disk,
                timeline.file());
        try (Servers servers = new Servers(flavor, directory);
                Subject subject = new Subject(directory, configure(directory, servers, disk), timeline)) {
            Business business = new Business(servers, directory.resolve("drops"), disk.flatFiles(), new Random(seed));
            Foreman foreman = new Foreman(subject, Duration.ofSeconds(patience));
            String verdict = "PASSED: nothing was lost, repeated or altered";
            int status = 0;
            try {
                soak(new Saboteur.Stage(servers, subject, disk, timeline, faults), business, foreman);
            } catch (Failure | ExecutionException e) {
                Throwable cause = e instanceof Failure ? e : requireNonNull(e.getCause());
                verdict = "FAILED: " + (cause instanceof Failure ? cause.getMessage() : cause);
                status = 1;
                foreman.stop();
                System.out.printf("%nThe end of the log:%n%s%n", timeline.end());
                System.out.printf("%nmillrace status:%n%s", subject.diagnose(stacks));
            }
            System.out.printf(
                    "%nSeed %d after %s%nFaults:   %s%nRetried:  %s%nWrites:   %s%nChanges:  %s%n%s%n%s%n",
                    seed,
                    timeline.elapsed(),
                    faults,
                    subject.problems(),
                    business.writes(),
                    business.changes(),
                    levels,
                    verdict);
            return status;
        }
    }

    private void soak(Saboteur.Stage stage, Business business, Foreman foreman) throws Exception {
        Subject subject = stage.subject();
        // Targets that take no load begin at this point.
        subject.drain();
        subject.start();
        business.fill();

        Duration total = Duration.ofMillis((long) (minutes * 60_000));
        int rounds = (int) Math.max(1, Math.min(10, minutes));
        // A short run hurries, so that it still meets every fault.
        Duration time = Duration.ofMillis(Math.max(1500, Math.min(7500, total.toMillis() / 100)));
        Random random = new Random(~seed);
        List<Fault> atProcess =
                new ArrayList<>(kinds.stream().filter(Fault::aimsAtProcess).toList());
        if (atProcess.contains(Fault.KILL)) {
            atProcess.addAll(List.of(Fault.KILL, Fault.KILL));
        }
        List<Saboteur> saboteurs = List.of(
                new Saboteur(stage, atProcess, time, 3, new Random(random.nextLong())),
                new Saboteur(
                        stage,
                        kinds.stream().filter(kind -> !kind.aimsAtProcess()).toList(),
                        time,
                        1,
                        new Random(random.nextLong())));
        Map<String, Check> checks = Map.of();
        for (int round = 0; round < rounds; round++) {
            Instant end = Instant.now().plus(total.dividedBy(rounds));
            // One process lives through the middle rounds, so that a leak shows and no restart hides a hang.
            boolean mayEndProcess = round < rounds * 0.3 || round >= rounds * 0.8;
            List<Job> jobs = business.jobs(end);
            saboteurs.forEach(saboteur -> jobs.add(() -> saboteur.disturbUntil(end, mayEndProcess)));
            foreman.run("a write or a fault has not ended", jobs, end);
            stage.timeline().add("quiet point begins");
            checks = business.checks();
            foreman.pass(checks);
            levels.sample(subject, stage.servers(), stage.disk());
            stage.timeline().add("quiet point passed");
            System.out.printf(
                    "%s seed %d passed quiet point %d of %d%n", stage.timeline().elapsed(), seed, round + 1, rounds);
        }
        // Whatever a last restart would repeat comes now.
        subject.terminate();
        subject.drain();
        foreman.pass(checks);
    }

    private boolean externalBroker() {
        return seed % 3 == 0;
    }

    /** Writes the config, and returns its variables. */
    private Map<String, String> configure(Path directory, Servers servers, Disk disk) throws IOException {
        try (InputStream config = requireNonNull(Soak.class.getResourceAsStream("/soak/millrace.yaml"))) {
            String broker = externalBroker()
                    ? "{type: artemis, url: \"tcp://${ARTEMIS}\"}"
                    : "{type: embedded, min-disk-free: 32MB}";
            Files.writeString(
                    directory.resolve("millrace.yaml"),
                    new String(config.readAllBytes(), UTF_8).replace("BROKER", broker));
        }
        Map<String, String> variables = servers.environment();
        variables.put("STATE", disk.state().toString());
        variables.put("FLAT_FILES", disk.flatFiles().toString());
        variables.put("DROPS", Files.createDirectory(directory.resolve("drops")).toString());
        variables.put("JAVA_OPTS", JAVA_OPTIONS + System.getenv().getOrDefault("JAVA_OPTS", ""));
        if (plant != null) {
            variables.putAll(plant.install(directory));
        }
        return variables;
    }
}
