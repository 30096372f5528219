package io.millrace.cli;

import io.millrace.config.Mover;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.console.ApiClient;
import io.millrace.console.Calls;
import io.millrace.console.Processes;
import io.millrace.engine.BookmarkOrder;
import io.millrace.engine.BookmarkReport;
import io.millrace.engine.Bookmarking;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.WrongCallException;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "bookmark", description = "Shows where each leg resumes, moves that, or marks where capture begins.")
final class BookmarkCommand extends ReportCommand {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--set",
            paramLabel = "POINT",
            description = "Moves capture to now, a position in the log, or a time.")
    @Nullable
    String point;

    @Option(
            names = "--mark",
            description = "Begins capture now, before you copy the rows by other means. Delivers nothing.")
    boolean mark;

    @Option(names = "--yes", description = "Lets --set skip or repeat changes.")
    boolean yes;

    /** @param problems why a leg could not be asked */
    record Report(List<BookmarkReport> legs, List<Problem> problems) {}

    @Override
    int call(Config config) throws IOException, InterruptedException {
        Report report = new Report(new ArrayList<>(), new ArrayList<>());
        for (String leg : legs(pipelines.of(config))) {
            try {
                report.legs.add(ask(config, leg));
            } catch (ProblemException e) {
                e.problems().forEach(problem -> report.problems.add(problem.at(leg)));
            }
        }
        if (json) {
            Terminal.json(report);
        } else {
            print(report);
        }
        return report.problems.isEmpty() && report.legs.stream().noneMatch(BookmarkCommand::awaitsYes)
                ? Main.SUCCESS
                : Main.PROBLEM;
    }

    private List<String> legs(List<Pipeline> chosen) {
        if (mark && point != null) {
            throw new ParameterException(spec.commandLine(), "Give either --mark or --set.");
        }
        if (!mark && point == null) {
            return chosen.stream()
                    .flatMap(pipeline -> LegIds.all(pipeline).stream())
                    .toList();
        }
        if (chosen.size() > 1) {
            throw new WrongCallException(
                    "name one pipeline with --pipeline",
                    chosen.stream().map(Pipeline::name).toList());
        }
        return List.of(LegIds.head(chosen.get(0)));
    }

    private BookmarkReport ask(Config config, String leg) throws IOException, InterruptedException {
        Optional<ApiClient> owner = new Processes(config).owner(leg);
        if (owner.isPresent() && mark) {
            throw Problem.lasting(
                            "cannot-move",
                            "the pipeline is running, so it would deliver before the copy is in place",
                            "Stop it, run 'millrace remove', and mark then.")
                    .exception();
        }
        BookmarkOrder order = new BookmarkOrder(leg, point, yes);
        if (owner.isPresent()) {
            return owner.get().answers(Calls.BOOKMARK, order).get(0);
        }
        Bookmarking bookmarks = new Bookmarking(new Engine(config, Set.of(leg)), false);
        return mark ? bookmarks.mark(leg) : bookmarks.answer(order);
    }

    private void print(Report report) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("LEG", "RESUMES AT")));
        for (BookmarkReport leg : report.legs) {
            BookmarkReport.Move move = leg.move();
            if (move == null) {
                rows.add(List.of(leg.leg(), Objects.requireNonNullElse(leg.at(), "not begun")));
            } else {
                Terminal.say(leg.leg() + ": " + outcome(move));
                move.consequences().forEach(line -> Terminal.say("  " + line));
            }
        }
        if (rows.size() > 1) {
            Terminal.table(rows);
        }
        if (report.legs.stream().anyMatch(BookmarkCommand::awaitsYes)) {
            Terminal.say("Nothing was done. Add --yes to go ahead.");
        }
        report.problems.forEach(problem -> Terminal.warn(problem.toString()));
    }

    private String outcome(BookmarkReport.Move move) {
        if (mark) {
            return "marked at " + move.to() + ". Now take the copy, restore it into the targets, and then run.";
        }
        if (move.effect() == Mover.Effect.NONE) {
            return "is already at " + move.to() + ".";
        }
        return (move.done() ? "moved" : "would move") + " from " + move.from() + " to " + move.to() + ", which "
                + (move.effect() == Mover.Effect.SKIPS ? "skips" : "repeats") + " changes.";
    }

    private static boolean awaitsYes(BookmarkReport leg) {
        BookmarkReport.Move move = leg.move();
        return move != null && !move.done() && move.effect() != Mover.Effect.NONE;
    }
}
