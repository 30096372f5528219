package io.millrace.config;

import io.millrace.model.Position;

/** Finds other places in a source's log. Any thread may call. */
public interface Mover {
    /**
     * Changes nothing. Throws a problem if the source cannot go there.
     *
     * @param point {@code now}, a time, or a position as the source's own tools write it
     */
    Move move(Position from, String point);

    enum Effect {
        NONE,
        SKIPS,
        REPEATS
    }

    record Move(Position to, Effect effect) {}
}
