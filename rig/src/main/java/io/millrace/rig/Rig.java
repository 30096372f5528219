package io.millrace.rig;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.local.ScratchDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two Millrace processes with a state directory each, a broker pair, and a source under load. One pipeline goes through
 * the broker and keeps state in its target's leg, and the other goes direct. Both targets add a row for each change
 * that they get, so a repeat would show.
 */
public final class Rig implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration LOOK = Duration.ofMillis(50);
    private static final List<String> TARGETS = List.of("queued", "direct");
    private static final int LEGS = 3;
    private static final Pattern TURN = Pattern.compile("(\\S+)( standby:| retrying:| stopped:|: running)");
    private static final String CONFIG = """
            connections:
              source: {url: "%1$s", user: %3$s, password: "%4$s"}
              target: {url: "%2$s", user: %3$s, password: "%4$s"}
            broker: %5$s
            state: {connection: target}
            pipelines:
              %6$s:
                source: {type: log, connection: source, tables: [public.events]}
                targets:
                  dw: {type: database, connection: target, schema: queued, mode: audit, steps: [complete: {from: target}]}
              %6$s-direct:
                source: {type: log, connection: source, tables: [public.events]}
                targets:
                  dw: {type: database, connection: target, schema: direct, mode: audit, via: direct}
            """;

    private final ScratchDatabase source;
    private final ScratchDatabase target;
    private final Brokers brokers;
    private final List<Node> processes = new ArrayList<>();
    private final Map<ScratchDatabase, Connection> probes = new HashMap<>();
    private @Nullable Load load;
    private @Nullable Node victim;
    private int owner;

    /**
     * @param command the path of {@code bin/millrace}
     * @param pipeline a name that no other pipeline on the source's server has
     */
    public Rig(Path directory, String command, String pipeline, ScratchDatabase source, ScratchDatabase target)
            throws IOException, InterruptedException {
        this.source = source;
        this.target = target;
        this.brokers = new Brokers(directory);
        for (String name : List.of("first", "second")) {
            ProcessBuilder program = new ProcessBuilder(command, "run");
            program.environment().put("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1");
            program.environment().put("JAVA_HOME", System.getProperty("java.home"));
            Node node = new Node(directory.resolve(name), program);
            Files.writeString(
                    node.directory().resolve("millrace.yaml"),
                    CONFIG.formatted(
                            source.url(), target.url(), source.user(), source.password(), brokers.setting(), pipeline));
            processes.add(node);
        }
    }

    /** Returns when changes flow through one process and the other stands by. */
    public void start() throws Exception {
        source.execute(Load.TABLE);
        load = new Load(source);
        victim = standby();
        awaitFlow();
        victim = null;
        awaitStandby();
    }

    /** Returns how long it took until a change made after the fault was in both targets. */
    public Duration suffer(Fault fault) throws Exception {
        Node struck = strike(fault);
        long begun = System.nanoTime();
        awaitFlow();
        Duration outage = Duration.ofNanos(System.nanoTime() - begun);
        if (struck.isAlive()) {
            struck.thaw();
        }
        if (fault == Fault.FREEZE_PRIMARY) {
            until("the replaced primary to stop itself", () -> !struck.isAlive());
        }
        victim = null;
        if (processes.contains(struck)) {
            owner = 1 - owner;
            awaitStandby();
        }
        return outage;
    }

    /** Ends the load, and throws unless each target comes to hold every event exactly once. Returns their number. */
    public long verify() throws Exception {
        requireNonNull(load).close();
        awaitEvent(lastEvent());
        String digest = "SELECT count(*), sum(id), sum(hashtext(id || note)) FROM %s.events";
        List<String> expected = source.rows(digest.formatted("public"));
        for (String schema : TARGETS) {
            List<String> found = target.rows(digest.formatted(schema));
            if (!found.equals(expected)) {
                throw new IllegalStateException(schema + " holds " + found + ", and the source " + expected);
            }
        }
        return number(source, "SELECT count(*) FROM events");
    }

    @Override
    public void close() throws SQLException {
        processes.forEach(Node::close);
        brokers.close();
        if (load != null) {
            load.close();
        }
        for (Connection probe : probes.values()) {
            probe.close();
        }
    }

    private Node standby() {
        return processes.get(1 - owner);
    }

    private Node strike(Fault fault) throws Exception {
        Node struck = switch (fault) {
            case KILL_OWNER, FREEZE_OWNER -> processes.get(owner);
            case KILL_PRIMARY, FREEZE_PRIMARY -> primary();
            case KILL_BACKUP, FREEZE_BACKUP ->
                brokers.nodes().get(1 - brokers.nodes().indexOf(primary()));
        };
        victim = struck;
        switch (fault) {
            case FREEZE_OWNER -> freezeInsideTransactions(struck);
            case FREEZE_PRIMARY, FREEZE_BACKUP -> struck.freeze();
            default -> struck.close();
        }
        return struck;
    }

    private Node primary() throws Exception {
        until("the backup to catch up", () -> brokers.replicated().isPresent());
        return brokers.replicated().orElseThrow();
    }

    /** The worst moment: each target's bookmark is locked, and rows are written and not committed. */
    private void freezeInsideTransactions(Node process) throws Exception {
        String waiting =
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        try (Connection blocker = target.connect();
                Statement statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("LOCK queued.events, direct.events IN SHARE MODE");
            until("both targets to be held up", () -> number(target, waiting) >= TARGETS.size());
            process.freeze();
        }
    }

    private void awaitStandby() throws Exception {
        until("a standby for each leg", () -> standbys(processes.get(0)) + standbys(processes.get(1)) == LEGS);
    }

    private static long standbys(Node process) throws IOException {
        Map<String, String> states = new HashMap<>();
        TURN.matcher(process.output()).results().forEach(turn -> states.put(turn.group(1), turn.group(2)));
        return states.values().stream().filter(" standby:"::equals).count();
    }

    private void awaitFlow() throws Exception {
        // One that is committed already may be on its way past the fault.
        awaitEvent(number(source, "SELECT last_value FROM events_id_seq") + 1);
    }

    private long lastEvent() throws SQLException {
        return number(source, "SELECT max(id) FROM events");
    }

    private void awaitEvent(long id) throws Exception {
        for (String schema : TARGETS) {
            String table = schema + ".events";
            until(
                    "event " + id + " in " + table,
                    () -> number(target, "SELECT count(to_regclass('" + table + "'))") > 0
                            && number(target, "SELECT max(id) FROM " + table) >= id);
        }
    }

    private long number(ScratchDatabase database, String query) throws SQLException {
        if (!probes.containsKey(database)) {
            probes.put(database, database.connect());
        }
        return Queries.query(requireNonNull(probes.get(database)), query, row -> row.getLong(1))
                .get(0);
    }

    /** Meanwhile starts whatever has ended, but for the victim, as a service manager would. */
    private void until(String what, Callable<Boolean> condition) throws Exception {
        List<Node> all =
                Stream.concat(brokers.nodes().stream(), processes.stream()).toList();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            for (Node node : all) {
                if (!node.isAlive() && !node.equals(victim)) {
                    node.start();
                }
            }
            if (System.nanoTime() - deadline > 0) {
                StringBuilder report = new StringBuilder("waited in vain for " + what);
                for (Node node : all) {
                    report.append("\n").append(node.directory()).append(":\n").append(node.output());
                }
                throw new TimeoutException(report.toString());
            }
            Thread.sleep(LOOK.toMillis());
        }
    }
}
