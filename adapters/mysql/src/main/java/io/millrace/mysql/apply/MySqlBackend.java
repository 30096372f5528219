package io.millrace.mysql.apply;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.mysql.MySql;
import io.millrace.mysql.Wire;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;

/**
 * A session's thread on the server.
 *
 * @param client its address and port, since the server may give the id to someone else after a restart
 */
record MySqlBackend(MySql server, Wire wire, long id, String client) implements Watchdog.Backend {
    private record Listed(long id, String client, boolean waits, long seconds) {}

    static MySqlBackend of(MySql server, Connection session) throws SQLException {
        long id = Queries.query(session, "SELECT connection_id()", row -> row.getLong(1))
                .get(0);
        return new MySqlBackend(
                server, new Wire(session), id, find(session, id).orElseThrow().client());
    }

    @Override
    public String describe() {
        return server.connection().describe();
    }

    @Override
    public Connection connect() {
        return server.connect(new Properties());
    }

    @Override
    public boolean isAtWork(Connection other, Duration patience) throws SQLException {
        return itself(other)
                .filter(thread -> !thread.waits() || thread.seconds() * 1000 < 3 * patience.toMillis())
                .isPresent();
    }

    @Override
    public void terminate(Connection other) throws SQLException {
        if (itself(other).isPresent()) {
            Queries.execute(other, "KILL " + id);
        }
    }

    @Override
    public void hangUp() {
        wire.close();
    }

    private Optional<Listed> itself(Connection other) throws SQLException {
        return find(other, id).filter(thread -> thread.client().equals(client));
    }

    // MySQL's information_schema.processlist fails while any session runs a statement with bytes or an emoji in it.
    private static Optional<Listed> find(Connection session, long id) throws SQLException {
        return Queries.query(
                        session,
                        "SHOW PROCESSLIST",
                        row -> new Listed(
                                row.getLong("Id"),
                                row.getString("Host"),
                                "Sleep".equals(row.getString("Command")),
                                row.getLong("Time")))
                .stream()
                .filter(thread -> thread.id() == id)
                .findAny();
    }
}
