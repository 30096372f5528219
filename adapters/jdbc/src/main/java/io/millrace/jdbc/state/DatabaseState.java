package io.millrace.jdbc.state;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Dialects;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import io.millrace.state.SharedState;
import io.millrace.state.Vault;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Shared state in a PostgreSQL, MySQL or MariaDB database. */
public final class DatabaseState implements SharedState {
    private final Supplier<Session> sessions;
    private final Leases leases;
    private final Board board;
    private final String description;

    public DatabaseState(Dialect dialect, DatabaseConnection connection, Leases leases) {
        this.sessions = () -> dialect.connect(connection, true);
        this.leases = leases;
        this.board = new TableBoard(sessions, leases);
        this.description = connection.describe();
    }

    public static Optional<SharedState> in(DatabaseConnection connection) {
        return Dialects.of(connection)
                .flatMap(dialect -> dialect.locks(connection)
                        .map(locks -> new DatabaseState(dialect, connection, new Leases(locks))));
    }

    @Override
    public Vault claim(String name) {
        return new TableVault(name, leases.take(name), sessions);
    }

    @Override
    public Board board() {
        return board;
    }

    @Override
    public String describe() {
        return description;
    }

    @Override
    public List<Problem> check() {
        try {
            return look(StateTable::obstacles);
        } catch (ProblemException e) {
            return e.problems();
        }
    }

    @Override
    public List<String> plan() {
        return look(StateTable::plan).stream().map(statement -> statement + ";").toList();
    }

    private interface Look<T> {
        T at(StateTable table) throws SQLException;
    }

    private <T> T look(Look<T> look) {
        try (Session session = sessions.get()) {
            try {
                return look.at(StateTable.find(session));
            } catch (SQLException e) {
                throw session.failure("look for the shared state", e);
            }
        }
    }
}
