package io.millrace.cli;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.engine.Inspection;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "check",
        description = "Lists every problem of config, rights and server settings, with its fix. Changes nothing.")
final class CheckCommand extends ReportCommand {
    record Report(List<Problem> problems, List<Problem> advice) {}

    @Override
    int call(Config config) {
        Report report = new Report(new ArrayList<>(), new ArrayList<>());
        for (Pipeline pipeline : pipelines.of(config)) {
            Inspection.problems(pipeline, config).forEach(problem -> report.problems.add(problem.at(pipeline.name())));
            Inspection.advice(pipeline).forEach(problem -> report.advice.add(problem.at(pipeline.name())));
            Inspection.advice(pipeline, config.operations())
                    .forEach(problem -> report.advice.add(problem.at(pipeline.name())));
        }
        report.problems.addAll(Inspection.problems(config.operations()));
        report.problems.addAll(Inspection.stateProblems(config));
        if (json) {
            Terminal.json(report);
        } else {
            report.problems.forEach(problem -> Terminal.say(problem + "\n"));
            report.advice.forEach(problem -> Terminal.say(problem.at("Advice") + "\n"));
            Terminal.say(
                    report.problems.isEmpty()
                            ? "No problems: " + file + " is ready to run."
                            : Terminal.count(report.problems.size(), "problem") + ".");
        }
        return report.problems.isEmpty() ? Main.SUCCESS : Main.PROBLEM;
    }
}
