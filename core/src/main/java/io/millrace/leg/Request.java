package io.millrace.leg;

import io.millrace.model.Position;
import io.millrace.model.StreamStart;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A change of course. A leg stores it in its bookmark, so that it outlives a crash, and then reconnects. */
public sealed interface Request {
    /** Opens new streams and begins loads, at the present position. */
    record Refresh(List<StreamStart> streams, List<LoadRequest> loads) implements Request {
        /** Only has the leg connect again, also one that has stopped. */
        public static final Refresh NOTHING = new Refresh(List.of(), List.of());
    }

    /** Gives up the present position and accepts the present config. With no position, the source starts anew. */
    record Move(@Nullable Position position, Refresh then) implements Request {}

    /**
     * Goes on from another position, in new streams, and keeps all else. A leg that has never run begins there, unloaded.
     *
     * @param to is given the present position, on the leg's thread
     */
    record Jump(Function<@Nullable Position, Position> to) implements Request {}
}
