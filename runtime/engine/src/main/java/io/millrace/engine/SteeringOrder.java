package io.millrace.engine;

import io.millrace.leg.Leg;
import io.millrace.leg.Request;
import io.millrace.model.Position;
import io.millrace.problem.ProblemException;
import org.jspecify.annotations.Nullable;

/**
 * What a refresh in another process asks of a delivery leg.
 *
 * @param reconnect false only looks at it
 * @param position where it is to go on, if not where it is
 */
public record SteeringOrder(
        String leg, boolean reconnect, @Nullable String position) {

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
        if (reconnect) {
            Request.Refresh nothing = Request.Refresh.NOTHING;
            ProblemException.resultOf(
                    own.request(position == null ? nothing : new Request.Move(new Position(position), nothing)));
        }
        return Sighting.of(own.status());
    }
}
