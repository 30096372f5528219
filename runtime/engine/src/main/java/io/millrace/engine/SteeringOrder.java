package io.millrace.engine;

import io.millrace.leg.Leg;
import io.millrace.leg.Request;
import io.millrace.model.Position;
import io.millrace.problem.ProblemException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * What a refresh in another process asks of a delivery leg.
 *
 * @param reconnect false only looks at it
 * @param position where it is to go on, if not where it is
 */
public record SteeringOrder(
        String leg, boolean reconnect, @Nullable String position) {
    private static final Request.Refresh NOTHING = new Request.Refresh(List.of(), List.of());

    public static SteeringOrder look(String leg) {
        return new SteeringOrder(leg, false, null);
    }

    /** A delivery leg opens no streams and begins no loads, so a position is all that a request can bring it. */
    public static SteeringOrder of(String leg, Request request) {
        Position position = request instanceof Request.Move move ? move.position() : null;
        return new SteeringOrder(leg, true, position == null ? null : position.text());
    }

    public Sighting carryOut(Engine engine) throws InterruptedException {
        Leg own = engine.leg(leg);
        try {
            if (reconnect) {
                own.request(position == null ? NOTHING : new Request.Move(new Position(position), NOTHING))
                        .get();
            }
        } catch (ExecutionException e) {
            throw ProblemException.from(e);
        }
        return Sighting.of(own.status());
    }
}
