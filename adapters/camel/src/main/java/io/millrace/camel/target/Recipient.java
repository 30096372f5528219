package io.millrace.camel.target;

import io.millrace.problem.Problem;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Where a {@link CamelCourier}'s exchanges go, for one connection's life. */
public interface Recipient extends AutoCloseable {
    /** Makes an exchange, has it filled, and waits for it to complete. Returns why it failed, if it did. */
    @Nullable
    Throwable send(Consumer<Exchange> filling);

    /** A passing problem. */
    Problem failed(Throwable failure);

    @Override
    default void close() {}
}
