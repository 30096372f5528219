package io.millrace.config;

import io.millrace.leg.Source;
import io.millrace.model.Change;
import io.millrace.model.Position;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.reading.SourceRows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A configured source. Each method makes its own connection, and may throw a problem if it cannot. */
public interface SourceDefinition extends Footprint {
    /** A new source that is not yet open. */
    Source source();

    /** As {@link #source()}, for a source that goes by what its targets hold. */
    default Source source(Downstream targets) {
        return source();
    }

    /** A problem of any of the pipeline's legs, with a fix that works for this kind of source. */
    default Problem reword(Problem problem) {
        return problem;
    }

    /** See {@link TargetRole#exactSource}. */
    boolean exact();

    /** Whether it tells how a database's tables differ from one look to the next, and not in which order they changed. */
    default boolean unordered() {
        return false;
    }

    /** Whether it can answer a {@link io.millrace.leg.LoadRequest}. */
    boolean canLoad();

    /** Whether a load makes up for every change that a target has missed. */
    default boolean canLoadAll() {
        return canLoad();
    }

    /** Whether a new target gets the existing rows. If not, only a refresh loads them. */
    default boolean loadsNewTargets() {
        return canLoad();
    }

    /** Why the source could not, or must not, start anew now. Asked while it is not being read. Changes nothing. */
    default List<Problem> obstaclesToStartingAnew() {
        return List.of();
    }

    /** The tables as they are now. */
    List<Table> tables();

    /** A few of the rows that one of {@link #tables} has now, for a preview; none if it cannot tell. Changes nothing. */
    default List<Change> firstRows(Table table, int count) {
        return List.of();
    }

    /** Connects in order to read whole tables. Empty if the source has none that could be read back. */
    default Optional<SourceRows> rows() {
        return Optional.empty();
    }

    /** Every problem of rights, server settings and tables. Changes nothing. */
    List<Problem> check();

    /**
     * Tells of any table why its updates and deletes would come without the whole old row. The server is asked once, and
     * the result asks none. Changes nothing.
     */
    default Function<TableName, List<Problem>> checkOldRows() {
        return table -> List.of();
    }

    /** What works but is a risk, such as a slot that may grow without limit. */
    default List<Problem> advise() {
        return List.of();
    }

    /** What a run would create, as statements or lines. Changes nothing. */
    List<String> plan();

    /** A position of this source, for people. */
    default String describe(Position position) {
        return position.text();
    }

    /** Empty if a bookmark cannot be moved to another place in this source. */
    default Optional<Mover> mover() {
        return Optional.empty();
    }

    /** How much log the source keeps on the pipeline's behalf, if it keeps any. */
    default Optional<Size> retainedLog() {
        return Optional.empty();
    }

    /** Present if the source takes files one by one, so that a run can be limited to some. */
    default Optional<FileQuota> fileQuota() {
        return Optional.empty();
    }

    /** The newest of the files that it has set aside. Changes nothing. */
    default List<Rejected> rejected() {
        return List.of();
    }

    /** Has one of {@link #rejected} taken again. {@code confirmDeletes} lets a held dump through. */
    default void replayRejected(String id, boolean confirmDeletes) {
        throw Problem.lasting("not-rejected", "this source rejects no files", "Name a pipeline with a files source.")
                .exception();
    }

    /** Settings whose change would leave delivered rows wrong, by their keys. */
    default Map<String, String> shaping() {
        return Map.of();
    }
}
