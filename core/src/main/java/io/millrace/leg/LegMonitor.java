package io.millrace.leg;

import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Keeps a leg's status, and logs its turns. Any thread may call. */
final class LegMonitor {
    /** Many heartbeats long, and longer than a sink takes over any ordinary batch. */
    private static final Duration STALL = Duration.ofSeconds(30);

    private static final Logger LOG = LoggerFactory.getLogger(Leg.class);

    private final String id;
    private final Clock clock;
    private LegState state = LegState.STARTING;
    private List<Problem> problems = List.of();
    private SourceReport report = SourceReport.NOTHING;
    private boolean loading;
    private long changes;
    private long parked;
    private long waiting;
    private Instant lastProgress;
    private @Nullable Instant caughtUpTo;
    private @Nullable Instant freshAs;
    private @Nullable Instant restsUntil;

    LegMonitor(String id, Clock clock) {
        this.id = id;
        this.clock = clock;
        this.lastProgress = clock.instant();
    }

    synchronized void starting() {
        state = LegState.STARTING;
        problems = List.of();
        lastProgress = clock.instant();
    }

    synchronized void rests(Rest rest) {
        if (state != rest.state() || !Objects.equals(restsUntil, rest.until())) {
            LOG.info("{}: {}{}", id, rest.state().label(), rest.until() == null ? "" : ", goes on at " + rest.until());
        }
        state = rest.state();
        problems = rest.problems();
        restsUntil = rest.until();
    }

    synchronized void woke() {
        if (state.resting()) {
            starting();
        }
    }

    /** Nothing has come, and nothing was meant to. */
    synchronized void rightlyQuiet() {
        state = LegState.RUNNING;
        problems = List.of();
        lastProgress = clock.instant();
    }

    synchronized void reported(SourceReport next) {
        if (!next.problems().equals(report.problems())) {
            next.problems().stream()
                    .filter(problem -> !report.problems().contains(problem))
                    .forEach(problem -> LOG.warn("{}", problem.at(id)));
        }
        report = next;
    }

    synchronized void committed(Batch batch) {
        if (state != LegState.RUNNING) {
            LOG.info("{}: running", id);
        }
        state = LegState.RUNNING;
        problems = List.of();
        lastProgress = clock.instant();
        for (Entry entry : batch.entries()) {
            if (entry instanceof Transaction transaction) {
                changes += transaction.changes().size();
                if (!transaction.changes().isEmpty() && transaction.changes().get(0) instanceof Change.Load) {
                    loading = true;
                } else if (transaction.last()) {
                    fresh(transaction.committed());
                }
            } else if (entry instanceof LoadBegin begin && !begin.tables().isEmpty()) {
                if (!loading) {
                    LOG.info("{}: loading {}", id, tables(begin.tables().size()));
                }
                loading = true;
            } else if (entry instanceof LoadEnd end) {
                LOG.info("{}: loaded {}", id, tables(end.tables().size()));
                loading = false;
            }
        }
        Instant time = batch.caughtUpTo();
        if (time != null) {
            caughtUpTo = time;
            loading = false;
            fresh(time);
        }
    }

    synchronized void parked(long count) {
        if (count > 0 && parked == 0) {
            LOG.warn("{}: transactions are parked; 'millrace parked' shows why", id);
        }
        parked = count;
    }

    synchronized void waiting(long rows) {
        waiting = rows;
    }

    synchronized void failed(ProblemException failure) {
        if (failure.problem().code().equals(LegState.PAUSED_CODE)) {
            rests(Rest.pause(null));
            return;
        }
        LegState next = failure.lasting()
                ? LegState.STOPPED
                : failure.problem().code().equals(LegState.STANDBY_CODE) ? LegState.STANDBY : LegState.RETRYING;
        if (next != state || !failure.problems().equals(problems)) {
            for (Problem problem : failure.problems()) {
                LOG.atLevel(failure.lasting() ? Level.ERROR : Level.WARN)
                        .log("{}", problem.at(id + " " + next.label()));
            }
            LOG.debug("{}", id, failure);
        }
        state = next;
        problems = failure.problems();
        lastProgress = clock.instant();
    }

    synchronized void ended() {
        state = state == LegState.STOPPED ? state : LegState.NOT_RUNNING;
    }

    synchronized LegStatus status() {
        Instant now = clock.instant();
        Duration lag = freshAs == null ? null : freshAs.isAfter(now) ? Duration.ZERO : Duration.between(freshAs, now);
        // A standby is turned away every second. One that no longer is has taken over.
        boolean connected = state == LegState.RUNNING || state == LegState.STARTING || state == LegState.STANDBY;
        if (connected && lastProgress.plus(STALL).isBefore(now)) {
            Problem stall = Problem.passing(
                    "stalled",
                    "nothing has been committed for over " + STALL.toSeconds() + " seconds, not even a heartbeat",
                    "See whether the leg before this one is running, and look for a lock or a long transaction in the databases.");
            return new LegStatus(
                    id, LegState.STALLED, List.of(stall), report, changes, parked, waiting, caughtUpTo, lag, null);
        }
        LegState shown = state == LegState.RUNNING && loading ? LegState.LOADING : state;
        return new LegStatus(
                id,
                shown,
                problems,
                report,
                changes,
                parked,
                waiting,
                caughtUpTo,
                lag,
                state.resting() ? restsUntil : null);
    }

    private void fresh(Instant time) {
        freshAs = freshAs == null || time.isAfter(freshAs) ? time : freshAs;
    }

    private static String tables(int count) {
        return count + (count == 1 ? " table" : " tables");
    }
}
