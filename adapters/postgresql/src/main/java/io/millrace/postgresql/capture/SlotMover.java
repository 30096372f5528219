package io.millrace.postgresql.capture;

import io.millrace.config.Mover;
import io.millrace.jdbc.log.Moves;
import io.millrace.jdbc.log.StartPoint;
import io.millrace.jdbc.log.Thresholds;
import io.millrace.model.Position;
import java.util.List;
import java.util.function.LongSupplier;

/** Moves forward only. What is skipped is still read, so that the slot and the tables' shapes follow. */
record SlotMover(LongSupplier endOfLog) implements Mover {
    private static final String RELOAD = "To bring targets in line with the source, use 'millrace refresh'.";

    @Override
    public Move move(Position from, String text) {
        StartPoint point = Moves.point(text);
        LogPosition at = LogPosition.of(from);
        Moves.requireNoLoad(at.loads());
        if (point.time().isPresent()) {
            throw Moves.refusal("PostgreSQL's log cannot be searched by time, and its slot cannot go back", RELOAD);
        }
        long end = endOfLog.getAsLong();
        long place;
        try {
            place = point.position().map(FirstStart::place).orElse(end);
        } catch (IllegalArgumentException e) {
            throw Moves.unreadable(e);
        }
        if (place > end) {
            throw Moves.refusal("the log ends at " + SourceDatabase.lsn(end), "Give a position up to that, or now.");
        }
        if (place < at.place()) {
            throw Moves.refusal(
                    "PostgreSQL cannot go back: the slot keeps nothing for certain before the bookmark at " + at.lsn(),
                    RELOAD);
        }
        if (place == at.resumesAt()) {
            return new Move(from, Effect.NONE);
        }
        LogPosition moved = new LogPosition(
                at.server(),
                at.lsn(),
                at.last(),
                0,
                0,
                at.tables(),
                at.exclude(),
                at.known(),
                at.publication(),
                List.of(new Thresholds.Stored("*", place, 0)),
                at.loads());
        return new Move(moved.write(), place > at.resumesAt() ? Effect.SKIPS : Effect.REPEATS);
    }
}
