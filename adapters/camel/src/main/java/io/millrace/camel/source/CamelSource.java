package io.millrace.camel.source;

import static java.util.Objects.requireNonNull;

import io.millrace.camel.endpoint.CamelEndpoint;
import io.millrace.leg.Source;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.messages.reading.Batcher;
import io.millrace.messages.reading.MessageReader;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.Position;
import io.millrace.problem.ProblemException;
import io.millrace.stored.StoredFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.spi.ExceptionHandler;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.ScheduledPollEndpoint;
import org.jspecify.annotations.Nullable;

/** Yields the messages of a Camel consumer. It has no position: what was not acknowledged fails, and so comes again. */
final class CamelSource implements Source {
    // A consumer that does not poll cannot say that it has nothing more.
    private static final Duration FIRST_QUIET = Duration.ofSeconds(2);
    private static final Duration QUIET = Duration.ofMillis(700);

    private final CamelSourceSettings settings;
    private final Supplier<MessageReader> readers;
    private final Batcher batcher = new Batcher();
    private final Deque<Given> given = new ArrayDeque<>();
    private @Nullable CamelEndpoint camel;
    private @Nullable Inbox inbox;
    private @Nullable Polls polls;
    private Inbox.@Nullable Arrival current;
    private boolean positioned;
    private long openedAt;
    private long beatAt;
    private long batches;

    /** The exchanges that end with a batch. */
    private record Given(Position position, List<Inbox.Arrival> arrivals) {}

    /** @param batch counts within one connection */
    private record Mark(long batch) {
        static final StoredFormat<Mark> FORMAT = new StoredFormat<>("Camel source's position", 1, Mark.class);
    }

    CamelSource(CamelSourceSettings settings, Supplier<MessageReader> readers) {
        this.settings = settings;
        this.readers = readers;
    }

    @Override
    public void open(Start start) {
        positioned = start.position() != null;
        if (start.position() != null) {
            Mark.FORMAT.read(start.position().text());
        }
        MessageReader reader = readers.get();
        CamelEndpoint found = new CamelEndpoint(settings);
        camel = found;
        try {
            found.context().setStreamCaching(false);
            found.context().start();
            Inbox opened = new Inbox(reader, found, settings.errorUri());
            inbox = opened;
            if (found.endpoint() instanceof DefaultEndpoint endpoint) {
                endpoint.setExceptionHandler(new Failures(found, opened));
            }
            if (found.endpoint() instanceof ScheduledPollEndpoint endpoint) {
                polls = new Polls(endpoint.getPollStrategy(), takesAllFiles(endpoint));
                endpoint.setPollStrategy(polls);
            }
            RouteBuilder.addRoutes(
                    found.context(),
                    routes -> routes.from(found.endpoint())
                            .errorHandler(routes.noErrorHandler())
                            .process(opened));
        } catch (ProblemException e) {
            throw e;
        } catch (Exception e) {
            throw found.failed(e).exception();
        }
        openedAt = System.nanoTime();
        beatAt = openedAt - HEARTBEAT.toNanos();
    }

    @Override
    public Optional<Batch> poll(Duration timeout) {
        Inbox open = requireNonNull(inbox, "the source is not open");
        if (!positioned) {
            positioned = true;
            return Optional.of(give(List.of(), List.of(), null));
        }
        List<Inbox.Arrival> ended = gather(open, timeout);
        List<Entry> entries = batcher.take();
        if (!entries.isEmpty() || !ended.isEmpty()) {
            beatAt = System.nanoTime() - HEARTBEAT.toNanos();
            return Optional.of(give(entries, ended, null));
        }
        long now = System.nanoTime();
        Instant caughtUpTo = now - beatAt < HEARTBEAT.toNanos() ? null : caughtUpTo(open, now);
        if (caughtUpTo == null) {
            return Optional.empty();
        }
        beatAt = now;
        return Optional.of(give(entries, ended, caughtUpTo));
    }

    @Override
    public void acknowledge(Position position) {
        for (boolean reached = false; !reached && !given.isEmpty(); ) {
            Given first = given.remove();
            first.arrivals.forEach(arrival -> arrival.committed().complete(true));
            reached = first.position.equals(position);
        }
    }

    @Override
    public SourceReport report() {
        return inbox == null ? SourceReport.NOTHING : inbox.report();
    }

    @Override
    public void close() {
        if (inbox != null) {
            inbox.close();
        }
        if (camel != null) {
            camel.close();
        }
    }

    private @Nullable Instant caughtUpTo(Inbox open, long now) {
        if (polls != null) {
            // Read first: a poll whose exchange failed has noted that before it ends.
            Instant polled = polls.caughtUpTo();
            return open.failed() ? null : polled;
        }
        return now - openedAt < FIRST_QUIET.toNanos() || open.quiet().compareTo(QUIET) < 0
                ? null
                : Instant.now().minus(QUIET);
    }

    private static boolean takesAllFiles(ScheduledPollEndpoint endpoint) {
        return endpoint instanceof GenericFileEndpoint<?> files && files.getMaxMessagesPerPoll() <= 0;
    }

    /** Fills the batch, and returns the exchanges whose last change is in it. */
    private List<Inbox.Arrival> gather(Inbox open, Duration timeout) {
        List<Inbox.Arrival> ended = new ArrayList<>();
        batcher.fill();
        try {
            while (!batcher.unfinished()) {
                if (current != null) {
                    ended.add(current);
                }
                current = batcher.hasRoom() ? open.next(ended.isEmpty() ? timeout : Duration.ZERO) : null;
                if (current == null) {
                    break;
                }
                batcher.begin(current.transactions(), 0);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            current = null;
        }
        return ended;
    }

    private Batch give(List<Entry> entries, List<Inbox.Arrival> ended, @Nullable Instant caughtUpTo) {
        Position position = new Position(Mark.FORMAT.write(new Mark(++batches)));
        given.add(new Given(position, ended));
        return new Batch(entries, position, caughtUpTo);
    }

    /** A consumer only logs that it cannot poll, and the leg would look healthy. */
    private record Failures(CamelEndpoint camel, Inbox inbox) implements ExceptionHandler {
        @Override
        public void handleException(Throwable failure) {
            inbox.fail(camel.failed(failure));
        }

        @Override
        public void handleException(String message, Throwable failure) {
            handleException(failure);
        }

        @Override
        public void handleException(String message, Exchange exchange, Throwable failure) {
            handleException(failure);
        }
    }
}
