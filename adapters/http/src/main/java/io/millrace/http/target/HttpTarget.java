package io.millrace.http.target;

import io.millrace.config.Checkpoints;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.http.client.Caller;
import io.millrace.http.client.HttpConnection;
import io.millrace.leg.Sink;
import io.millrace.messages.body.Composer;
import io.millrace.messages.body.HeaderTemplates;
import io.millrace.messages.dispatch.Dispatcher;
import io.millrace.messages.dispatch.Pace;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A configured {@code http} target. Its client and its pace outlive the leg's connections. */
final class HttpTarget implements TargetDefinition {
    private final HttpSettings settings;
    private final HttpConnection connection;
    private final TargetRole role;
    private final Checkpoints checkpoints;
    private final Pace pace;
    private @Nullable Caller caller;

    HttpTarget(HttpSettings settings, HttpConnection connection, TargetRole role, Checkpoints checkpoints) {
        this.settings = settings;
        this.connection = connection;
        this.role = role;
        this.checkpoints = checkpoints;
        this.pace = new Pace(settings.concurrency());
    }

    @Override
    public Sink sink() {
        return checkpoints.sink(new Dispatcher(settings, role, pace, () -> new HttpCourier(settings, role, caller())));
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        List<Problem> problems = new ArrayList<>(checkpoints.check());
        Paths paths = new Paths(role);
        HeaderTemplates headers = new HeaderTemplates(settings.headers(), role);
        problems.addAll(Composer.check(settings, role, tables, (table, route) -> {
            HttpCourier.callOf(settings, route, table).paths().forEach(path -> paths.bound(path, table));
            headers.requireFit(table);
        }));
        try {
            problems.addAll(caller().check());
        } catch (ProblemException e) {
            problems.addAll(e.problems());
        }
        return problems;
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
        return connection.describe();
    }

    @Override
    public List<String> remove() {
        return checkpoints.remove();
    }

    private synchronized Caller caller() {
        if (caller == null) {
            caller = new Caller(connection);
        }
        return caller;
    }
}
