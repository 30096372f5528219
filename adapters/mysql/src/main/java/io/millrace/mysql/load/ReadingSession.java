package io.millrace.mysql.load;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.Queries;
import io.millrace.mysql.MySql;
import io.millrace.mysql.Wire;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A session that one of a load's readers opens when it first needs it. Any thread may close it. */
final class ReadingSession implements AutoCloseable {
    private static final Duration SILENCE = Duration.ofMinutes(5);

    private final MySql server;
    private @Nullable Wire wire;
    private boolean closed;

    ReadingSession(MySql server) {
        this.server = server;
    }

    Wire wire() throws SQLException {
        if (wire == null) {
            Wire opened = new Wire(server, SILENCE);
            keep(opened);
            Queries.execute(opened.session(), "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            Queries.execute(opened.session(), "SET character_set_results = NULL, lock_wait_timeout = 1");
        }
        return requireNonNull(wire);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (wire != null) {
            wire.close();
        }
    }

    private synchronized void keep(Wire opened) {
        wire = opened;
        if (closed) {
            opened.close();
        }
    }
}
