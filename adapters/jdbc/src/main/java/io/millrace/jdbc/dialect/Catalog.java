package io.millrace.jdbc.dialect;

import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what a target holds and what its user may do. Changes nothing. */
public interface Catalog {
    /** The name under which this database keeps a table, whose schema may be empty. */
    TableName resolve(TableName wanted) throws SQLException;

    Optional<TargetTable> describe(TableName table) throws SQLException;

    /** The schemas in which the user can read a table of this name. */
    List<String> schemasHolding(String table) throws SQLException;

    /** Those of {@link #schemasHolding} in which this target may have kept its books under an earlier config. */
    default List<String> formerHomes(String table) throws SQLException {
        return schemasHolding(table);
    }

    /** Whether Millrace is known to have made the table. Only where DDL commits can the bookkeeping lack that fact. */
    default boolean madeByMillrace(TableName table) throws SQLException {
        return false;
    }

    /** See {@link io.millrace.reading.SourceRows#counters}. */
    default Map<String, Long> counters(TargetTable table) throws SQLException {
        return Map.of();
    }

    /** Where bookkeeping goes when the config names no schema. */
    String homeSchema() throws SQLException;

    /** The statement that makes the schema, if it is missing. */
    default List<String> missingSchema(String schema) throws SQLException {
        return List.of();
    }

    /**
     * The statements that make or extend the user types of a source table. They are committed before any row.
     *
     * @param onlyExtend whether to leave out types that the target lacks altogether
     */
    default List<String> missingTypes(Table source, boolean onlyExtend) throws SQLException {
        return List.of();
    }

    /** What keeps the user from making this table with these columns. */
    default List<Problem> obstaclesToCreating(TableName table, List<String> columns) throws SQLException {
        return List.of();
    }

    /** What keeps the user from making the types that a source table needs. */
    default List<Problem> obstaclesToTypes(Table source) throws SQLException {
        return List.of();
    }

    /** What keeps the user from changing this table's rows. */
    default List<Problem> obstaclesToWriting(TargetTable table) throws SQLException {
        return List.of();
    }

    /** What keeps the user from making a table of Millrace's own or, if it exists, from changing its rows. */
    default List<Problem> obstaclesToKeeping(TableName table) throws SQLException {
        Optional<TargetTable> existing = describe(table);
        return existing.isPresent() ? obstaclesToWriting(existing.get()) : obstaclesToCreating(table, List.of());
    }

    /** A sentence on how the user gets the right to bypass foreign keys and triggers. */
    String howToBypass();

    static Problem notATable(TableName name) {
        return Problem.lasting(
                "not-a-table",
                name + " exists in the target, but is not a table",
                "Give another name under the target's tables.");
    }
}
