package io.millrace.combined;

import io.millrace.config.SourceDefinition;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.LoadBegin;
import io.millrace.model.Position;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the sources, and how far it has come. Its problems carry its name. */
final class Part {
    final String name;
    final SourceDefinition definition;
    final Source source;

    private final List<LoadRequest> owed = new ArrayList<>();
    private @Nullable String position;
    private boolean loading;
    private Instant caughtUpTo = Instant.MIN;

    Part(String name, SourceDefinition definition, Source source) {
        this.name = name;
        this.definition = definition;
        this.source = source;
    }

    static Problem place(Problem problem, String name) {
        return problem.at("source " + name);
    }

    void open(CombinedPosition.Standing standing, Start start) {
        position = standing.position();
        loading = standing.loading();
        if (definition.canLoad()) {
            Stream.concat(standing.owed().stream(), start.loads().stream())
                    .distinct()
                    .forEach(owed::add);
        }
        Position own = position == null ? null : new Position(position);
        run(() -> source.open(new Start(own, owed, start.loadAudience(), start.targets(), start.confirm())));
    }

    Optional<Batch> poll(Duration timeout) {
        return call(() -> source.poll(timeout));
    }

    void begins(LoadBegin load) {
        owed.removeIf(request -> request.id().equals(load.id()));
        loading |= !load.tables().isEmpty();
    }

    void endsLoad() {
        loading = false;
    }

    /** Comes after the batch's marks. */
    void gave(Batch batch) {
        position = batch.position().text();
        if (batch.caughtUpTo() != null) {
            caughtUpTo = batch.caughtUpTo();
            loading = false;
        }
    }

    /** Whether it has a load to begin or to end. */
    boolean loads() {
        return loading || !owed.isEmpty();
    }

    Instant caughtUpTo() {
        return caughtUpTo;
    }

    CombinedPosition.Standing standing() {
        return new CombinedPosition.Standing(position, List.copyOf(owed), loading);
    }

    void run(Runnable work) {
        call(() -> {
            work.run();
            return work;
        });
    }

    <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (ProblemException e) {
            throw new ProblemException(
                    e.problems().stream()
                            .map(problem -> place(definition.reword(problem), name))
                            .toList(),
                    e.getCause());
        }
    }
}
