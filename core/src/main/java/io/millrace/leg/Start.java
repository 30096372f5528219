package io.millrace.leg;

import io.millrace.model.Audience;
import io.millrace.model.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a source begins.
 *
 * @param position the bookmark's. With none, the source starts anew from the present, replaces whatever an earlier run
 *     left behind, and yields a first batch at once so that its position is stored before any change arrives. It then
 *     loads only what {@code loads} asks for.
 * @param loads loads to begin. The source first ends a transaction that the position lies inside; then, before any other
 *     transaction, it yields one {@link io.millrace.model.LoadBegin} with each request's id. From there on its positions
 *     carry the load. A table that the mark leaves out may be begun later, before its next change.
 * @param loadAudience the targets that want existing rows when the source finds a reason of its own to load, such as a
 *     table added to the config
 * @param targets every target, for a load that all must get. Their names keep one that is added later out of that load.
 * @param confirm throws unless the position is still the bookmark's, and keeps any earlier owner from moving it. A source
 *     that discards what lies past the position runs it in {@link Source#open}, once it has shut other processes out:
 *     one of them may have gone further since the bookmark was read.
 */
public record Start(
        @Nullable Position position,
        List<LoadRequest> loads,
        Audience loadAudience,
        Audience targets,
        Runnable confirm) {
    public Start {
        loads = List.copyOf(loads);
    }

    /** Where no other process can be at work. */
    public Start(@Nullable Position position, List<LoadRequest> loads, Audience loadAudience, Audience targets) {
        this(position, loads, loadAudience, targets, () -> {});
    }

    public static Start at(@Nullable Position position) {
        return new Start(position, List.of(), Audience.EVERYONE, Audience.EVERYONE);
    }
}
