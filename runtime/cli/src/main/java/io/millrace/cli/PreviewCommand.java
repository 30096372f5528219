package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.console.ShownChange;
import io.millrace.engine.Preview;
import io.millrace.engine.WrongCallException;
import io.millrace.model.Change;
import io.millrace.model.Table;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "preview", description = "Shows a few source rows before and after each step. Writes nothing.")
final class PreviewCommand extends ReportCommand {
    private static final int MOST_ROWS = 10_000;

    @Option(names = "--table", paramLabel = "PATTERN", split = ",", description = "Only these tables.")
    List<TablePattern> patterns = new ArrayList<>();

    @Option(names = "--target", paramLabel = "NAME", split = ",", description = "Only the steps of these targets.")
    List<String> targetNames = new ArrayList<>();

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "How many rows of each table (default: 3; all of a sample).")
    @Nullable
    Integer rows;

    @Option(names = "--sample", paramLabel = "FILE", description = "Takes one table's rows from a CSV or JSON file.")
    @Nullable
    Path sample;

    private record ShownRow(
            String pipeline, String table, @Nullable Map<String, @Nullable String> source, List<ShownStage> steps) {}

    private record ShownStage(
            @Nullable String target,
            String step,
            List<Map<String, @Nullable String>> rows,
            @Nullable Problem problem) {}

    @Override
    int call(Config config) throws IOException {
        if (rows != null && (rows < 1 || rows > MOST_ROWS)) {
            throw new WrongCallException("--rows takes a number", List.of("1 to " + MOST_ROWS));
        }
        List<Pipeline> chosen = pipelines.of(config);
        PipelineChoice.requireTargets(targetNames, chosen);
        List<ShownRow> shown = new ArrayList<>();
        for (Pipeline pipeline : chosen) {
            traces(pipeline).forEach(trace -> shown.add(shown(pipeline, trace)));
        }
        if (json) {
            Terminal.json(Map.of("rows", shown));
        } else if (shown.isEmpty()) {
            Terminal.say("There are no rows to show. Check --table, or give some with --sample FILE.");
        } else {
            shown.forEach(PreviewCommand::print);
        }
        boolean failed = shown.stream().flatMap(row -> row.steps.stream()).anyMatch(stage -> stage.problem != null);
        return failed ? Main.PROBLEM : Main.SUCCESS;
    }

    private List<Preview.Trace> traces(Pipeline pipeline) throws IOException {
        List<Target> targets = pipeline.targets().stream()
                .filter(target -> targetNames.isEmpty() || targetNames.contains(target.name()))
                .toList();
        List<Table> all = pipeline.source().tables();
        Preview.check(pipeline, targets, all);
        List<Table> tables = all.stream()
                .filter(table -> patterns.isEmpty() || TablePattern.anyMatches(patterns, table.name()))
                .toList();
        List<Change> changes = new ArrayList<>();
        if (sample == null) {
            for (Table table : tables) {
                changes.addAll(pipeline.source().firstRows(table, rows == null ? 3 : rows));
            }
        } else if (tables.size() == 1) {
            changes.addAll(SampleRows.read(sample, tables.get(0), rows == null ? MOST_ROWS : rows));
        } else {
            throw new WrongCallException(
                    "--sample needs --table to name one table of " + pipeline.name(),
                    all.stream().map(table -> table.name().toString()).toList());
        }
        return Preview.of(pipeline, targets, changes);
    }

    private static ShownRow shown(Pipeline pipeline, Preview.Trace trace) {
        return new ShownRow(
                pipeline.name(),
                trace.row().table().name().toString(),
                image(trace.row()),
                trace.stages().stream()
                        .map(stage -> new ShownStage(
                                stage.target(),
                                stage.step(),
                                stage.changes().stream()
                                        .map(PreviewCommand::image)
                                        .filter(Objects::nonNull)
                                        .toList(),
                                stage.failure()))
                        .toList());
    }

    private static @Nullable Map<String, @Nullable String> image(Change change) {
        return ShownChange.image(change.table(), change.after());
    }

    private static String difference(Map<String, @Nullable String> before, Map<String, @Nullable String> after) {
        Map<String, @Nullable String> changed = new LinkedHashMap<>(after);
        changed.entrySet().removeIf(before.entrySet()::contains);
        String gone = before.keySet().stream()
                .filter(name -> !after.containsKey(name))
                .collect(Collectors.joining(", "));
        String text = (ChangeLine.image(changed) + (gone.isEmpty() ? "" : " (without " + gone + ")")).strip();
        return text.isEmpty() ? "(unchanged)" : text;
    }

    private static void print(ShownRow row) {
        List<List<String>> lines = new ArrayList<>();
        Map<String, @Nullable String> source = requireNonNull(row.source);
        lines.add(List.of("  source", ChangeLine.image(source)));
        // Each target goes on from the pipeline's last step.
        Map<@Nullable String, Map<String, @Nullable String>> latest = new HashMap<>();
        for (ShownStage stage : row.steps) {
            String name = "  " + (stage.target == null ? "" : stage.target + ": ") + stage.step;
            Map<String, @Nullable String> given = latest.getOrDefault(stage.target, latest.getOrDefault(null, source));
            for (Map<String, @Nullable String> image : stage.rows) {
                lines.add(List.of(name, difference(given, image)));
                latest.put(stage.target, image);
            }
            if (stage.rows.isEmpty()) {
                lines.add(List.of(name, stage.problem == null ? "(left out)" : "(fails)"));
            }
        }
        Terminal.say(row.pipeline + ": " + row.table);
        Terminal.table(lines);
        row.steps.stream()
                .filter(stage -> stage.problem != null)
                .forEach(stage ->
                        Terminal.say(String.valueOf(stage.problem).indent(2).stripTrailing()));
    }
}
