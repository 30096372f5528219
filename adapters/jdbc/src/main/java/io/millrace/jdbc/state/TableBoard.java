package io.millrace.jdbc.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.leg.LegState;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A board in the {@link StateTable}. Each statement commits at once, so a process that freezes holds no row. */
final class TableBoard implements Board {
    private static final String VAULT = "board";
    private static final Duration UNUSED = Duration.ofSeconds(5);

    private final Supplier<Session> sessions;
    private final Leases leases;
    private @Nullable StateTable table;
    private boolean tableExists;
    private long used;

    private interface Work<T> {
        T on(Connection connection, String table) throws SQLException;
    }

    TableBoard(Supplier<Session> sessions, Leases leases) {
        this.leases = leases;
        this.sessions = sessions;
    }

    @Override
    public Optional<String> read(String name) {
        return run(
                        false,
                        (connection, sql) -> Queries.query(
                                connection,
                                "SELECT body FROM " + sql + StateTable.ITEM,
                                row -> new String(row.getBytes(1), UTF_8),
                                VAULT,
                                name))
                .flatMap(texts -> texts.stream().findFirst());
    }

    @Override
    public void write(String name, String text) {
        byte[] body = text.getBytes(UTF_8);
        var unused = run(true, (connection, sql) -> {
            String update = "UPDATE " + sql + " SET body = ?" + StateTable.ITEM;
            try {
                return Queries.update(connection, update, body, VAULT, name)
                        || Queries.update(connection, "INSERT INTO " + sql + " VALUES (?, ?, 0, ?)", VAULT, name, body);
            } catch (SQLException e) {
                // Another process may have inserted it first.
                if (Queries.update(connection, update, body, VAULT, name)) {
                    return true;
                }
                throw e;
            }
        });
    }

    @Override
    public void delete(String name) {
        var unused = run(
                false,
                (connection, sql) -> Queries.update(connection, "DELETE FROM " + sql + StateTable.ITEM, VAULT, name));
    }

    @Override
    public Optional<Claim> claim(String name) {
        try {
            return Optional.of(leases.take(name)::close);
        } catch (ProblemException e) {
            if (e.problem().code().equals(LegState.STANDBY_CODE)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Empty if there is no table, and the work is not to make one. */
    private synchronized <T> Optional<T> run(boolean creates, Work<T> work) {
        used = System.nanoTime();
        Session session = table == null ? sessions.get() : table.session();
        try (Session.Watch unused = session.watch()) {
            Connection connection = StateTable.plain(session);
            if (table == null) {
                table = StateTable.find(session);
                tableExists = false;
                closeWhenUnused(session);
            }
            if (!tableExists && creates) {
                connection.setAutoCommit(false);
                table.create();
            }
            connection.setAutoCommit(true);
            tableExists = tableExists || table.exists();
            return tableExists ? Optional.of(work.on(connection, table.sql())) : Optional.empty();
        } catch (SQLException | ProblemException e) {
            session.close();
            table = null;
            throw e instanceof SQLException failure
                    ? session.failure("use the shared state", failure)
                    : ProblemException.from(e);
        }
    }

    private void closeWhenUnused(Session session) {
        CompletableFuture.delayedExecutor(UNUSED.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> closeIfUnused(session));
    }

    private synchronized void closeIfUnused(Session session) {
        if (table == null || !table.session().equals(session)) {
            return;
        }
        if (System.nanoTime() - used < UNUSED.toNanos()) {
            closeWhenUnused(session);
        } else {
            session.close();
            table = null;
        }
    }
}
