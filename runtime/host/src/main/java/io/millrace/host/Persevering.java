package io.millrace.host;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A part that the legs can do without for a while. If the disk refuses it at the start, it is tried until it works. */
final class Persevering implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Logger LOG = LoggerFactory.getLogger(Persevering.class);

    private final Part part;
    private @Nullable AutoCloseable started;
    private boolean closed;

    /** Leaves nothing behind if it fails. */
    interface Part {
        AutoCloseable start() throws IOException;
    }

    /** @param meanwhile what the user must do without */
    Persevering(Part part, String meanwhile) {
        this.part = part;
        attempt()
                .ifPresent(failure ->
                        LOG.warn("{} until the state directory can be written: {}", meanwhile, failure.toString()));
    }

    @Override
    public synchronized void close() throws Exception {
        closed = true;
        if (started != null) {
            started.close();
        }
    }

    private synchronized Optional<IOException> attempt() {
        try {
            if (!closed) {
                started = part.start();
            }
            return Optional.empty();
        } catch (IOException e) {
            CompletableFuture.delayedExecutor(PAUSE.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(this::attempt);
            return Optional.of(e);
        }
    }
}
