package io.millrace.reading;

import io.millrace.model.Change;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a target keeps for a table that is delivered to it. */
public sealed interface Counterpart {
    /** The target's name for it. */
    String name();

    /** Its rows do not follow from the source's present ones. */
    record Incomparable(String name, String why) implements Counterpart {}

    /** It, or one of its columns, does not exist. */
    record Lacking(String name, String what) implements Counterpart {}

    /**
     * It should have one row for each that is delivered.
     *
     * @param rows those that stand for the source's present rows, without the columns that the target adds
     * @param placing makes a delivered change one of the shape of {@code rows}; any thread may call it
     * @param origins for each column of that shape, the delivered one
     * @param spellings by column, what gives the one spelling of a value that the two sides may spell differently
     * @param othersRows why it may hold rows that the source lacks, if it may
     * @param findable whether both sides can be asked for a key in its one spelling
     * @param linked whether foreign keys from or to it are checked as it is written
     */
    record Held(
            String name,
            Rows rows,
            UnaryOperator<Change> placing,
            Map<String, String> origins,
            Map<String, UnaryOperator<String>> spellings,
            @Nullable String othersRows,
            boolean findable,
            boolean linked)
            implements Counterpart {}
}
