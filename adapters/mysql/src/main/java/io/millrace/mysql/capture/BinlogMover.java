package io.millrace.mysql.capture;

import io.millrace.config.Mover;
import io.millrace.jdbc.log.Moves;
import io.millrace.jdbc.log.StartPoint;
import io.millrace.model.Position;
import io.millrace.mysql.binlog.BinaryLog;
import io.millrace.mysql.binlog.Mark;
import io.millrace.mysql.binlog.Seek;
import io.millrace.problem.ProblemException;
import java.util.List;
import java.util.function.Supplier;

/** Moves to any place that the server's log still holds. */
record BinlogMover(Supplier<Upstream> upstreams) implements Mover {
    @Override
    public Move move(Position from, String text) {
        StartPoint point = Moves.point(text);
        BinlogPosition at = BinlogPosition.of(from);
        Moves.requireNoLoad(at.loads());
        try (Upstream upstream = upstreams.get()) {
            BinaryLog log = upstream.log();
            if (!log.identity().equals(at.server())) {
                throw Moves.refusal("the bookmark is for another server's log", "Reload with 'millrace refresh'.");
            }
            long place = find(point, upstream);
            long here = at.mark().place();
            if (place == here && at.offset() == 0) {
                return new Move(from, Effect.NONE);
            }
            BinlogPosition moved = new BinlogPosition(
                    at.server(),
                    log.describe(place),
                    Mark.at(place),
                    0,
                    at.tables(),
                    at.exclude(),
                    at.known(),
                    List.of(),
                    at.loads());
            return new Move(moved.write(), place > here ? Effect.SKIPS : Effect.REPEATS);
        }
    }

    private static long find(StartPoint point, Upstream upstream) {
        Seek seek = new Seek(upstream.log(), upstream.scratch());
        try {
            return point.position()
                    .map(seek::position)
                    .or(() -> point.time().map(seek::time))
                    .orElseGet(upstream::nowPlace);
        } catch (IllegalArgumentException e) {
            throw Moves.unreadable(e);
        } catch (ProblemException e) {
            if (e.problem().code().equals("bad-start")) {
                throw Moves.refusal(e.problem().cause(), "Give a place between two transactions that the log holds.");
            }
            throw e;
        }
    }
}
