package io.millrace.rig;

import io.millrace.jdbc.local.ScratchDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Inserts events into the source without a pause, a few to a transaction. */
final class Load implements AutoCloseable {
    static final String TABLE = "CREATE TABLE events (id bigserial PRIMARY KEY, note text)";

    private static final String INSERT =
            "INSERT INTO events (note) SELECT md5(random()::text) FROM generate_series(1, 20)";
    private static final Duration EVERY = Duration.ofMillis(20);

    private final Connection source;
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();

    Load(ScratchDatabase database) throws SQLException {
        source = database.connect();
        var unused = writer.scheduleAtFixedRate(this::insert, 0, EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public synchronized void close() throws SQLException {
        writer.shutdown();
        source.close();
    }

    private synchronized void insert() {
        try (Statement statement = source.createStatement()) {
            statement.execute(INSERT);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
