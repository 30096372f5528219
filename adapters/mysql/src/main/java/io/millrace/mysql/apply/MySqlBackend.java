package io.millrace.mysql.apply;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.mysql.MySql;
import io.millrace.mysql.Wire;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;

/**
 * A session's thread on the server.
 *
 * @param client its address and port, since the server may give the id to someone else after a restart
 */
record MySqlBackend(MySql server, Wire wire, long id, String client) implements Watchdog.Backend {
    private static final String THREAD = " FROM information_schema.processlist WHERE id = ";

    static MySqlBackend of(MySql server, Connection session) throws SQLException {
        Wire wire = new Wire(session);
        return Queries.query(
                        session,
                        "SELECT id, host" + THREAD + "connection_id()",
                        row -> new MySqlBackend(server, wire, row.getLong(1), row.getString(2)))
                .get(0);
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
        return meets(other, "command <> 'Sleep' OR time * 1000 < " + 3 * patience.toMillis());
    }

    @Override
    public void terminate(Connection other) throws SQLException {
        if (meets(other, "true")) {
            Queries.execute(other, "KILL " + id);
        }
    }

    @Override
    public void hangUp() {
        wire.close();
    }

    private boolean meets(Connection other, String condition) throws SQLException {
        String query = "SELECT 1" + THREAD + "? AND host = ? AND (" + condition + ")";
        return !Queries.query(other, query, row -> true, id, client).isEmpty();
    }
}
