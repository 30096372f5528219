package io.millrace.jdbc.mode;

import io.millrace.model.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table that a mode writes.
 *
 * @param part empty for the user's table; else a word for what the mode keeps in it
 * @param shape under the source table's name
 * @param own the columns that the mode adds, whatever the source's are
 * @param rowKey the columns that hold the source row's key
 * @param current what marks the rows that the source has now; null if all are
 * @param index columns that rows are read by, if the key does not serve
 */
public record Design(
        String part,
        Table shape,
        Keeping keeping,
        List<String> own,
        List<String> rowKey,
        @Nullable Mark current,
        List<String> index) {
    /** The part that has a row for each of a result's. */
    public static final String GROUPS = "groups";

    /** How a table is loaded, and whether its rows could be had again. */
    public enum Keeping {
        /** Equal to the source. */
        MIRROR,
        /** Computed from the source. Readers see the old rows until a load ends. */
        RESULT,
        /** Holds what the source has forgotten, so no row is given up. A load is compared with it. */
        HISTORY,
        /** Only added to. Others may take rows out at any time. */
        LOG,
        /** Has other sources' columns. Its mode's working table is loaded in its place. */
        SHARED,
        /** The mode's own. A load is compared with it. */
        WORKING
    }

    /** A value of a column, in its text form. */
    public record Mark(String column, String value) {}

    /** A table that is read by its key alone. */
    public static Design of(String part, Table shape, Keeping keeping, List<String> own) {
        return new Design(part, shape, keeping, own, shape.key(), null, List.of());
    }

    /** Whether a single commit may well update most of its rows. */
    public boolean isOftenRewritten() {
        return keeping == Keeping.RESULT || part.equals(GROUPS);
    }

    public boolean isUsers() {
        return part.isEmpty();
    }
}
