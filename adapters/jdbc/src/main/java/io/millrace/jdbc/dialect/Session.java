package io.millrace.jdbc.dialect;

import io.millrace.model.TableName;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One connection to a target, always inside a transaction that its user ends. One thread calls it. */
public interface Session extends AutoCloseable {
    Connection connection();

    Catalog catalog();

    Statements statements();

    Reader reader();

    Writer writer();

    Equalizer equalizer();

    /** Runs a statement that has no parameters. */
    default void execute(String sql) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute(sql);
        }
    }

    /** Drops the table if it exists. Where that would commit, the table stays until the transaction is committed. */
    default void dropTable(TableName table) throws SQLException {
        execute("DROP TABLE IF EXISTS " + statements().table(table));
    }

    /**
     * Keeps and empties a table that is still there after {@link #dropTable}, or after the rollback of the transaction
     * that made it. Returns whether there was one.
     */
    default boolean reuseTable(TableName table) throws SQLException {
        return false;
    }

    /** Deletes rows that stand in an alteration's way. Where that is not part of the transaction, nor is this. */
    default void clearForAlteration(String delete) throws SQLException {
        execute(delete);
    }

    /** A query that logs a message in the open transaction, given its prefix and its text; empty if there is none. */
    default Optional<String> messageQuery() {
        return Optional.empty();
    }

    /** Keeps other sessions from making the bookkeeping tables until this transaction ends. */
    default void lockBookkeeping() throws SQLException {}

    /** Empties the tables together, even where they refer to each other. */
    void truncate(List<TargetTable> tables) throws SQLException;

    /** Gives a table that Millrace made another primary key, or none. Its rows must suit the key. */
    void replaceKey(TargetTable table, List<String> key) throws SQLException;

    /** Until the result is closed, a call on a connection that has died in silence fails rather than waits for ever. */
    default Watch watch() {
        return () -> {};
    }

    /** Starts a transaction that applies changes, putting off every constraint that can be put off. */
    default void deferConstraints() throws SQLException {}

    /** Checks what was put off so far, as a database may demand before a table is altered. */
    default void settleConstraints() throws SQLException {}

    /** Moves the table's sequences past its values, and past these numbers of its columns. Returns a line for each. */
    default List<String> advanceSequences(TargetTable table, Map<String, Long> given) throws SQLException {
        return List.of();
    }

    /** Empty for a failure that the rows are not to blame for. */
    Optional<Rejection> rejection(SQLException failure);

    /** @param doing completes "could not" */
    ProblemException failure(String doing, SQLException cause);

    /** Gives up the open transaction. Does not throw. */
    @Override
    void close();

    /** See {@link #watch}. */
    interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    /** Work on the database. */
    @FunctionalInterface
    interface Work {
        void run() throws SQLException;
    }

    /** Does the work or, if it fails, leaves the transaction as it was and returns the failure. */
    default Optional<SQLException> attempt(Work work) throws SQLException {
        Savepoint savepoint = connection().setSavepoint();
        SQLException failure = null;
        try {
            work.run();
        } catch (SQLException e) {
            failure = e;
            try {
                connection().rollback(savepoint);
            } catch (SQLException lost) {
                e.addSuppressed(lost);
                throw e;
            }
        }
        connection().releaseSavepoint(savepoint);
        return Optional.ofNullable(failure);
    }
}
