package io.millrace.camel.target;

import io.millrace.camel.endpoint.CamelEndpoint;
import io.millrace.camel.endpoint.EndpointSettings;
import io.millrace.problem.Problem;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** The endpoint that a {@code camel} target names. */
final class EndpointRecipient implements Recipient {
    private final CamelEndpoint camel;
    private final ProducerTemplate producer;

    EndpointRecipient(EndpointSettings settings) {
        this.camel = new CamelEndpoint(settings);
        try {
            camel.context().start();
            this.producer = camel.context().createProducerTemplate();
        } catch (RuntimeException e) {
            camel.close();
            throw camel.failed(e).exception();
        }
    }

    @Override
    public @Nullable Throwable send(Consumer<Exchange> filling) {
        return producer.send(camel.endpoint(), filling::accept).getException();
    }

    @Override
    public Problem failed(Throwable failure) {
        return camel.failed(failure);
    }

    @Override
    public void close() {
        producer.stop();
        camel.close();
    }
}
