package io.millrace.bench.report;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints each row's results as Markdown as soon as they are known. */
public final class Report {
    private final PrintStream out;
    private boolean hasFailures;

    public Report(PrintStream out) {
        this.out = out;
    }

    public void describeRun(String description) {
        out.println(description + " Figures are medians, with the least and the most in brackets.");
    }

    public boolean hasFailures() {
        return hasFailures;
    }

    public void add(String title, Measure measure, Results results, Goal... goals) {
        out.println("\n### " + title + "\n");
        line("Contender", measure.heading, "Start-up s", "CPU s", "Machine CPU s", "Peak MB");
        line("---", "--:", "--:", "--:", "--:", "--:");
        results.contenders().forEach(contender -> addContender(contender, measure, results));
        addVerdicts(measure, results, goals);
    }

    /** For figures that have no costs to go with them. */
    public void addGoals(String title, Measure measure, Results results, Goal... goals) {
        out.println("\n### " + title);
        addVerdicts(measure, results, goals);
    }

    private void addVerdicts(Measure measure, Results results, Goal... goals) {
        List<String[]> verdicts = Stream.of(goals)
                .flatMap(goal -> judge(goal, measure, results).stream())
                .toList();
        if (!verdicts.isEmpty()) {
            out.println();
            line("Goal", "Measured", "Met");
            line("---", "--:", "---");
            verdicts.forEach(this::line);
        }
    }

    private void addContender(String contender, Measure measure, Results results) {
        Optional<String> failure = results.failure(contender);
        if (failure.isPresent()) {
            hasFailures = true;
            line(
                    contender,
                    "failed: " + failure.get().lines().findFirst().orElse("").replace("|", "\\|"),
                    "",
                    "",
                    "",
                    "");
            return;
        }
        Stream<String> costs = Stream.<ToDoubleFunction<Sample>>of(
                        Sample::startUpSeconds, Sample::cpuSeconds, Sample::machineCpuSeconds)
                .map(part -> String.format(
                        Locale.ROOT, "%.1f", results.spread(contender, part).median()));
        line(
                contender,
                results.spread(contender, Sample::figure).format(measure.format),
                costs.collect(Collectors.joining(" | ")),
                String.format(
                        Locale.ROOT,
                        "%,.0f",
                        results.spread(contender, Sample::peakMegabytes).median()));
    }

    private static Optional<String[]> judge(Goal goal, Measure measure, Results results) {
        if (goal instanceof Goal.Ratio ratio
                && !results.samples(ratio.contender()).isEmpty()
                && !results.samples(ratio.peer()).isEmpty()) {
            Spread measured = measure.moreIsBetter
                    ? results.ratio(ratio.contender(), ratio.peer())
                    : results.ratio(ratio.peer(), ratio.contender());
            return verdict(
                    ratio.contender() + " " + ratio.factor() + "× as fast as " + ratio.peer(),
                    measured.format("%.2f×"),
                    measured.median() >= ratio.factor());
        }
        if (goal instanceof Goal.Under under
                && !results.samples(under.contender()).isEmpty()) {
            Spread measured = results.spread(under.contender(), Sample::figure);
            return verdict(
                    under.contender() + " under " + under.limit(),
                    measured.format(measure.format),
                    measured.median() < under.limit());
        }
        return Optional.empty();
    }

    private static Optional<String[]> verdict(String goal, String measured, boolean met) {
        return Optional.of(new String[] {goal, measured, met ? "yes" : "**no**"});
    }

    private void line(String... cells) {
        out.println("| " + String.join(" | ", cells) + " |");
    }
}
