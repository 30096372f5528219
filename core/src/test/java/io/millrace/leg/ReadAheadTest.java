package io.millrace.leg;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.LoadEnd;
import io.millrace.model.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ReadAheadTest {
    private static final int CHANGE_AT = 300;

    @Test
    @Timeout(60)
    void waitsLongerOnlyOnAQueueThatHasLongHadNoChange() throws InterruptedException {
        assertThat(timeouts(true)).startsWith(20L).endsWith(250L, 250L, 20L);
        assertThat(timeouts(false)).containsOnly(20L);
    }

    /** Those of the polls of a source that gives heartbeats, up to the poll after its first entry. */
    private static List<Long> timeouts(boolean queued) throws InterruptedException {
        List<Long> timeouts = new ArrayList<>();
        CountDownLatch polled = new CountDownLatch(CHANGE_AT + 1);
        Source source = new Source() {
            @Override
            public void open(Start start) {}

            @Override
            public Optional<Batch> poll(Duration timeout) {
                if (polled.getCount() == 0) {
                    return Optional.empty();
                }
                timeouts.add(timeout.toMillis());
                List<Entry> entries =
                        timeouts.size() == CHANGE_AT ? List.of(new LoadEnd(List.of(), Audience.EVERYONE)) : List.of();
                polled.countDown();
                return Optional.of(new Batch(entries, new Position(""), null));
            }

            @Override
            public void acknowledge(Position position) {}

            @Override
            public void close() {}
        };
        try (ReadAhead unused = new ReadAhead("test", source, queued, Long.MAX_VALUE, report -> {})) {
            polled.await();
        }
        return timeouts;
    }
}
