package io.millrace.cli;

import io.millrace.config.OnError;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.LastReports;
import io.millrace.console.Processes;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.LegReport;
import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.statestore.StateFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes orders about parked transactions to the process that runs their leg, or carries them out if there is none. */
record ParkedOrders(Config config) {
    /** False spares a connection to a target that has never kept anything. */
    boolean mayHaveParked(Pipeline pipeline, Target target) {
        return target.onError() == OnError.PARK
                || new StateFile(config.stateDirectory(), LegIds.of(pipeline, target), config.sharedState()).mayExist();
    }

    ParkedReport give(String leg, ParkedOrder order) throws IOException {
        Optional<ApiClient> owner = new Processes(config).owner(leg);
        if (owner.isPresent()) {
            return owner.get()
                    .answers(Calls.PARKED, new Calls.ParkedCall(leg, order))
                    .get(0);
        }
        ParkedReport report = new Engine(config, Set.of(leg)).leg(leg).attend(order);
        LastReports saved = new LastReports(config.stateDirectory());
        LegReport last = saved.read(leg);
        if (last.parked() != report.parked()) {
            saved.save(List.of(last.withParked(report.parked())));
        }
        return report;
    }
}
