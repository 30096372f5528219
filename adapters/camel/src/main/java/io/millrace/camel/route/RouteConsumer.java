package io.millrace.camel.route;

import io.millrace.camel.target.Recipient;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.function.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.RollbackExchangeException;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** The head of an application's route. It has no thread: the legs bring their exchanges to it. */
final class RouteConsumer extends DefaultConsumer {
    private final List<RouteTarget> targets;
    private final @Nullable BookmarkStore bookmarks;

    RouteConsumer(Endpoint endpoint, Processor route, List<RouteTarget> targets, @Nullable BookmarkStore bookmarks) {
        super(endpoint, route);
        this.targets = targets;
        this.bookmarks = bookmarks;
    }

    /** Camel's own exceptions only wrap, and quote URIs. */
    static String origin(Throwable failure) {
        Throwable origin = failure;
        while (origin.getCause() != null) {
            origin = origin.getCause();
        }
        return origin.toString();
    }

    @Nullable
    BookmarkStore bookmarks() {
        return bookmarks;
    }

    Recipient recipient() {
        return new Recipient() {
            @Override
            public @Nullable Throwable send(Consumer<Exchange> filling) {
                return isRunAllowed() ? route(filling) : new IllegalStateException("the route is stopped");
            }

            @Override
            public Problem failed(Throwable failure) {
                return Problem.passing(
                        "route-failed",
                        "route " + getRouteId() + " failed\n" + origin(failure),
                        "Nothing, if its system is only down: Millrace keeps trying. Otherwise mend the route.");
            }
        };
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        targets.forEach(target -> target.attach(this));
    }

    @Override
    protected void doStop() throws Exception {
        targets.forEach(target -> target.detach(this));
        super.doStop();
    }

    private @Nullable Throwable route(Consumer<Exchange> filling) {
        Exchange exchange = createExchange(false);
        try {
            filling.accept(exchange);
            // Camel keeps a transacted exchange on the calling thread, whose transaction the route's work must join.
            exchange.getExchangeExtension().setTransacted(bookmarks != null);
            getProcessor().process(exchange);
            boolean rolledBack = exchange.isRollbackOnly() || exchange.isRollbackOnlyLast();
            return exchange.getException() == null && rolledBack
                    ? new RollbackExchangeException(exchange)
                    : exchange.getException();
        } catch (Exception e) {
            return e;
        } finally {
            releaseExchange(exchange, false);
        }
    }
}
