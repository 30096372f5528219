package io.millrace.mysql.capture;

import io.millrace.config.Mover;
import io.millrace.jdbc.dialect.FirstRows;
import io.millrace.jdbc.log.LogCapture;
import io.millrace.jdbc.log.LogDefinition;
import io.millrace.leg.Source;
import io.millrace.model.Change;
import io.millrace.model.Position;
import io.millrace.model.Table;
import io.millrace.mysql.catalog.ListedTable;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A configured capture of one server. It leaves nothing behind there. */
record ServerDefinition(LogCapture capture) implements LogDefinition {
    private static final Duration SILENCE = Duration.ofSeconds(30);

    @Override
    public Source source() {
        return new BinlogSource(this::connect, Source.HEARTBEAT);
    }

    @Override
    public List<Change> firstRows(Table table, int count) {
        return FirstRows.of(capture.connection(), table, count);
    }

    @Override
    public String describe(Position position) {
        return BinlogPosition.of(position).describe();
    }

    @Override
    public Optional<Mover> mover() {
        return Optional.of(new BinlogMover(this::connect));
    }

    @Override
    public List<Table> tables() {
        try (ServerUpstream server = connect()) {
            return server.inventory(Set.of()).orElseThrow().tables().values().stream()
                    .map(ListedTable::shape)
                    .toList();
        }
    }

    @Override
    public List<Problem> check() {
        try (ServerUpstream server = connect()) {
            return server.problems();
        } catch (ProblemException e) {
            return e.problems();
        }
    }

    @Override
    public List<Problem> advise() {
        try (ServerUpstream server = connect()) {
            return server.ask("check the server", session -> new Preflight(capture, session, SILENCE).advice());
        }
    }

    @Override
    public List<String> plan() {
        return List.of();
    }

    @Override
    public List<String> remove() {
        return List.of();
    }

    private ServerUpstream connect() {
        return new ServerUpstream(capture, SILENCE);
    }
}
