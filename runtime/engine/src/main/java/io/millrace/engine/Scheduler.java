package io.millrace.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.config.FileQuota;
import io.millrace.configfile.Config;
import io.millrace.configfile.operations.Job;
import io.millrace.configfile.operations.Schedule;
import io.millrace.leg.Leg;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Keeps one process's legs to their schedules. Those that have runs rest from the start, until one begins. */
public final class Scheduler {
    private static final Duration LOOK = Duration.ofMillis(250);
    private static final Duration CLOSE = Duration.ofSeconds(5);

    private final Config config;
    private final List<Leg> legs;
    private final Runner.Shared shared;
    private final Map<Job, Runner> runners = new LinkedHashMap<>();
    private final Map<Leg, List<Schedule>> windows = new HashMap<>();
    private final List<Job> divided = new ArrayList<>();
    private Mode mode = Mode.SERVICE;

    /** What a process is there for. */
    public enum Mode {
        /** Runs begin by the clock. */
        SERVICE,
        /** Each job that no other starts has one run, now. */
        ONCE,
        /** A command's own process, in which a run begins only if it is asked for. */
        ERRAND
    }

    Scheduler(Config config, List<Leg> legs, Clock clock, Function<Leg, Pursuit> pursuits) {
        this.config = config;
        this.legs = legs;
        this.shared = new Runner.Shared(Boards.of(config), clock, new Rests(), pursuits);
        for (Job job : config.operations().jobs()) {
            if (!job.schedule().pause().isEmpty()) {
                among(JobLegs.paused(config, job))
                        .forEach(leg -> windows.computeIfAbsent(leg, first -> new ArrayList<>())
                                .add(job.schedule()));
            }
        }
        keepWindows();
        for (Job job : config.operations().withRuns()) {
            Set<String> ids = JobLegs.running(config, job);
            List<Leg> own = among(ids);
            own.forEach(leg -> shared.rests().betweenRuns(leg, null, List.of()));
            if (own.size() == ids.size()) {
                runners.put(job, new Runner(job, own, quotas(job), shared));
            } else if (!own.isEmpty()) {
                divided.add(job);
            }
        }
    }

    /** Before it is started. */
    public void mode(Mode other) {
        mode = other;
    }

    public Mode mode() {
        return mode;
    }

    /** @param notifier durably takes the outcome of a run for an entry under {@code alerts} */
    public AutoCloseable start(BiConsumer<String, RunOutcome> notifier) {
        if (mode != Mode.ERRAND && !divided.isEmpty()) {
            throw legsElsewhere(divided.get(0));
        }
        Actions actions = new Actions(config.stateDirectory(), shared.clock(), notifier, this::request);
        List<Thread> threads = new ArrayList<>();
        runners.forEach((job, runner) -> {
            if (mode == Mode.ONCE
                    && runners.keySet().stream()
                            .noneMatch(other -> other.starts().contains(job.name()))) {
                var unused = request(job.name());
            }
            Optional<Runner> feeder = job.target() == null ? Optional.empty() : runner(job.entry());
            BooleanSupplier moreToCome = () ->
                    feeder.map(Runner::agenda).filter(Agenda::hasMoreToCome).isPresent();
            threads.add(
                    new Thread(() -> runner.serve(mode == Mode.SERVICE, actions, moreToCome), job.name() + " runs"));
        });
        if (!windows.isEmpty()) {
            threads.add(new Thread(this::followWindows, "pause windows"));
        }
        for (Thread thread : threads) {
            thread.setDaemon(true);
            thread.start();
        }
        return () -> {
            threads.forEach(Thread::interrupt);
            for (Thread thread : threads) {
                thread.join(CLOSE.toMillis());
            }
        };
    }

    /** Has a job run now, or after the run that is under way, and waits for that. Throws if the run fails. */
    public RunOutcome run(String name) throws InterruptedException {
        Job job = job(config, name);
        if (!runners.containsKey(job)) {
            throw legsElsewhere(job);
        }
        RunOutcome outcome = ProblemException.resultOf(request(name).orElseThrow());
        ProblemException.throwIfAny(outcome.problems());
        return outcome;
    }

    public static Job job(Config config, String name) {
        return config.operations()
                .withRuns(name)
                .orElseThrow(() -> new WrongCallException(
                        "there is no pipeline or target " + name + " with a schedule of runs",
                        config.operations().withRuns().stream().map(Job::name).toList()));
    }

    /** Those whose runs are this process's. */
    public Set<Job> jobs() {
        return Set.copyOf(runners.keySet());
    }

    /** Whether no run or action is under way or about to begin. A run that waits for a paused leg does not count. */
    public boolean idle() {
        synchronized (shared) {
            return runners.values().stream().map(Runner::agenda).noneMatch(Agenda::busy);
        }
    }

    /** Whether any job's last run in this process has failed. */
    public boolean anyFailed() {
        return runners.values().stream().anyMatch(Runner::failed);
    }

    /** Whether a run of the leg has failed, and none has worked since, actions and all. */
    public boolean troubled(String leg) {
        return runners.values().stream().anyMatch(runner -> runner.has(leg) && runner.troubled());
    }

    /** Whether another process keeps the schedule of the leg's runs. */
    public boolean keptElsewhere(String leg) {
        return runners.values().stream().anyMatch(runner -> runner.has(leg) && runner.keptElsewhere());
    }

    public boolean keptElsewhere(Job job) {
        return requireNonNull(runners.get(job)).keptElsewhere();
    }

    /** The process that has the job finds the request, now or when it next starts. */
    private Optional<CompletableFuture<RunOutcome>> request(String name) {
        // Or the runner could take the two for two requests.
        synchronized (shared) {
            shared.board().write(RunBook.request(name), RunBook.ASKED);
            return runner(name).map(Runner::agenda).map(Agenda::ask);
        }
    }

    private Optional<Runner> runner(String name) {
        return config.operations().withRuns(name).map(runners::get);
    }

    private void followWindows() {
        try {
            while (true) {
                keepWindows();
                Thread.sleep(LOOK.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void keepWindows() {
        Instant now = shared.clock().instant();
        windows.forEach((leg, schedules) -> shared.rests()
                .window(
                        leg,
                        schedules.stream()
                                .flatMap(schedule -> schedule.pausedUntil(now).stream())
                                .max(Comparator.naturalOrder())
                                .orElse(null)));
    }

    private List<Leg> among(Set<String> ids) {
        return legs.stream().filter(leg -> ids.contains(leg.id())).toList();
    }

    private List<FileQuota> quotas(Job job) {
        return config.pipelines().stream()
                .filter(pipeline ->
                        job.target() == null && pipeline.origin().entry().equals(job.entry()))
                .flatMap(pipeline -> pipeline.source().fileQuota().stream())
                .toList();
    }

    private static ProblemException legsElsewhere(Job job) {
        return Problem.lasting(
                        "legs-elsewhere",
                        "a run of " + job.name() + " needs all its legs in one process",
                        "Write --only " + job.name() + ", or leave --only out.")
                .exception();
    }
}
