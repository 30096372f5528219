package io.millrace.camel.target;

import io.millrace.camel.endpoint.CamelEndpoint;
import io.millrace.config.Checkpoints;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.leg.Sink;
import io.millrace.messages.dispatch.Dispatcher;
import io.millrace.messages.dispatch.Pace;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A configured {@code camel} target. */
record CamelTarget(CamelTargetSettings settings, TargetRole role, Checkpoints checkpoints, Pace pace)
        implements TargetDefinition {
    @Override
    public Sink sink() {
        return checkpoints.sink(new Dispatcher(
                settings, role, pace, () -> new CamelCourier(settings, role, () -> new EndpointRecipient(settings))));
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        return Stream.of(checkpoints.check(), settings.check(role, tables), CamelEndpoint.check(settings, found -> {}))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public boolean needsOldRows(Table table) {
        return settings.readsOldValues(table);
    }

    @Override
    public Optional<String> obstacleToPartialLoad(Table table, LoadScope scope) {
        return Optional.empty();
    }

    @Override
    public List<String> plan(List<Table> tables) {
        return checkpoints.plan();
    }

    @Override
    public String describe() {
        return "Camel endpoint " + settings.uri();
    }

    @Override
    public List<String> remove() {
        return checkpoints.remove();
    }
}
