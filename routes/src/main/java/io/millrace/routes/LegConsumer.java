package io.millrace.routes;

import io.millrace.leg.Leg;
import io.millrace.model.Batch;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a leg on a thread of its own for as long as its route is started. */
final class LegConsumer extends DefaultConsumer {
    /** How long a stop waits for the batches in hand. Giving up on one loses nothing: it was never acknowledged. */
    static final Duration GRACE = Duration.ofSeconds(10);

    private final Leg leg;
    private @Nullable Thread thread;

    LegConsumer(LegEndpoint endpoint, Processor route, Leg leg) {
        super(endpoint, route);
        this.leg = leg;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        thread = new Thread(() -> leg.run(this::route), leg.id());
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    protected void doStop() throws Exception {
        leg.stop();
        if (thread != null) {
            try {
                // All legs share one grace. At its end Camel interrupts this wait, and stops the others.
                if (!getEndpoint().getCamelContext().getShutdownStrategy().isTimeoutOccurred()) {
                    thread.join(GRACE.toMillis());
                }
            } finally {
                thread.interrupt();
            }
        }
        super.doStop();
    }

    private void route(Batch batch) {
        Exchange exchange = createExchange(true);
        exchange.getMessage().setBody(batch);
        try {
            getProcessor().process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
        Exception failure = exchange.getException();
        if (failure != null) {
            throw ProblemException.from(failure);
        }
    }
}
