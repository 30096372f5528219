package io.millrace.engine;

import io.millrace.config.Mover;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a leg resumes.
 *
 * @param at null if it has never begun
 * @param move what was asked of it, if anything
 */
public record BookmarkReport(
        String leg, @Nullable String at, @Nullable Move move) {
    /** @param consequences what the targets meet, in sentences */
    public record Move(String from, String to, Mover.Effect effect, boolean done, List<String> consequences) {}
}
