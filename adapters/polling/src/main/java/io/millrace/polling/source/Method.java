package io.millrace.polling.source;

import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One way of finding changes, as it is configured. Only its {@link Detector} and {@link #remove} change anything. */
public interface Method {
    /** The source's {@code type}. */
    String name();

    /** How long to wait between two looks; null for a method that finds no changes. */
    @Nullable
    Duration interval();

    Detector detector(SourceDatabase database) throws SQLException;

    /** See {@link io.millrace.config.SourceDefinition#exact}. */
    default boolean exact() {
        return false;
    }

    /** See {@link io.millrace.config.SourceDefinition#unordered}. */
    default boolean unordered() {
        return false;
    }

    /** Whether it deletes changes from the database once they are delivered, so that they can have only one reader. */
    default boolean deletesDelivered() {
        return false;
    }

    /** Whether updates and deletes come with the whole old row. */
    default boolean hasOldRows() {
        return false;
    }

    /** The name under which a selected table's changes are delivered. */
    default TableName capturedAs(TableName selected) {
        return selected;
    }

    /** SQL that the captured rows of a table meet; null if all are captured. */
    default @Nullable String filter(TableName table) {
        return null;
    }

    /** What tells the rows of a table that count as existing; null if all do. */
    default @Nullable Predicate<Row> existence(Table table) {
        return null;
    }

    /** Whether its changes are those of the tables that it selects, so that targets come to equal them. */
    default boolean followsTables() {
        return true;
    }

    /** What a selected table is captured as. Throws a problem if it cannot be. */
    default SourceTable capture(SourceDatabase database, SourceTable selected) throws SQLException {
        return selected;
    }

    /** What stands against capturing one table, besides the right to read it. */
    default List<Problem> check(SourceDatabase database, SourceTable table) throws SQLException {
        return List.of();
    }

    /** What stands against the method as a whole. */
    default List<Problem> checkAll(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        return List.of();
    }

    default List<Problem> advise(SourceDatabase database, List<SourceTable> tables) throws SQLException {
        return List.of();
    }

    List<String> plan(SourceDatabase database, List<SourceTable> tables) throws SQLException;

    /** Where an earlier run has left traces, if it has. */
    default Optional<String> traces(SourceDatabase database) throws SQLException {
        return Optional.empty();
    }

    /** Drops what the method made in the database. Returns a line for each thing. */
    default List<String> remove(SourceDatabase database) throws SQLException {
        return List.of();
    }

    /** See {@link io.millrace.config.SourceDefinition#shaping}. */
    default Map<String, String> shaping() {
        return Map.of();
    }
}
