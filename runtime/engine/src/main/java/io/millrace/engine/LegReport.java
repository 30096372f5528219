package io.millrace.engine;

import io.millrace.config.Broker;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.SourceReport;
import io.millrace.problem.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A leg's status as the API and {@code status --json} give it.
 *
 * @param lagMillis how far the leg is behind the pipeline's source; null until that is known
 * @param parked how many transactions are parked
 * @param waiting how many rows its steps hold back
 * @param backlog what waits in the leg's queue, if it reads one
 * @param sourceLogHeld the bytes of log that the source keeps for the leg; null if it keeps none, or has not said
 * @param problems why it is not flowing, or what else needs a person
 * @param resumesAt when its next run begins or its pause window ends, in ISO 8601
 */
public record LegReport(
        String id,
        LegState state,
        long changes,
        long parked,
        long waiting,
        @Nullable Long lagMillis,
        Broker.@Nullable Backlog backlog,
        @Nullable Long sourceLogHeld,
        List<Problem> problems,
        List<SourceReport.TableLoad> loads,
        @Nullable String resumesAt) {

    private static final String PARKED_CODE = "parked";

    static LegReport of(LegStatus status, Broker.@Nullable Backlog backlog, @Nullable Long sourceLogHeld) {
        Duration lag = status.lag();
        return new LegReport(
                        status.id(),
                        status.state(),
                        status.changes(),
                        0,
                        status.waiting(),
                        lag == null ? null : lag.toMillis(),
                        backlog,
                        sourceLogHeld,
                        Stream.concat(status.problems().stream(), status.source().problems().stream())
                                .toList(),
                        status.source().loads(),
                        Objects.toString(status.restsUntil(), null))
                .withParked(status.parked());
    }

    /** Parked transactions need a person, so they count as a problem. */
    public LegReport withParked(long count) {
        Stream<Problem> others =
                problems.stream().filter(problem -> !problem.code().equals(PARKED_CODE));
        Problem aside = Problem.lasting(
                PARKED_CODE,
                String.format(Locale.ROOT, "%,d %s parked", count, count == 1 ? "transaction is" : "transactions are"),
                "'millrace parked' shows why. Mend the cause, and run 'millrace parked --replay'.");
        return new LegReport(
                id,
                state,
                changes,
                count,
                waiting,
                lagMillis,
                backlog,
                sourceLogHeld,
                Stream.concat(others, count == 0 ? Stream.empty() : Stream.of(aside))
                        .toList(),
                loads,
                resumesAt);
    }

    /** With more problems, less those that it tells of already. */
    LegReport with(List<Problem> more) {
        Stream<Problem> news = more.stream()
                .filter(problem ->
                        problems.stream().noneMatch(known -> known.code().equals(problem.code())));
        return new LegReport(
                id,
                state,
                changes,
                parked,
                waiting,
                lagMillis,
                backlog,
                sourceLogHeld,
                Stream.concat(problems.stream(), news).toList(),
                loads,
                resumesAt);
    }

    /** A leg that has never run. */
    public static LegReport unknown(String id) {
        return new LegReport(id, LegState.NOT_RUNNING, 0, 0, 0, null, null, null, List.of(), List.of(), null);
    }

    /** This report as it reads some time after its process has ended. */
    public LegReport ended(Duration ago) {
        boolean stopped = state == LegState.STOPPED;
        Stream<Problem> death = stopped || state == LegState.NOT_RUNNING
                ? Stream.empty()
                : Stream.of(Problem.passing(
                        "process-died",
                        "its process ended without being asked to stop",
                        "Read the end of its log, and start 'millrace run' again. Nothing was lost."));
        return new LegReport(
                id,
                stopped ? state : LegState.NOT_RUNNING,
                changes,
                parked,
                waiting,
                lagMillis == null ? null : lagMillis + ago.toMillis(),
                backlog,
                null,
                Stream.concat(problems.stream().filter(Problem::lasting), death).toList(),
                loads,
                null);
    }

    /** For a leg that no process runs, and none will until it is resumed. */
    public LegReport paused() {
        return new LegReport(
                id,
                LegState.PAUSED,
                changes,
                parked,
                waiting,
                lagMillis,
                backlog,
                sourceLogHeld,
                problems,
                loads,
                null);
    }

    public boolean healthy() {
        return problems.isEmpty() || state == LegState.STANDBY;
    }
}
