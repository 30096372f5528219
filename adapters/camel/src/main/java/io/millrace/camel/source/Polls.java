package io.millrace.camel.source;

import java.time.Instant;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.PollingConsumerPollStrategy;
import org.apache.camel.support.DefaultPollingConsumerPollStrategy;
import org.jspecify.annotations.Nullable;

/** Watches a polling consumer, to learn for certain when it has left nothing behind. */
final class Polls implements PollingConsumerPollStrategy {
    private final PollingConsumerPollStrategy configured;
    private final boolean takesAll;
    private volatile Instant begun = Instant.MIN;
    private volatile @Nullable Instant caughtUpTo;

    /** @param takesAll whether a poll takes all that there is; otherwise only an empty one proves that */
    Polls(@Nullable PollingConsumerPollStrategy configured, boolean takesAll) {
        this.configured = configured == null ? new DefaultPollingConsumerPollStrategy() : configured;
        this.takesAll = takesAll;
    }

    /** Every message from before this time has been through its exchange. Null until that is known of any time. */
    @Nullable
    Instant caughtUpTo() {
        return caughtUpTo;
    }

    @Override
    public boolean begin(Consumer consumer, Endpoint endpoint) {
        begun = Instant.now();
        return configured.begin(consumer, endpoint);
    }

    @Override
    public void commit(Consumer consumer, Endpoint endpoint, int messages) {
        configured.commit(consumer, endpoint, messages);
        if (takesAll || messages == 0) {
            caughtUpTo = begun;
        }
    }

    @Override
    public boolean rollback(Consumer consumer, Endpoint endpoint, int retries, Exception cause) throws Exception {
        return configured.rollback(consumer, endpoint, retries, cause);
    }
}
