package io.millrace.transform.lookup;

import io.millrace.expressions.Expression;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.step.Fidelity;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.transform.projection.Derivation;
import io.millrace.transform.projection.StepScope;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A configured step that asks something outside about each row.
 *
 * @param settings what of its config shapes the rows
 * @param plans gives what is asked and taken for a table
 * @param cache how long an answer is used again
 */
public record Lookup(
        String settings,
        StepScope scope,
        Set<String> columns,
        Reference reference,
        Planner plans,
        Missing missing,
        Duration cache)
        implements StepDefinition {

    /** The parts of the key, and the columns that are made of the result, by name. */
    public record Plan(Map<String, Expression> with, Map<String, Derivation> take) {}

    @FunctionalInterface
    public interface Planner {
        Plan plan(Table input, Reference.Finder finder);
    }

    @Override
    public Step open(StepContext context) {
        return new Searches();
    }

    @Override
    public Table shape(Table input) {
        try (Searches searches = new Searches()) {
            return searches.rule(input).shape();
        }
    }

    @Override
    public Set<String> oldValues(Table input) {
        try (Searches searches = new Searches()) {
            return searches.rule(input).oldValues();
        }
    }

    /** What the reference said of an old row when that was delivered cannot be asked again. */
    @Override
    public Fidelity fidelity() {
        return missing.then() == Missing.Choice.SKIP ? Fidelity.UPSERT : Fidelity.NEW_VALUES;
    }

    @Override
    public Parks parks() {
        return missing.then() == Missing.Choice.PARK ? Parks.UNASKED : Parks.IF_WANTED;
    }

    @Override
    public Optional<Repetition> repetition(Table input, Set<String> unrepeatable) {
        try (Searches searches = new Searches()) {
            return searches.rule(input).repetition(unrepeatable);
        }
    }

    @Override
    public Optional<String> shaping() {
        return Optional.of(settings);
    }

    @Override
    public List<Problem> check() {
        return reference.check();
    }

    private final class Searches implements Step {
        private final Reference.Finder finder = reference.open();
        // Tables that ask the same share their calls and their cache.
        private final Map<Reference.Question, Answers> answers = new HashMap<>();

        @Override
        public Search rule(Table input) {
            return new Search(
                    Lookup.this,
                    input,
                    finder,
                    question -> answers.computeIfAbsent(
                            question,
                            first -> new Answers(finder, question, cache, missing.then() != Missing.Choice.PARK)));
        }

        @Override
        public boolean looksAhead() {
            return true;
        }

        @Override
        public void fetch() {
            answers.values().forEach(Answers::fetch);
        }

        @Override
        public void close() {
            finder.close();
        }
    }
}
