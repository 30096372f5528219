package io.millrace.compare;

import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.step.Lineage;
import io.millrace.step.PlacedStep;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Takes a table's rows through steps as a load would, in batches. It stores nothing. One thread at a time calls it. */
final class Derivation implements AutoCloseable {
    private final Table source;
    private final List<Stage> stages = new ArrayList<>();

    private record Stage(PlacedStep placed, Step step, Map<Table, Step.Rule> rules) {}

    Derivation(Lineage lineage) {
        this.source = lineage.source();
        Table shape = source;
        try {
            for (PlacedStep placed : lineage.acting()) {
                List<Table> given = List.of(shape);
                StepContext context = new StepContext(
                        name -> {
                            throw new IllegalStateException("a step that repeats keeps no state");
                        },
                        true,
                        () -> given);
                stages.add(new Stage(placed, placed.definition().open(context), new HashMap<>()));
                shape = placed.shape(shape);
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Shows what comes of the rows that {@code reading} shows. */
    void run(Consumer<Consumer<Row>> reading, Consumer<Change> each) {
        if (stages.isEmpty()) {
            reading.accept(row -> each.accept(new Change.Load(source, row)));
            return;
        }
        Batches batches = new Batches(rows -> {
            List<Change> changes = rows.stream()
                    .<Change>map(row -> new Change.Load(source, row))
                    .toList();
            for (Stage stage : stages) {
                changes = through(stage, changes);
            }
            changes.forEach(each);
        });
        reading.accept(batches);
        batches.flush();
    }

    @Override
    public void close() {
        stages.forEach(stage -> stage.step.close());
    }

    private static List<Change> through(Stage stage, List<Change> changes) {
        if (changes.isEmpty()) {
            return changes;
        }
        Transaction rows = Transaction.whole("compare", Instant.now(), "compare", changes);
        List<Change> output = new ArrayList<>(changes.size());
        Step.Output into = new Step.Output() {
            @Override
            public void add(Change change) {
                if (change.after() != null) {
                    output.add(change);
                }
            }

            @Override
            public void park(Problem cause) {
                throw cause.at("a row would be parked").exception();
            }
        };
        try {
            Step.Rule rule = stage.rules.computeIfAbsent(changes.get(0).table(), stage.step::rule);
            if (stage.step.looksAhead()) {
                IntStream.range(0, changes.size()).forEach(index -> rule.expect(rows, index));
                stage.step.fetch();
            }
            for (int index = 0; index < changes.size(); index++) {
                rule.apply(rows, index, into);
            }
            return output;
        } catch (ProblemException e) {
            throw new ProblemException(
                    e.problems().stream().map(stage.placed.locator()).toList(), e.getCause());
        }
    }
}
