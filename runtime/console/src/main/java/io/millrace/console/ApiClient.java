package io.millrace.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Secret;
import io.millrace.engine.LegReport;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Calls one running process. */
public final class ApiClient {
    private final Registration process;

    ApiClient(Registration process) {
        this.process = process;
    }

    /** Whether the process runs any of the legs. */
    public boolean runsAny(Collection<String> legs) {
        return !Collections.disjoint(process.legs(), legs);
    }

    /** Empty if its console is turned off. */
    public Optional<Secret> consoleLink() {
        return Optional.ofNullable(process.console()).map(Secret::new);
    }

    public List<LegReport> status() {
        return answers(Calls.STATUS, Map.of());
    }

    /** For a call that has no notes. */
    public <R, A> List<A> answers(Call<R, A> call, R request) {
        List<A> answers = new ArrayList<>();
        ask(call, request, Reply.of(answers::add, note -> {}));
        return answers;
    }

    /** Returns when the request has been carried out. */
    public <R, A> void ask(Call<R, A> call, R request, Reply<A> reply) {
        try {
            URI address = new URI(
                    "http",
                    null,
                    InetAddress.getLoopbackAddress().getHostAddress(),
                    process.port(),
                    call.path(),
                    null,
                    null);
            HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout((int) Calls.PROMPT.toMillis());
            connection.setReadTimeout((int) call.silence().toMillis());
            connection.setRequestProperty("Authorization", "Bearer " + process.token());
            connection.setDoOutput(true);
            connection.getOutputStream().write(Json.write(request).getBytes(UTF_8));
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8))) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    Event<A> event = Json.readEvent(line, call.answer());
                    ProblemException.throwIfAny(Objects.requireNonNullElse(event.problems(), List.of()));
                    if (event.done() != null) {
                        return;
                    }
                    Optional.ofNullable(event.answer()).ifPresent(reply::answer);
                    Optional.ofNullable(event.note()).ifPresent(reply::note);
                    reply.alive();
                }
            }
            throw silent().exception();
        } catch (IOException | URISyntaxException e) {
            throw silent().exception(e);
        }
    }

    private Problem silent() {
        return Problem.passing(
                "no-answer",
                "Millrace's process " + process.pid() + " has ended or does not answer",
                "See whether it is running, and read its log.");
    }
}
