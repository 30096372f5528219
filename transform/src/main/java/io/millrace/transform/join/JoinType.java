package io.millrace.transform.join;

import io.millrace.config.Setting;
import io.millrace.config.Surroundings;
import io.millrace.model.Table;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.step.StepRole;
import io.millrace.transform.memory.Roles;
import io.millrace.transform.projection.NamedStepType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code join}: adds a table whose rows are those of one table with columns of another. */
public final class JoinType extends NamedStepType<JoinType.Settings> {
    public record Settings(
            @Setting("Adds a table that joins two others.") JoinSettings join) {}

    public JoinType() {
        super("join", Settings.class);
    }

    @Override
    public StepDefinition define(Settings settings, StepRole role, Surroundings surroundings) {
        Roles.requireTarget(role, name());
        Roles.refuseWhen(role, name());
        if (!role.tables().isEmpty()) {
            throw new IllegalArgumentException("a join's tables are its 'from' and 'to'; leave 'tables' out");
        }
        return new Join(settings.join());
    }

    private record Join(JoinSettings settings) implements StepDefinition {
        @Override
        public Step open(StepContext context) {
            return new Joining(settings, context);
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
        public List<Table> addedTables(List<Table> inputs) {
            if (inputs.isEmpty()) {
                return List.of();
            }
            Table joined = new JoinShape(settings, Side.find(settings.from(), inputs), Side.find(settings.to(), inputs))
                    .joined();
            if (inputs.stream().anyMatch(table -> table.name().equals(joined.name()))) {
                throw JoinShape.misfit("there is a table " + joined.name() + " already", "Give 'into' another name.");
            }
            return List.of(joined);
        }

        @Override
        public Parks parks() {
            return Parks.NEVER;
        }

        @Override
        public boolean needsLoad() {
            return true;
        }

        @Override
        public Optional<Repetition> repetition(Table input, Set<String> unrepeatable) {
            return Optional.of(Repetition.untouched(input, unrepeatable, true));
        }

        @Override
        public Optional<String> shaping() {
            return Optional.of(List.of(
                            settings.from(),
                            settings.to(),
                            settings.match(),
                            settings.take(),
                            settings.rename(),
                            settings.into(),
                            settings.missing())
                    .toString());
        }
    }
}
