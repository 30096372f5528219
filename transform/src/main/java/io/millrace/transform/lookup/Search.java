package io.millrace.transform.lookup;

import static java.util.Objects.requireNonNull;

import io.millrace.expressions.Expression;
import io.millrace.expressions.Formula;
import io.millrace.expressions.Scope;
import io.millrace.expressions.Subject;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.step.Fidelity;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import io.millrace.transform.projection.Images;
import io.millrace.transform.projection.Projection;
import io.millrace.transform.projection.Reshaping;
import io.millrace.transform.projection.StepScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lookup for the changes of one shape. */
final class Search implements Step.Rule {
    private final Lookup lookup;
    private final Table input;
    private final Formula[] keyParts;
    private final int[] keyFields;
    private final @Nullable Formula when;
    private final Projection projection;
    private final Answers answers;
    private final RowBuilder key = new RowBuilder();

    Search(Lookup lookup, Table input, Reference.Finder finder, Function<Reference.Question, Answers> shared) {
        Lookup.Plan plan = lookup.plans().plan(input, finder);
        Scope scope = lookup.scope().of(input);
        this.lookup = lookup;
        this.input = input;
        this.when = lookup.scope().when(input);
        this.keyParts = plan.with().values().stream()
                .map(part -> StepScope.sent(part.bind(scope), input))
                .toArray(Formula[]::new);
        this.keyFields = StepScope.columns(Stream.concat(
                        plan.with().values().stream(), lookup.scope().when()))
                .stream()
                .mapToInt(input::indexOf)
                .toArray();
        List<Column> keyColumns = new ArrayList<>();
        plan.with().keySet().forEach(name -> keyColumns.add(Column.of(name, keyParts[keyColumns.size()].type())));
        Table result = result(plan, lookup.reference().untyped() ? null : finder.fields());
        this.projection = projection(plan, scope.withResult(result));
        this.answers = shared.apply(new Reference.Question(Reference.Question.shape(keyColumns), result));
    }

    @Override
    public Table shape() {
        return projection.shape();
    }

    Optional<Repetition> repetition(Set<String> unrepeatable) {
        Stream<Expression> asked = Stream.concat(
                Stream.of(keyParts).map(Formula::expression), lookup.scope().when());
        return StepScope.repeats(asked, unrepeatable)
                ? Optional.of(projection.repetition(unrepeatable))
                : Optional.empty();
    }

    Set<String> oldValues() {
        Set<String> needed = new TreeSet<>(projection.oldValues());
        for (Formula part : keyParts) {
            needed.addAll(StepScope.outsideKey(input, part.expression().oldColumns()));
        }
        return needed;
    }

    @Override
    public void expect(Transaction segment, int index) {
        Subject subject = Subject.of(segment, index);
        Row sought;
        try {
            sought = applies(subject) == Formula.Verdict.YES ? key(subject) : null;
        } catch (ProblemException e) {
            // The failure comes again when the change is applied, and is then laid to its row.
            return;
        }
        if (sought != null && !sought.hasAbsent() && isAsked(sought)) {
            answers.expect(sought);
        }
    }

    @Override
    public void apply(Transaction segment, int index, Step.Output output) {
        Subject subject = Subject.of(segment, index);
        Formula.Verdict applies = applies(subject);
        Row sought = applies == Formula.Verdict.YES ? key(subject) : null;
        if (applies == Formula.Verdict.NO) {
            output.add(projection.project(subject, true));
        } else if (sought == null || sought.hasAbsent()) {
            output.add(unchanged(subject, sought));
        } else {
            Reference.Answer answer = isAsked(sought) ? answers.get(sought) : Reference.Answer.NOT_FOUND;
            if (answer.failure() != null) {
                throw answer.failure().exception();
            }
            if (answer.row() == null) {
                notFound(subject, isAsked(sought), output);
            } else {
                output.add(projection.project(subject.withResult(answer.row()), true));
            }
        }
    }

    private Formula.Verdict applies(Subject subject) {
        if (subject.change().after() == null) {
            return Formula.Verdict.NO;
        }
        return when == null ? Formula.Verdict.YES : when.decide(subject);
    }

    private Row key(Subject subject) {
        try {
            for (Formula part : keyParts) {
                part.write(subject, key);
            }
        } catch (ProblemException e) {
            // The next key must not begin with this one's parts.
            key.build();
            throw e;
        }
        return key.build();
    }

    private boolean isAsked(Row sought) {
        for (int part = 0; part < sought.size(); part++) {
            if (sought.isNull(part)) {
                return lookup.reference().asksAboutNull();
            }
        }
        return true;
    }

    /** With its key absent, a change keeps what was looked up before, provided that none of that can have changed. */
    private Change unchanged(Subject subject, @Nullable Row sought) {
        if (lookup.missing().then() != Missing.Choice.SKIP
                && Images.unchanged(subject.change(), keyFields)
                && projection.unchanged(subject)) {
            return projection.project(subject, false);
        }
        for (int part = 0; sought != null && part < sought.size(); part++) {
            if (sought.isAbsent(part)) {
                throw keyParts[part].lacking(subject);
            }
        }
        throw requireNonNull(when).lacking(subject);
    }

    /** A NULL key refers to nothing, which is no fault. */
    private void notFound(Subject subject, boolean asked, Step.Output output) {
        Missing.Choice choice = lookup.missing().then();
        Change change = subject.change();
        if (choice == Missing.Choice.SKIP) {
            boolean mayReplace = lookup.scope().role().fidelity() == Fidelity.UPSERT && input.hasKey();
            if (change instanceof Change.Update || (change instanceof Change.Insert && mayReplace)) {
                output.add(new Change.Delete(shape(), projection.oldImage(subject, Images.old(change))));
            }
        } else if (asked && choice == Missing.Choice.STOP) {
            throw nothingFound("run 'millrace resume'").exception();
        } else if (asked && choice == Missing.Choice.PARK) {
            output.park(nothingFound("replay it with 'millrace parked'"));
        } else {
            output.add(projection.project(subject, true));
        }
    }

    private Problem nothingFound(String then) {
        return Problem.lasting(
                "lookup-missing",
                "nothing was found for a row of " + input.name(),
                "Add what is missing and " + then + ", or choose another 'missing'.");
    }

    /** The fields that {@code take} reads. One that a typed reference lacks is refused as a column would be. */
    private static Table result(Lookup.Plan plan, @Nullable Table fields) {
        List<String> paths = plan.take().values().stream()
                .flatMap(derivation -> derivation.value().resultPaths().stream())
                .distinct()
                .toList();
        if (fields != null && paths.stream().anyMatch(path -> fields.indexOf(path) < 0)) {
            return fields;
        }
        return Reference.Question.shape(paths.stream()
                .map(path -> fields == null
                        ? Column.of(path, Kind.TEXT)
                        : fields.columns().get(fields.indexOf(path)))
                .toList());
    }

    private Projection projection(Lookup.Plan plan, Scope scope) {
        Map<String, String> defaults = lookup.missing().defaults();
        for (String name : defaults.keySet()) {
            if (!plan.take().containsKey(name)) {
                throw Problem.lasting(
                                "no-such-column",
                                name + " under 'defaults' is not a column that this step sets",
                                "Use one of " + String.join(", ", plan.take().keySet()) + ".")
                        .exception();
            }
        }
        Reshaping table = new Reshaping(input, lookup.scope());
        plan.take().forEach((name, derivation) -> {
            Formula formula = derivation.bind(scope);
            String value = defaults.get(name);
            table.putLookedUp(name, formula, value == null ? null : formula.literal(value));
        });
        return table.build();
    }
}
