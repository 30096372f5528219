package io.millrace.cli;

import io.millrace.console.Census;
import io.millrace.engine.LegReport;
import io.millrace.leg.LegState;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** One process's part in a leg, as {@code status} shows it. */
record Placement(String leg, String process, LegState state, List<Problem> problems) {
    /** Empty while one process of this machine is all there is to tell of. */
    static List<Placement> of(String leg, Census census) {
        List<Census.Copy> copies = census.of(leg);
        List<Placement> placements = new ArrayList<>();
        for (Census.Copy copy : copies) {
            if (copies.size() > 1 || !copy.process().isLocal()) {
                placements.add(new Placement(
                        leg,
                        copy.process().place(),
                        copy.report().state(),
                        lostSpare(copy.report(), copies.get(0).report())));
            }
        }
        return placements;
    }

    String line() {
        return leg + ": " + state.label() + " in " + process;
    }

    /** A leg that has stopped takes over from nobody. */
    private static List<Problem> lostSpare(LegReport report, LegReport owner) {
        return report.state() != LegState.STOPPED || owner.state() == LegState.STOPPED
                ? List.of()
                : List.of(Problem.lasting(
                        "spare-stopped",
                        "it has stopped with " + report.problems().get(0).code() + ", and would not take over",
                        "See its log. Once the cause is mended, 'millrace resume' has it stand by again."));
    }
}
