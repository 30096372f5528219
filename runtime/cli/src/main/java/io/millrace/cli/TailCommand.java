package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.Processes;
import io.millrace.console.Reply;
import io.millrace.console.ShownChange;
import io.millrace.console.TailOrder;
import io.millrace.engine.LegIds;
import io.millrace.model.TablePattern;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "tail", description = "Shows changes as they pass, without consuming them.")
final class TailCommand extends ReportCommand {
    private static final Duration LOOK = Duration.ofMillis(200);

    @Option(names = "--table", paramLabel = "PATTERN", description = "Only these tables. May be repeated.")
    List<TablePattern> tables = new ArrayList<>();

    @Option(names = "--count", paramLabel = "N", description = "Exits after this many changes.")
    long count = Long.MAX_VALUE;

    private final CountDownLatch enough = new CountDownLatch(1);
    private final Set<String> watched = ConcurrentHashMap.newKeySet();

    @Override
    int call(Config config) throws IOException, InterruptedException {
        if (count <= 0) {
            return Main.SUCCESS;
        }
        Set<String> heads = pipelines.of(config).stream().map(LegIds::head).collect(Collectors.toSet());
        Processes processes = new Processes(config);
        boolean waiting = false;
        do {
            Set<String> unwatched = new HashSet<>(heads);
            unwatched.removeAll(watched);
            for (ApiClient process : processes.running(unwatched)) {
                watch(
                        process,
                        unwatched.stream()
                                .filter(leg -> process.runsAny(Set.of(leg)))
                                .collect(Collectors.toSet()));
            }
            if (watched.isEmpty() && !waiting) {
                Terminal.warn(file + " is not running; waiting for 'millrace run'.");
            }
            waiting = watched.isEmpty();
        } while (!enough.await(LOOK.toMillis(), TimeUnit.MILLISECONDS));
        return Main.SUCCESS;
    }

    private void watch(ApiClient process, Set<String> legs) {
        watched.addAll(legs);
        Thread watcher = new Thread(() -> {
            try {
                process.ask(
                        Calls.TAIL,
                        new TailOrder(
                                legs,
                                tables.stream().map(TablePattern::toString).toList(),
                                0),
                        Reply.of(this::show, Terminal::warn));
            } catch (ProblemException e) {
                Terminal.warn(e.problem().cause() + ".");
            } finally {
                watched.removeAll(legs);
            }
        });
        watcher.setDaemon(true);
        watcher.start();
    }

    private synchronized void show(ShownChange change) {
        if (count > 0) {
            count--;
            if (json) {
                Terminal.json(change);
            } else {
                Terminal.say(ChangeLine.of(change));
            }
        }
        // The second is a reader, such as head, that has seen all it wants.
        if (count <= 0 || System.out.checkError()) {
            enough.countDown();
        }
    }
}
