package io.millrace.routes;

import io.millrace.leg.Leg;
import java.util.List;
import org.apache.camel.builder.RouteBuilder;

/** One route for each leg, with the leg's id. */
public final class LegRoutes extends RouteBuilder {
    private final List<Leg> legs;

    public LegRoutes(List<Leg> legs) {
        this.legs = List.copyOf(legs);
    }

    @Override
    public void configure() {
        getContext().addComponent(LegComponent.SCHEME, new LegComponent(legs));
        getContext().getShutdownStrategy().setTimeout(LegConsumer.GRACE.toSeconds());
        // Camel must neither redeliver nor log a failed batch: the leg reconnects, and rows stay out of the log.
        errorHandler(noErrorHandler());
        for (Leg leg : legs) {
            from(LegComponent.uri(leg)).routeId(leg.id()).to(LegComponent.uri(leg));
        }
    }
}
