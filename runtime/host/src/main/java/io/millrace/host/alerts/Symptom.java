package io.millrace.host.alerts;

import io.millrace.config.Size;
import io.millrace.configfile.operations.Alert;
import io.millrace.engine.LegReport;
import io.millrace.engine.RunOutcome;
import io.millrace.leg.LegState;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** What an alert can be about. A reading that says nothing either way leaves an alarm as it is. */
enum Symptom {
    STOPPED("has stopped", "is running again"),
    DOWN("is down, and goes on retrying", "is no longer down"),
    LAG("is behind", "has caught up"),
    PARKED("has parked transactions", "is below its limit of parked transactions"),
    SOURCE_LOG_HELD("makes its source keep too much log", "no longer makes its source keep too much log");

    /** A figure that hovers at its limit must not send a message at each look. */
    private static final double RECOVERY = 0.8;

    private final String raised;
    private final String recovered;

    /** @param detail for the message that raises the alarm */
    record Reading(boolean present, String detail) {}

    /**
     * For how long a leg has been in some states; zero for one that it is not in.
     *
     * @param expected meant to flow
     */
    record Spells(Duration expected, Duration retrying) {}

    Symptom(String raised, String recovered) {
        this.raised = raised;
        this.recovered = recovered;
    }

    String event() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String headline(boolean present) {
        return present ? raised : recovered;
    }

    Optional<Reading> read(Alert.When when, LegReport leg, Spells spells) {
        return switch (this) {
            case STOPPED -> when.stopped() ? stopped(leg) : Optional.empty();
            case DOWN -> when.down() == null ? Optional.empty() : down(when.down(), leg, spells.retrying);
            case LAG -> when.lag() == null ? Optional.empty() : lag(when.lag(), leg, spells.expected);
            case PARKED -> when.parked() == null ? Optional.empty() : parked(when.parked(), leg);
            case SOURCE_LOG_HELD -> when.sourceLogHeld() == null ? Optional.empty() : log(when.sourceLogHeld(), leg);
        };
    }

    private static Optional<Reading> stopped(LegReport leg) {
        boolean runFailed =
                leg.problems().stream().anyMatch(problem -> problem.code().equals(RunOutcome.FAILED_CODE));
        if (leg.state() == LegState.STOPPED || runFailed) {
            return Optional.of(new Reading(true, problems(leg)));
        }
        return overIfWorking(leg);
    }

    private static Optional<Reading> down(Duration limit, LegReport leg, Duration retrying) {
        return leg.state() == LegState.RETRYING && retrying.compareTo(limit) >= 0
                ? Optional.of(new Reading(
                        true, "It has been retrying for " + retrying.toSeconds() + " seconds.\n" + problems(leg)))
                : overIfWorking(leg);
    }

    private static Optional<Reading> overIfWorking(LegReport leg) {
        // A short run may begin and end between two looks.
        boolean hasWorked = (leg.state() == LegState.SCHEDULED || leg.state() == LegState.NOT_RUNNING)
                && leg.lagMillis() != null
                && leg.problems().isEmpty();
        boolean works = leg.state() == LegState.RUNNING || leg.state() == LegState.LOADING || hasWorked;
        return works ? Optional.of(new Reading(false, "")) : Optional.empty();
    }

    private static Optional<Reading> lag(Duration limit, LegReport leg, Duration expected) {
        Long known = leg.lagMillis();
        // A leg that has rested gets as long as the limit to catch up, and one that has never connected is behind too.
        long lag = Math.min(known == null ? Long.MAX_VALUE : known, expected.toMillis());
        if (lag >= limit.toMillis()) {
            String behind = "It is " + (known == null ? "at least " + lag / 1000 : known / 1000)
                    + " seconds behind its source, and " + leg.state().label() + ".\n";
            return Optional.of(new Reading(true, behind + problems(leg)));
        }
        return known != null && known < limit.toMillis() * RECOVERY
                ? Optional.of(new Reading(false, ""))
                : Optional.empty();
    }

    private static Optional<Reading> parked(long limit, LegReport leg) {
        // A leg counts them when it connects.
        return leg.parked() >= limit || leg.lagMillis() != null
                ? Optional.of(new Reading(leg.parked() >= limit, problems(leg)))
                : Optional.empty();
    }

    private static Optional<Reading> log(Size limit, LegReport leg) {
        Long held = leg.sourceLogHeld();
        if (held == null || (held < limit.bytes() && held >= limit.bytes() * RECOVERY)) {
            return Optional.empty();
        }
        String detail = "The source keeps " + new Size(held) + " of log for it, and the limit is " + limit + ". It is "
                + leg.state().label() + ".\n";
        return Optional.of(new Reading(held >= limit.bytes(), detail + problems(leg)));
    }

    private static String problems(LegReport leg) {
        return RunOutcome.digest(leg.problems());
    }
}
