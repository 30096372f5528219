package io.millrace.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.config.FileQuota;
import io.millrace.configfile.operations.Job;
import io.millrace.configfile.operations.RunAction;
import io.millrace.configfile.operations.Until;
import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.Pause;
import io.millrace.leg.Turn;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one job through its runs and their actions, on a thread of its own. The board has each step before the next. */
final class Runner {
    private static final Duration LOOK = Duration.ofMillis(500);
    private static final Duration RETRY = Duration.ofSeconds(5);
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

    private final Job job;
    private final List<Leg> legs;
    private final List<FileQuota> quotas;
    private final Shared shared;
    private final Agenda agenda;
    private volatile boolean failed;
    private volatile boolean troubled;
    private volatile boolean keptElsewhere;

    /** What all the runners of a process have in common. Its monitor guards whether they have work. */
    record Shared(Board board, Clock clock, Rests rests, Function<Leg, Pursuit> pursuits) {}

    Runner(Job job, List<Leg> legs, List<FileQuota> quotas, Shared shared) {
        this.job = job;
        this.legs = legs;
        this.quotas = quotas;
        this.shared = shared;
        this.agenda = new Agenda(shared, shared.clock);
    }

    Agenda agenda() {
        return agenda;
    }

    /** Whether the last run in this process failed. */
    boolean failed() {
        return failed;
    }

    /** Whether a run has failed, in any process, and none has since got through its actions. */
    boolean troubled() {
        return troubled;
    }

    boolean keptElsewhere() {
        return keptElsewhere;
    }

    boolean has(String leg) {
        return legs.stream().anyMatch(own -> own.id().equals(leg));
    }

    /**
     * Returns when the thread is interrupted.
     *
     * @param byTheClock false if runs begin only when they are asked for
     */
    void serve(boolean byTheClock, Actions actions, BooleanSupplier moreToCome) {
        try {
            while (true) {
                try (Board.Claim unused = awaitTurn(byTheClock)) {
                    serveFromTheBoard(byTheClock, actions, moreToCome);
                } catch (RuntimeException e) {
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                    ProblemException failure = ProblemException.from(e);
                    LOG.error("{}", failure.problem().at(job.name() + " cannot keep to its schedule"));
                    legs.forEach(leg -> shared.rests.betweenRuns(leg, null, failure.problems()));
                    failed = true;
                    agenda.giveUp(failure);
                    Thread.sleep(RETRY.toMillis());
                }
            }
        } catch (InterruptedException e) {
            agenda.giveUp(ProblemException.interrupted(e));
        }
    }

    /** While another process keeps the schedule, whoever asks here gets the outcome of that one's run. */
    private Board.Claim awaitTurn(boolean byTheClock) throws InterruptedException {
        while (true) {
            Optional<Board.Claim> claim = shared.board.claim(RunBook.name(job));
            keptElsewhere = claim.isEmpty();
            if (claim.isPresent()) {
                return claim.get();
            }
            RunBook book;
            synchronized (shared) {
                // A run is in the book before its request is deleted.
                boolean requested = isRequested();
                book = read().orElse(null);
                agenda.leaveToAnother(requested || (book != null && book.stage() == RunBook.Stage.RUNNING));
                agenda.plan(byTheClock && book != null ? after(book.servedMillis()) : null);
                RunOutcome last = book == null || book.stage() != RunBook.Stage.WAITING ? null : book.last();
                if (agenda.isAsked() && !requested && last != null) {
                    failed = last.failed();
                    agenda.answerWith(last);
                }
            }
            if (book != null) {
                show(book);
            }
            Thread.sleep(LOOK.toMillis());
        }
    }

    /** Returns after each run, so that a process which has lost its claim while frozen finds that out. */
    private void serveFromTheBoard(boolean byTheClock, Actions actions, BooleanSupplier moreToCome)
            throws InterruptedException {
        RunBook book = read().orElseGet(() -> save(new RunBook(shared.clock.millis(), RunBook.Stage.WAITING, null, 0)));
        List<Leg> paused = List.of();
        long changes = 0;
        while (true) {
            agenda.plan(byTheClock ? after(book.servedMillis()) : null);
            show(book);
            if (book.stage() == RunBook.Stage.ACTING) {
                agenda.endCapture();
                // Actions that an earlier process owes are no business of a command that asks for nothing.
                if (byTheClock || agenda.servesAnyone() || agenda.isAsked()) {
                    book = act(book, actions);
                    if (book.stage() == RunBook.Stage.WAITING) {
                        return;
                    }
                    continue;
                }
            }
            boolean unfinished = book.stage() == RunBook.Stage.RUNNING;
            awaitRun(byTheClock, unfinished, paused);
            if (book.stage() == RunBook.Stage.ACTING) {
                continue;
            }
            long before = book.servedMillis();
            boolean requested = isRequested();
            book = begin(byTheClock);
            Turn turn = requested || agenda.servesAnyone()
                    ? new Turn(book.servedMillis(), other -> false)
                    : timed(before, book.servedMillis());
            Run run = run(moreToCome, turn, byTheClock);
            if (turn.taken()) {
                LOG.info("{}: another process has made the run, and carries out its actions", job.name());
                save(book.closed());
                return;
            }
            paused = run.paused();
            changes += run.changes();
            if (paused.isEmpty() || !run.failures().isEmpty()) {
                book = save(book.ended(
                        new RunOutcome(job.name(), shared.clock.instant().toString(), changes, run.failures())));
            } else {
                LOG.info(
                        "{}: the run goes on when {} is no longer paused",
                        job.name(),
                        paused.get(0).id());
                agenda.disappoint(Pause.inTheWay(paused.get(0).id()).exception());
            }
        }
    }

    private void awaitRun(boolean byTheClock, boolean unfinished, List<Leg> paused) throws InterruptedException {
        while (!agenda.findWork(byTheClock && isRequested())) {
            agenda.nap(LOOK);
            if (byTheClock
                    && unfinished
                    && paused.stream().noneMatch(leg -> leg.status().state() == LegState.PAUSED)) {
                return;
            }
        }
    }

    /** Another process's run does instead if it began after this one's last, and no time has come since. */
    private Turn timed(long lastMillis, long begunMillis) {
        return new Turn(begunMillis, other -> {
            Instant due = after(other);
            return other > lastMillis && (due == null || due.toEpochMilli() > begunMillis);
        });
    }

    private RunBook begin(boolean byTheClock) {
        agenda.begin();
        RunBook book = save(new RunBook(shared.clock.millis(), RunBook.Stage.RUNNING, null, 0));
        shared.board.delete(RunBook.request(job.name()));
        agenda.plan(byTheClock ? after(book.servedMillis()) : null);
        return book;
    }

    private Run run(BooleanSupplier moreToCome, Turn turn, boolean byTheClock) throws InterruptedException {
        LOG.info("{}: a run begins", job.name());
        Until until = job.schedule().limits();
        quotas.forEach(quota -> quota.allow(until.files(), until.rows()));
        Run run = new Run(legs, until, shared.clock, shared.pursuits, this::rest);
        legs.get(0).turn(turn);
        try {
            legs.forEach(shared.rests::inRun);
            run.complete(moreToCome, turn, byTheClock);
            if (turn.taken()) {
                legs.forEach(leg -> rest(leg, List.of()));
            }
        } finally {
            legs.get(0).turn(null);
            quotas.forEach(quota -> quota.allow(null, null));
        }
        return run;
    }

    /** One step: the next action, or the end of them. */
    private RunBook act(RunBook book, Actions actions) throws InterruptedException {
        RunOutcome outcome = requireNonNull(book.last());
        List<RunAction> list = outcome.failed() ? job.onFailure() : job.onCompletion();
        if (book.actionsDone() >= list.size()) {
            RunBook closed = save(book.closed());
            if (outcome.failed()) {
                LOG.error("{}: the run has failed\n{}", job.name(), outcome.explanation());
            } else {
                LOG.info("{}: the run is complete; changes: {}", job.name(), outcome.changes());
            }
            failed = outcome.failed();
            show(closed);
            agenda.complete(outcome);
            return closed;
        }
        String place = (outcome.failed() ? "on-failure" : "on-completion") + " action " + (book.actionsDone() + 1);
        List<Problem> problems = actions.carryOut(list.get(book.actionsDone()), outcome).stream()
                .map(problem -> problem.at(place))
                .toList();
        if (problems.isEmpty() || outcome.failed()) {
            problems.forEach(problem -> LOG.error("{}", problem.at(job.name())));
            return save(book.acted());
        }
        return save(book.ended(new RunOutcome(
                job.name(),
                outcome.ended(),
                outcome.changes(),
                Map.of(legs.get(0).id(), problems))));
    }

    private void show(RunBook book) {
        RunOutcome last = book.last();
        if (last != null && (last.failed() || book.stage() == RunBook.Stage.WAITING)) {
            troubled = last.failed();
        }
        legs.forEach(leg -> rest(leg, last == null ? List.of() : last.failures().getOrDefault(leg.id(), List.of())));
    }

    private void rest(Leg leg, List<Problem> failure) {
        shared.rests.betweenRuns(leg, agenda.next(), RunOutcome.shown(failure));
    }

    private @Nullable Instant after(long epochMillis) {
        return job.schedule()
                .timetable()
                .map(timetable -> timetable.next(Instant.ofEpochMilli(epochMillis)))
                .orElse(null);
    }

    private boolean isRequested() {
        return shared.board.read(RunBook.request(job.name())).isPresent();
    }

    private Optional<RunBook> read() {
        return shared.board.read(RunBook.name(job)).map(RunBook.FORMAT::read);
    }

    private RunBook save(RunBook book) {
        shared.board.write(RunBook.name(job), RunBook.FORMAT.write(book));
        return book;
    }
}
