package io.millrace.transform.service;

import io.millrace.http.client.Caller;
import io.millrace.http.client.HttpConnection;
import io.millrace.http.client.Request;
import io.millrace.http.client.Response;
import io.millrace.model.Row;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.transform.lookup.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A service that lookups call, several keys at a time and no faster than it allows. Any thread may call. */
public final class Service {
    private static final Set<Integer> BUSY = Set.of(408, 425, 429);
    private static final Set<Integer> OF_THE_SETUP = Set.of(401, 403, 405, 406, 407, 415);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private final HttpConnection connection;
    private final int parallel;
    private final long spacingNanos;
    // What was answered before a failure, so that a service which fails now and then cannot keep a batch from ending.
    private final Map<List<Object>, Reference.Answer> salvaged = new ConcurrentHashMap<>();
    private @Nullable Caller caller;
    private long nextCall = System.nanoTime();

    /** @param rate calls a second; null for no limit */
    public Service(HttpConnection connection, int parallel, @Nullable Integer rate) {
        this.connection = connection;
        this.parallel = parallel;
        this.spacingNanos = rate == null ? 0 : TimeUnit.SECONDS.toNanos(1) / rate;
    }

    synchronized Caller caller() {
        if (caller == null) {
            caller = new Caller(connection);
        }
        return caller;
    }

    /** See {@link Caller#rest}. */
    synchronized void rest() {
        if (caller != null) {
            caller.rest();
        }
    }

    HttpConnection connection() {
        return connection;
    }

    /** The first failure ends the rest. */
    List<Reference.Answer> ask(Reference.Question question, List<Row> keys, Function<Row, Reference.Answer> one) {
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(parallel, keys.size()));
        try {
            List<Future<Reference.Answer>> pending = keys.stream()
                    .map(key -> pool.submit(() -> remembering(List.of(question, key), () -> one.apply(key))))
                    .toList();
            List<Reference.Answer> answers = new ArrayList<>();
            for (Future<Reference.Answer> answer : pending) {
                answers.add(answer.get());
            }
            salvaged.clear();
            return answers;
        } catch (ExecutionException e) {
            throw ProblemException.from(e);
        } catch (InterruptedException e) {
            throw ProblemException.interrupted(e);
        } finally {
            pool.shutdownNow();
        }
    }

    Response call(Request request) {
        try {
            TimeUnit.NANOSECONDS.sleep(turn());
        } catch (InterruptedException e) {
            throw ProblemException.interrupted(e);
        }
        Response response = caller().call(request);
        if (!response.succeeded()) {
            pause(response.retryAfter());
        }
        return response;
    }

    static boolean isBusy(Response response) {
        return response.status() >= 500
                || BUSY.contains(response.status())
                || (response.status() >= 400 && !response.retryAfter().isZero());
    }

    /** Whether the status says that the question was never looked into, whatever the body says. */
    static boolean unanswered(int status) {
        return status >= 500 || status / 100 == 3 || BUSY.contains(status) || OF_THE_SETUP.contains(status);
    }

    /** What a status means that is neither an answer nor "not found". It shows neither path nor body, which hold values. */
    Reference.Answer refusal(Response response) {
        int status = response.status();
        if (status == 404 || isBusy(response)) {
            throw unavailable("status " + status);
        }
        if (status / 100 == 3 || OF_THE_SETUP.contains(status)) {
            throw Problem.lasting(
                            "lookup-refused",
                            answered("status " + status),
                            "Check the connection's url and login. No redirect is followed.")
                    .exception();
        }
        return failed("status " + status);
    }

    Reference.Answer failed(String what) {
        return Reference.Answer.failed(
                Problem.lasting(
                        "lookup-failed",
                        answered(what),
                        "Correct the row or the lookup. If this is how the service says that it has found nothing, match it with 'not-found'."));
    }

    ProblemException unavailable(String what) {
        return Problem.passing(
                        "lookup-unavailable",
                        answered(what),
                        "Nothing, if the service recovers: Millrace keeps trying. If a SOAP fault or a 404 page is how it says that it has found nothing, match it with 'not-found'.")
                .exception();
    }

    private Reference.Answer remembering(List<Object> key, Supplier<Reference.Answer> asking) {
        Reference.Answer answer = salvaged.get(key);
        if (answer == null) {
            answer = asking.get();
            salvaged.put(key, answer);
        }
        return answer;
    }

    /** How long the next call must wait. A long pause is left to the leg, which shows it. */
    private synchronized long turn() {
        long now = System.nanoTime();
        long wait = Math.max(0, nextCall - now);
        if (wait > LONGEST_WAIT.toNanos() + spacingNanos * parallel) {
            throw unavailable("a request to wait for another " + TimeUnit.NANOSECONDS.toSeconds(wait) + "s");
        }
        nextCall = now + wait + spacingNanos;
        return wait;
    }

    private synchronized void pause(Duration asked) {
        long until = System.nanoTime() + (asked.compareTo(LONGEST_PAUSE) < 0 ? asked : LONGEST_PAUSE).toNanos();
        nextCall = until - nextCall > 0 ? until : nextCall;
    }

    private String answered(String what) {
        return connection.describe() + " answered a lookup with " + what;
    }
}
