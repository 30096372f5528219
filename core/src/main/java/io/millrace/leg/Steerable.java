package io.millrace.leg;

import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** What a refresh needs of a leg, which may run in another process. */
public interface Steerable {
    String id();

    LegStatus status();

    /** See {@link Leg#request}. */
    CompletableFuture<Instant> request(Request request);
}
