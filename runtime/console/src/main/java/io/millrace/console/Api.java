package io.millrace.console;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.console.http.Exchange;
import io.millrace.console.http.Refusal;
import io.millrace.engine.Engine;
import io.millrace.engine.WrongCallException;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Carries out calls for a client that has been let in. Every call is a POST with a JSON body, and its answer is a series
 * of {@link Event}s, one a line.
 */
public final class Api {
    private final Engine engine;
    private final Map<String, Call<?, ?>> calls = new TreeMap<>();

    /** @param more calls beside those of {@link Calls} */
    public Api(Engine engine, List<Call<?, ?>> more) {
        this.engine = engine;
        Stream.concat(Calls.ALL.stream(), more.stream()).forEach(call -> calls.put(call.path(), call));
    }

    public void answer(Exchange exchange) throws IOException {
        Call<?, ?> call = calls.get(exchange.path());
        if (call == null) {
            throw new Refusal(HTTP_NOT_FOUND, "The calls are " + String.join(", ", calls.keySet()) + ".");
        }
        exchange.requireMethod("POST");
        answer(call, exchange);
    }

    private <R, A> void answer(Call<R, A> call, Exchange exchange) throws IOException {
        R request = Requests.read(exchange.body(), call.request());
        EventLines<A> lines = new EventLines<>(
                new BufferedWriter(new OutputStreamWriter(exchange.stream("application/x-ndjson"), UTF_8)));
        try {
            call.handler().answer(engine, request, lines);
            lines.done();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (WrongCallException e) {
            lines.failed(List.of(Problem.lasting("wrong-call", requireNonNull(e.getMessage()), "Correct the name.")));
        } catch (RuntimeException e) {
            lines.failed(ProblemException.from(e).problems());
        }
    }
}
