package io.millrace.compare;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row that differs. It holds no value but the key's, and that as the target has it, after every mask.
 *
 * @param key by column; for a table with no key, the start of each value
 * @param columns those that differ in a changed row
 * @param rows how many are missing or extra, where several are alike
 */
public record Difference(Kind kind, Map<String, @Nullable String> key, List<String> columns, long rows) {
    public enum Kind {
        /** The source has it, and the target does not. */
        MISSING,
        /** The target has it, and the source does not. */
        EXTRA,
        CHANGED
    }
}
