package io.millrace.transform.call;

import java.net.URLClassLoader;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Sends each row to a Camel endpoint as a map, in a context of its own that holds the user's routes. */
final class CamelExit implements UserCode.Exit {
    private static final long STOP_SECONDS = 5;

    private final String uri;
    private final URLClassLoader classes;
    private final CamelContext context = new DefaultCamelContext();
    private final ProducerTemplate producer;

    /** @param routes the names of classes that extend {@code RouteBuilder} */
    CamelExit(String uri, List<String> routes, List<Path> classpath) {
        this.uri = uri;
        this.classes = JavaExit.loader(classpath);
        try {
            context.setApplicationContextClassLoader(classes);
            context.getShutdownStrategy().setTimeout(STOP_SECONDS);
            // Camel's own handler would log the exception, which often quotes the row.
            context.getCamelContextExtension().setErrorHandlerFactory(new NoErrorHandlerBuilder());
            for (String name : routes) {
                context.addRoutes(Class.forName(name, true, classes).asSubclass(RoutesBuilder.class).getConstructor().newInstance());
            }
            context.start();
            if (uri.startsWith("direct:") && context.hasEndpoint(uri) == null) {
                throw new IllegalArgumentException("no route starts at it");
            }
            context.getEndpoint(uri);
            this.producer = context.createProducerTemplate();
        } catch (Exception | LinkageError e) {
            context.stop();
            JavaExit.release(classes);
            throw Problem.lasting(
                            "invalid-endpoint",
                            "the Camel endpoint cannot be used: " + e.toString().replaceAll("\\?\\S*", "?..."),
                            "Correct 'camel', name the RouteBuilder under 'routes', and put its jar and its components' into lib/.")
                    .exception();
        }
    }

    @Override
    public @Nullable Object call(Map<String, @Nullable String> row) throws Exception {
        Exchange exchange = producer.send(uri, ExchangePattern.InOut, sent -> sent.getMessage().setBody(row));
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange.getMessage().getBody();
    }

    @Override
    public void close() {
        context.stop();
        JavaExit.release(classes);
    }
}
