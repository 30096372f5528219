package io.millrace.console;

import io.millrace.engine.LegReport;
import io.millrace.leg.LegState;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What each of some processes says of its legs. Several may run one leg, and at most one of them owns it. */
public final class Census {
    // A leg that has let go has no owner, and the process that is nearest to flowing then speaks for it.
    private static final List<LegState> RANKS = List.of(
            LegState.RUNNING,
            LegState.LOADING,
            LegState.STALLED,
            LegState.PAUSED,
            LegState.SCHEDULED,
            LegState.STARTING,
            LegState.RETRYING,
            LegState.STOPPED,
            LegState.STANDBY,
            LegState.NOT_RUNNING);

    private final List<Copy> copies = new ArrayList<>();

    /** One process's part in one leg. */
    public record Copy(ApiClient process, LegReport report) {}

    /** A process that does not answer is left out, unless none does. */
    public Census(List<ApiClient> processes) {
        ProblemException silence = null;
        for (ApiClient process : processes) {
            try {
                process.status().forEach(report -> copies.add(new Copy(process, report)));
            } catch (ProblemException e) {
                silence = e;
            }
        }
        if (silence != null && copies.isEmpty()) {
            throw silence;
        }
        copies.sort(Comparator.comparing(copy -> RANKS.indexOf(copy.report.state())));
    }

    /** The owner's comes first. */
    public List<Copy> of(String leg) {
        return copies.stream().filter(copy -> copy.report.id().equals(leg)).toList();
    }

    /** Empty if none of the processes runs the leg. Throws if they all stand by. */
    public Optional<ApiClient> owner(String leg) {
        Optional<Copy> first = of(leg).stream().findFirst();
        if (first.isPresent() && first.get().report.state() == LegState.STANDBY) {
            throw ownerUnreachable().at(leg).exception();
        }
        return first.map(Copy::process);
    }

    private static Problem ownerUnreachable() {
        return Problem.passing(
                "leg-elsewhere",
                "its owner is a process that cannot be asked from here, and those that can only stand by",
                "If the owner has just failed, wait a few seconds. Otherwise give the command on the machine where"
                        + " 'millrace status' shows the leg running. With an Artemis broker, commands reach every machine.");
    }
}
