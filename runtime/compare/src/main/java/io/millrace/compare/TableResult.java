package io.millrace.compare;

import io.millrace.problem.Problem;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What became of comparing one table of a target with its source.
 *
 * @param table the source's; null where the result stands for the whole target
 * @param targetTable null where there is none, or it was not found out
 * @param rows how many the target should hold
 * @param complete false if the search ended early, so that there may be more differences than were counted
 * @param differences the first of those that were counted
 * @param uncompared the columns that were left out
 * @param notes why it was left out, or what else a reader of the verdict must know
 * @param problem why it failed
 */
public record TableResult(
        String pipeline,
        String target,
        @Nullable String table,
        @Nullable String targetTable,
        Verdict verdict,
        long rows,
        long missing,
        long extra,
        long changed,
        boolean complete,
        List<Difference> differences,
        List<String> uncompared,
        List<String> notes,
        @Nullable Problem problem) {

    public enum Verdict {
        EQUAL,
        DIFFERENT,
        /** It differed as the result says, and has since been mended and found equal. */
        REPAIRED,
        /** It cannot be compared. */
        LEFT_OUT,
        FAILED;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }
}
