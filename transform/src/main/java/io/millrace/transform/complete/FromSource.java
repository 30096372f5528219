package io.millrace.transform.complete;

import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.step.Fidelity;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.transform.database.Database;
import io.millrace.transform.projection.StepScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Fills a new row's absent fields with what the source's table holds now. A later change may therefore show early. */
record FromSource(Database database, StepScope scope) implements StepDefinition {
    @Override
    public Step open(StepContext context) {
        return new Completions();
    }

    @Override
    public Set<String> columns() {
        return Set.of();
    }

    /** A generated column becomes a plain one, since it now always has its value. */
    @Override
    public Table shape(Table input) {
        scope.when(input);
        if (!input.hasKey()) {
            return input;
        }
        List<Column> columns = input.columns().stream()
                .map(column -> column.generated() == null
                        ? column
                        : new Column(
                                column.name(),
                                column.type(),
                                column.nullable(),
                                column.nativeType(),
                                null,
                                column.fill()))
                .toList();
        return new Table(input.name(), columns, input.key(), input.dialect(), input.userTypes());
    }

    /** A change to a row that has gone since is left out, so the delete that follows may meet none. */
    @Override
    public Fidelity fidelity() {
        return Fidelity.UPSERT;
    }

    @Override
    public Optional<Repetition> repetition(Table input, Set<String> unrepeatable) {
        return Optional.of(Repetition.untouched(input, unrepeatable, false));
    }

    /** It can be added to get a stopped leg going, with no reload. */
    @Override
    public Optional<String> shaping() {
        return Optional.empty();
    }

    private final class Completions implements Step {
        private final Database.Visit visit = database.visit();
        private final List<Filling> fillings = new ArrayList<>();

        @Override
        public Rule rule(Table input) {
            Filling filling = new Filling(input, shape(input), scope.when(input), visit);
            fillings.add(filling);
            return filling;
        }

        @Override
        public boolean looksAhead() {
            return true;
        }

        @Override
        public void fetch() {
            fillings.forEach(Filling::fetch);
        }

        @Override
        public void close() {
            visit.close();
        }
    }
}
