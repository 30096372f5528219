package io.millrace.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class PerseveringTest {
    @Test
    void startsOnceTheDiskHasRoom() throws Exception {
        AtomicBoolean full = new AtomicBoolean(true);
        AtomicBoolean running = new AtomicBoolean();
        Persevering part = new Persevering(
                () -> {
                    if (full.getAndSet(false)) {
                        throw new IOException("No space left on device");
                    }
                    running.set(true);
                    return () -> running.set(false);
                },
                "Commands cannot reach this process");

        await().untilTrue(running);
        part.close();

        assertThat(running).isFalse();
    }
}
