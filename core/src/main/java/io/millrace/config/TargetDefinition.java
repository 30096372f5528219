package io.millrace.config;

import io.millrace.leg.Sink;
import io.millrace.model.ColumnType;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.reading.TargetRows;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A configured target. Each method makes its own connection, and may throw a problem if it cannot. */
public interface TargetDefinition extends Footprint {
    /** The code by which {@link #check} says that a setting names none of the tables. Another source may have that one. */
    String UNMATCHED_CODE = "no-such-table";

    /** A new sink that is not yet open. */
    Sink sink();

    /** Every problem that these source tables would meet here. Changes nothing. */
    List<Problem> check(List<Table> tables);

    /** Whether the table's updates and deletes must bring the whole old row; see {@link SourceDefinition#checkOldRows}. */
    default boolean needsOldRows(Table table) {
        return false;
    }

    /** What it works out from all of the table's rows, if anything, which rows copied by other means would leave wrong. */
    default Optional<String> needForLoad(Table table) {
        return Optional.empty();
    }

    /** The types of the columns that this target already has for a source table. Changes nothing. */
    default Map<String, ColumnType> columnTypes(TableName table) {
        return Map.of();
    }

    /** Settings whose change would leave delivered rows wrong, by their keys, if its sink cannot verify them itself. */
    default Map<String, String> shaping() {
        return Map.of();
    }

    /** What a run would create, as statements or lines. Changes nothing. */
    List<String> plan(List<Table> tables);

    /** Moves the sequences behind the target's columns past the values that they hold. Returns a line for each. */
    default List<String> advanceSequences() {
        return advanceSequences(Map.of());
    }

    /** The same, and past the numbers that the source has given; see {@link SourceRows#counters}. */
    default List<String> advanceSequences(Map<Table, Map<String, Long>> given) {
        return List.of();
    }

    /** Connects in order to read whole tables. Empty if the target has none that could be read back. */
    default Optional<TargetRows> rows() {
        return Optional.empty();
    }

    /** Why its sink must not get a load of this table that is confined so; empty if it may. */
    default Optional<String> obstacleToPartialLoad(Table table, LoadScope scope) {
        return Optional.of("this kind of target takes each load for the whole table");
    }
}
