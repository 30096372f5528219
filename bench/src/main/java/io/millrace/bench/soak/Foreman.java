package io.millrace.bench.soak;

import static java.util.Objects.requireNonNull;

import io.millrace.bench.soak.check.Check;
import io.millrace.bench.soak.check.Failure;
import io.millrace.bench.soak.rig.Subject;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/** Runs jobs and checks while it watches Millrace's health, and never waits without end. */
final class Foreman {
    private static final long LOOK_MILLISECONDS = 200;
    private static final long RECHECK_MILLISECONDS = 1500;

    private final Subject subject;
    private final Duration patience;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile Instant deadline = Instant.now();
    private volatile String awaited = "";

    Foreman(Subject subject, Duration patience) {
        this.subject = subject;
        this.patience = patience;
    }

    /** Returns when all have ended, which they should at about {@code end}. */
    void run(String what, List<Job> jobs, Instant end) throws Exception {
        awaited = what;
        deadline = end.plus(patience);
        List<Future<?>> running = new ArrayList<>();
        for (Job job : jobs) {
            running.add(threads.submit(() -> {
                job.run();
                return job;
            }));
        }
        while (!running.isEmpty()) {
            Thread.sleep(LOOK_MILLISECONDS);
            subject.requireHealth();
            for (Iterator<Future<?>> each = running.iterator(); each.hasNext(); ) {
                Future<?> job = each.next();
                if (job.isDone()) {
                    job.get();
                    each.remove();
                }
            }
            if (Instant.now().isAfter(deadline)) {
                throw new Failure("no progress for " + patience.toSeconds() + " seconds: " + awaited);
            }
        }
    }

    /** Returns once every check has passed. */
    void pass(Map<String, Check> checks) throws Exception {
        run("the checks", List.of(() -> recheck(checks)), Instant.now());
    }

    void stop() {
        threads.shutdownNow();
    }

    private void recheck(Map<String, Check> checks) throws InterruptedException {
        Map<String, String> lacking = new LinkedHashMap<>();
        checks.keySet().forEach(name -> lacking.put(name, "not yet checked"));
        while (true) {
            for (String name : List.copyOf(lacking.keySet())) {
                lack(name, requireNonNull(checks.get(name)))
                        .ifPresentOrElse(what -> lacking.put(name, what), () -> lacking.remove(name));
            }
            if (lacking.isEmpty()) {
                return;
            }
            String state = lacking.entrySet().stream()
                    .map(target -> "\n  " + target.getKey() + ": " + target.getValue())
                    .collect(Collectors.joining());
            if (!state.equals(awaited)) {
                awaited = state;
                deadline = Instant.now().plus(patience);
            }
            Thread.sleep(RECHECK_MILLISECONDS);
        }
    }

    private static Optional<String> lack(String name, Check check) {
        try {
            return check.lacking();
        } catch (SQLException | IOException notThereYet) {
            // A server's own words may hold a connection's number, which would pass for progress.
            return Optional.of("it cannot be read: "
                    + (notThereYet instanceof SQLException refusal
                            ? "SQLSTATE " + refusal.getSQLState()
                            : notThereYet));
        } catch (Failure e) {
            throw new Failure(name + ": " + e.getMessage());
        }
    }
}
