package io.millrace.cli;

import io.millrace.config.Broker;
import io.millrace.config.Size;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.console.Census;
import io.millrace.console.LastReports;
import io.millrace.console.Processes;
import io.millrace.engine.Boards;
import io.millrace.engine.LegIds;
import io.millrace.engine.LegReport;
import io.millrace.leg.LegState;
import io.millrace.leg.Pause;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Shows the state, lag and backlog of each leg.")
final class StatusCommand extends ReportCommand {
    /** @param retainedLogBytes by pipeline, for sources that keep a log for us and could be asked */
    record Report(
            boolean healthy, List<LegReport> legs, Map<String, Long> retainedLogBytes, List<Placement> processes) {}

    @Override
    int call(Config config) throws IOException {
        List<Pipeline> chosen = pipelines.of(config);
        List<String> ids = chosen.stream()
                .flatMap(pipeline -> LegIds.all(pipeline).stream())
                .toList();
        Census census = new Processes(config).census(ids);
        List<LegReport> legs = reports(config, ids, census);
        List<Placement> placements =
                ids.stream().flatMap(leg -> Placement.of(leg, census).stream()).toList();
        Map<String, Long> retained = new LinkedHashMap<>();
        chosen.forEach(
                pipeline -> retainedLog(pipeline).ifPresent(size -> retained.put(pipeline.name(), size.bytes())));
        Report report = new Report(
                legs.stream().allMatch(LegReport::healthy)
                        && placements.stream()
                                .allMatch(placement -> placement.problems().isEmpty()),
                legs,
                retained,
                placements);
        if (json) {
            Terminal.json(report);
        } else {
            print(report);
        }
        return report.healthy ? Main.SUCCESS : Main.PROBLEM;
    }

    private static List<LegReport> reports(Config config, List<String> legs, Census census) throws IOException {
        LastReports saved = new LastReports(config.stateDirectory());
        List<LegReport> reports = new ArrayList<>();
        for (String leg : legs) {
            if (!census.of(leg).isEmpty()) {
                reports.add(census.of(leg).get(0).report());
            } else {
                LegReport last = saved.read(leg);
                reports.add(Pause.read(Boards.of(config), leg).paused() ? last.paused() : last);
            }
        }
        return reports;
    }

    private static Optional<Size> retainedLog(Pipeline pipeline) {
        try {
            return pipeline.source().retainedLog();
        } catch (ProblemException unreachable) {
            return Optional.empty();
        }
    }

    private static void print(Report report) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("LEG", "STATE", "LAG", "BACKLOG", "CHANGES"));
        for (LegReport leg : report.legs) {
            Broker.Backlog backlog = leg.backlog();
            rows.add(List.of(
                    leg.id(),
                    leg.state().label(),
                    lag(leg.lagMillis()),
                    backlog == null ? "-" : backlog.messages() == 0 ? "0" : new Size(backlog.bytes()).toString(),
                    String.format(Locale.ROOT, "%,d", leg.changes())));
        }
        Terminal.table(rows);
        report.processes.forEach(placement -> Terminal.say(placement.line()));
        report.retainedLogBytes.forEach(
                (pipeline, bytes) -> Terminal.say(pipeline + ": the source keeps " + new Size(bytes) + " of log"));
        for (LegReport leg : report.legs) {
            LoadProgress.of(List.of(leg)).ifPresent(load -> Terminal.say(leg.id() + ": " + load));
            if (leg.resumesAt() != null) {
                Terminal.say(leg.id()
                        + (leg.state() == LegState.PAUSED ? ": paused until " : ": next run at ")
                        + leg.resumesAt());
            }
            if (leg.waiting() > 0) {
                Terminal.say(leg.id() + ": " + Terminal.count(leg.waiting(), "row") + " waiting in its steps");
            }
            leg.problems().forEach(problem -> Terminal.say("\n" + problem.at(leg.id())));
        }
        for (Placement spare : report.processes) {
            spare.problems()
                    .forEach(problem -> Terminal.say("\n" + problem.at(spare.leg() + " in " + spare.process())));
        }
    }

    private static String lag(@Nullable Long millis) {
        if (millis == null) {
            return "-";
        }
        Duration lag = Duration.ofMillis(millis);
        if (lag.toMinutes() == 0) {
            return String.format(Locale.ROOT, "%.1fs", millis / 1000.0);
        }
        return lag.toHours() == 0
                ? lag.toMinutes() + "m " + lag.toSecondsPart() + "s"
                : lag.toHours() + "h " + lag.toMinutesPart() + "m";
    }
}
