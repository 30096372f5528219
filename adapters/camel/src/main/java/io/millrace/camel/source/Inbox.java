package io.millrace.camel.source;

import static java.util.Objects.requireNonNull;

import io.millrace.camel.endpoint.CamelEndpoint;
import io.millrace.camel.endpoint.EndpointUri;
import io.millrace.leg.Ids;
import io.millrace.leg.SourceReport;
import io.millrace.messages.reading.MessageReader;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes exchanges on the consumer's threads, and holds each until its changes have been committed. */
final class Inbox implements Processor {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    /** A message that was read, and the thread that waits for its fate. */
    record Arrival(List<Transaction> transactions, CompletableFuture<Boolean> committed) {}

    private final MessageReader reader;
    private final CamelEndpoint camel;
    private final @Nullable Endpoint errors;
    private final ProducerTemplate producer;
    private final BlockingQueue<Arrival> waiting = new LinkedBlockingQueue<>();
    private final List<CompletableFuture<Boolean>> open = new ArrayList<>();
    private final String run = Ids.next() + Ids.next();
    private final AtomicInteger busy = new AtomicInteger();
    private long count;
    private boolean closed;
    private volatile @Nullable Problem failure;
    private volatile SourceReport report = SourceReport.NOTHING;
    private volatile long lastActive = System.nanoTime();

    Inbox(MessageReader reader, CamelEndpoint camel, @Nullable EndpointUri errorUri) {
        this.reader = reader;
        this.camel = camel;
        this.errors = errorUri == null ? null : camel.resolve(errorUri);
        this.producer = camel.context().createProducerTemplate();
    }

    @Override
    public void process(Exchange exchange) throws IOException, InterruptedException, ExecutionException {
        busy.incrementAndGet();
        try {
            take(exchange);
        } finally {
            lastActive = System.nanoTime();
            busy.decrementAndGet();
        }
    }

    /** Throws the source's failure once everything that came before it has been taken. */
    @Nullable
    Arrival next(Duration timeout) throws InterruptedException {
        Problem failed = failure;
        Arrival arrival = waiting.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
        if (arrival == null && failed != null && !timeout.isZero()) {
            throw failed.exception();
        }
        return arrival;
    }

    /** For how long no exchange has been under way. */
    Duration quiet() {
        return busy.get() > 0 ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - lastActive);
    }

    SourceReport report() {
        return report;
    }

    boolean failed() {
        return failure != null;
    }

    void fail(Problem problem) {
        failure = failure == null ? problem : failure;
    }

    /** Fails every exchange that is held, and all that are still to come. */
    synchronized void close() {
        closed = true;
        open.forEach(fate -> fate.complete(false));
    }

    private void take(Exchange exchange) throws IOException, InterruptedException, ExecutionException {
        Object content = content(exchange);
        CompletableFuture<Boolean> fate = new CompletableFuture<>();
        try {
            enqueue(content, fate);
        } catch (ProblemException e) {
            reject(exchange, content, e.problem());
            return;
        }
        boolean committed = fate.get();
        synchronized (this) {
            open.removeIf(CompletableFuture::isDone);
        }
        if (!committed) {
            throw notTaken();
        }
    }

    private synchronized void enqueue(Object content, CompletableFuture<Boolean> fate) throws IOException {
        // After a failure, a later message must not overtake the one that failed.
        if (closed || failure != null) {
            throw notTaken();
        }
        String id = run + "-" + ++count;
        Instant now = Instant.now();
        try {
            waiting.add(new Arrival(
                    content instanceof String text
                            ? reader.read(text, id, now)
                            : reader.read((byte[]) content, id, now),
                    fate));
            open.add(fate);
        } catch (ProblemException e) {
            if (errors != null && e.lasting()) {
                throw e;
            }
            Problem problem = e.problem().at("a message cannot be read");
            fail(new Problem(
                    problem.code(),
                    problem.cause(),
                    problem.fix() + " To put such messages aside, set error-uri.",
                    problem.lasting()));
            throw new IOException(problem.cause(), e);
        }
    }

    private void reject(Exchange exchange, Object content, Problem problem) throws IOException {
        Exception unsent = producer.send(requireNonNull(errors), copy -> {
                    copy.getIn().getHeaders().putAll(exchange.getIn().getHeaders());
                    copy.getIn().setHeader("MillraceErrorCode", problem.code());
                    copy.getIn().setHeader("MillraceError", problem.cause());
                    copy.getIn().setBody(content);
                })
                .getException();
        if (unsent != null) {
            fail(camel.failed(unsent).at("error-uri"));
            throw notTaken();
        }
        Problem told = problem.at("a message went to the error-uri");
        LOG.warn("{}", told);
        report = new SourceReport(List.of(told), List.of());
    }

    /** Text as it is, and anything else as bytes. */
    private Object content(Exchange exchange) throws IOException {
        Object body = exchange.getIn().getBody();
        if (body == null || body instanceof String || body instanceof byte[]) {
            return Objects.requireNonNullElse(body, "");
        }
        try (InputStream stream = exchange.getIn().getBody(InputStream.class)) {
            Object content = stream == null
                    ? exchange.getIn().getMandatoryBody(String.class)
                    : stream.readNBytes((int) MessageReader.LARGEST.bytes() + 1);
            if (content instanceof byte[] start) {
                // Only its start is in hand, which is no use to the error endpoint either.
                MessageReader.requireSize(start.length);
            }
            return content;
        } catch (ProblemException e) {
            fail(e.problem());
        } catch (IOException | InvalidPayloadException | RuntimeException e) {
            fail(camel.failed(e));
        }
        throw notTaken();
    }

    private static IOException notTaken() {
        return new IOException("Millrace has not committed this message; send it again");
    }
}
