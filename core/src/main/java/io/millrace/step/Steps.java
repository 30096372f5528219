package io.millrace.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.leg.Sink;
import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.stored.Digests;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps of a pipeline, or those of one target, in order. */
public record Steps(List<PlacedStep> all) {
    public static final Steps NONE = new Steps(List.of());

    private static final int DIGEST_BYTES = 6;

    public Steps {
        all = List.copyOf(all);
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** What is left of the fidelity that the first step is given. */
    public Fidelity fidelity(Fidelity input) {
        return all.stream().map(step -> step.definition().fidelity()).reduce(input, Fidelity::atMost);
    }

    /** See {@link StepDefinition#suppliesOldRows}. */
    public boolean supplyOldRows(Table table) {
        return table.hasKey()
                && all.stream().anyMatch(step -> step.definition().suppliesOldRows() && step.picks(table));
    }

    public Steps then(Steps later) {
        return new Steps(Stream.concat(all.stream(), later.all.stream()).toList());
    }

    /** What becomes of one table. Throws if a step does not fit it. */
    public Table shape(Table input) {
        Table table = input;
        for (PlacedStep step : all) {
            table = step.shape(table);
        }
        return table;
    }

    /** The tables that come out. Throws if a step does not fit. */
    public List<Table> shapes(List<Table> inputs) {
        List<Table> tables = inputs;
        for (PlacedStep step : all) {
            tables = Stream.concat(tables.stream().map(step::shape), added(step, tables).stream())
                    .toList();
        }
        return tables;
    }

    /**
     * Finds every problem that these tables would meet. Returns the tables that come out, without those that do not fit.
     *
     * @param oldRows gives the source's problems with sending the whole old rows of a table
     */
    public List<Table> check(
            List<Table> inputs, Function<TableName, List<Problem>> oldRows, Consumer<Problem> problems) {
        List<Table> tables = inputs;
        boolean allThere = !inputs.isEmpty();
        for (int index = 0; index < all.size(); index++) {
            PlacedStep step = all.get(index);
            Steps concealing = concealingFrom(index);
            List<Problem> found = new ArrayList<>();
            List<Table> outputs = new ArrayList<>();
            List<Table> given = tables;
            attempt(
                    found,
                    () -> step.located(step.definition()::check).stream()
                            .map(step.locator())
                            .forEach(found::add));
            for (Table table : given) {
                attempt(found, () -> {
                    outputs.add(step.shape(table));
                    found.addAll(lackOfOldValues(step, table, oldRows));
                    Exposure.refuse(step, concealing, table);
                });
            }
            allThere &= outputs.size() == given.size();
            if (allThere) {
                attempt(found, () -> outputs.addAll(added(step, given)));
                List<Problem> unmatched = step.unmatchedColumns(given);
                found.addAll(unmatched);
                found.addAll(step.unmatchedPatterns(given));
                // Later steps and the targets would only repeat the mistake in other words.
                allThere = unmatched.isEmpty();
            }
            found.forEach(problems);
            tables = outputs;
        }
        return tables;
    }

    /** For {@link io.millrace.leg.LegDefinition#shaping}: each step's kind and the digest of its settings. */
    public Map<String, String> shaping(String key) {
        String digests = all.stream()
                .flatMap(step -> step.definition().shaping().stream()
                        .map(settings -> step.kind() + " "
                                + digest(step.role().tables() + "\n"
                                        + step.role().when() + "\n" + settings)))
                .collect(Collectors.joining(", "));
        return digests.isEmpty() ? Map.of() : Map.of(key, "[" + digests + "]");
    }

    /**
     * A sink that runs the steps and passes the result to the given one.
     *
     * @param inputs the tables that the first step is expected to get. Asked only when a step leaves something alone.
     */
    public Sink before(Sink last, Supplier<List<Table>> inputs) {
        Sink sink = last;
        for (int index = all.size() - 1; index >= 0; index--) {
            Steps earlier = new Steps(all.subList(0, index));
            sink = new StepSink(all.get(index), concealingFrom(index), () -> earlier.shapes(inputs.get()), sink);
        }
        return sink;
    }

    /** The steps from this one to the last that conceals values; none if none does. */
    public Steps concealingFrom(int index) {
        int end = all.size();
        while (end > index && !all.get(end - 1).definition().conceals()) {
            end--;
        }
        return new Steps(all.subList(index, end));
    }

    /** Whether a step drops or masks the column by name, in every row. */
    boolean conceal(Table table, Column column) {
        return all.stream()
                .filter(step -> step.definition().conceals() && step.role().when() == null && step.picks(table))
                .map(PlacedStep::definition)
                .anyMatch(step -> step.columns().stream().anyMatch(name -> step.means(name, column.name())));
    }

    private static List<Table> added(PlacedStep step, List<Table> tables) {
        return step.located(() -> step.definition()
                .addedTables(tables.stream().filter(step::takes).toList()));
    }

    private static List<Problem> lackOfOldValues(
            PlacedStep step, Table table, Function<TableName, List<Problem>> oldRows) {
        boolean asks = step.takes(table) && !step.role().earlier().supplyOldRows(table);
        Set<String> needed = asks ? step.definition().oldValues(table) : Set.of();
        return needed.isEmpty()
                ? List.of()
                : oldRows.apply(table.name()).stream()
                        .map(problem -> problem.at("the " + step.kind() + " step reads the old "
                                + String.join(", ", new TreeSet<>(needed))))
                        .map(step.locator())
                        .toList();
    }

    private static void attempt(List<Problem> problems, Runnable work) {
        try {
            work.run();
        } catch (ProblemException e) {
            problems.addAll(e.problems());
        }
    }

    private static String digest(String text) {
        return HexFormat.of().formatHex(Digests.sha256().digest(text.getBytes(UTF_8)), 0, DIGEST_BYTES);
    }
}
