package io.millrace.alert;

import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.leg.Sink;
import io.millrace.model.Table;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.step.Fidelity;
import io.millrace.step.PlacedStep;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.step.StepRole;
import io.millrace.step.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A configured {@code alert} target: a step that turns changes into alerts, before the target that carries them. */
record AlertTarget(AlertSettings settings, TargetRole role, Wording wording, TargetDefinition channel)
        implements TargetDefinition {
    @Override
    public Sink sink() {
        StepRole place =
                new StepRole(role.origin(), List.of(), null, Fidelity.UPSERT, null, role.target(), Steps.NONE, false);
        PlacedStep step =
                new PlacedStep("alert", role.target() + "/alert", place, new Watch(), UnaryOperator.identity());
        return new Steps(List.of(step)).before(channel.sink(), List::of);
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        List<Problem> problems = new ArrayList<>(channel.check(List.of(wording.table())));
        for (TablePattern pattern : settings.tables()) {
            if (!tables.isEmpty() && tables.stream().map(Table::name).noneMatch(pattern::matches)) {
                problems.add(Problem.lasting(
                        "no-such-table", "no table matches " + pattern, "Correct the alert's 'tables'."));
            }
        }
        for (Table table : tables) {
            try {
                if (settings.watches(table.name())) {
                    Condition.of(settings, table, role, wording);
                }
            } catch (ProblemException e) {
                problems.addAll(e.problems());
            }
        }
        return problems;
    }

    @Override
    public boolean needsOldRows(Table table) {
        return settings.watches(table.name())
                && settings.expressions()
                        .flatMap(expression -> expression.oldColumns().stream())
                        .anyMatch(column -> !table.key().contains(column));
    }

    @Override
    public List<String> plan(List<Table> tables) {
        return channel.plan(List.of(wording.table()));
    }

    @Override
    public String describe() {
        return channel.describe();
    }

    @Override
    public List<String> remove() {
        return channel.remove();
    }

    private final class Watch implements StepDefinition {
        @Override
        public Step open(StepContext context) {
            return new Watching(settings, table -> Condition.of(settings, table, role, wording), context);
        }

        @Override
        public Set<String> columns() {
            return Set.of();
        }

        @Override
        public Table shape(Table input) {
            return input;
        }

        @Override
        public Parks parks() {
            return Parks.NEVER;
        }

        @Override
        public Optional<String> shaping() {
            return Optional.empty();
        }
    }
}
