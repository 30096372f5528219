package io.millrace.endtoend;

import io.millrace.jdbc.local.ScratchDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;

/** Runs some statements over and over, until it is closed. */
final class Writer implements AutoCloseable {
    private final CompletableFuture<Void> writing;
    private volatile boolean closed;

    Writer(ScratchDatabase database, String... statements) {
        writing = CompletableFuture.runAsync(() -> write(database, statements), task -> new Thread(task).start());
    }

    @Override
    public void close() {
        closed = true;
        writing.join();
    }

    private void write(ScratchDatabase database, String... statements) {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            while (!closed) {
                for (String sql : statements) {
                    statement.execute(sql);
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
