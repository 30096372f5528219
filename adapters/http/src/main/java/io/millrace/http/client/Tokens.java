package io.millrace.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.millrace.config.Secret;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gets access tokens by OAuth 2 client credentials, and keeps each until shortly before it expires. Any thread may call. */
final class Tokens {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern TOKEN = Pattern.compile("[!-~]+");
    private static final Pattern ERROR_CODE = Pattern.compile("[a-z_]{1,40}");
    // The server's own faults, which may come with the status of a wrong secret.
    private static final Set<String> PASSING = Set.of("temporarily_unavailable", "server_error", "unknown_error");
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private final HttpConnection.OAuth oauth;
    private final Wire wire;
    private @Nullable String token;
    private Instant renewAt = Instant.MIN;
    private @Nullable ProblemException failure;

    Tokens(HttpConnection.OAuth oauth, Wire wire) {
        this.oauth = oauth;
        this.wire = wire;
    }

    synchronized String current() {
        if (Instant.now().isAfter(renewAt)) {
            fetch();
        }
        // Callers that queued behind a failed request share its failure.
        if (failure != null) {
            throw failure;
        }
        return requireNonNull(token);
    }

    /** Gives up a token that the service did not accept, unless it has been replaced already. */
    synchronized void refused(String used) {
        if (failure == null && used.equals(token)) {
            renewAt = Instant.MIN;
        }
    }

    synchronized Optional<String> latest() {
        return Optional.ofNullable(token);
    }

    private void fetch() {
        try {
            URI uri = Addresses.parse(oauth.tokenUrl());
            Instant asked = Instant.now();
            Response response = wire.send(uri, request());
            JsonNode answer = json(response);
            String issued = answer.path("access_token").asText();
            if (!response.succeeded() || !TOKEN.matcher(issued).matches()) {
                renewAt = Instant.now().plus(Collections.min(List.of(response.retryAfter(), LONGEST_WAIT)));
                throw refusal(Addresses.origin(uri), response, answer).exception();
            }
            long seconds = Math.min(answer.path("expires_in").asLong(Integer.MAX_VALUE), Integer.MAX_VALUE);
            token = issued;
            renewAt = asked.plusMillis(seconds * 900);
            failure = null;
        } catch (ProblemException e) {
            failure = e;
            Instant soon = Instant.now().plusMillis(40);
            renewAt = renewAt.isAfter(soon) ? renewAt : soon;
        }
    }

    private Request request() {
        Map<String, String> fields = new LinkedHashMap<>(Map.of("grant_type", "client_credentials"));
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "application/json"));
        fields.putAll(oauth.parameters());
        if (oauth.scope() != null) {
            fields.put("scope", oauth.scope());
        }
        Secret secret = oauth.clientSecret();
        if (secret != null && oauth.secretIn() == HttpConnection.OAuth.SecretIn.HEADER) {
            headers.put(
                    "Authorization",
                    "Basic " + Caller.basic(Addresses.escape(oauth.clientId()), Addresses.escape(secret.reveal())));
        } else {
            fields.put("client_id", oauth.clientId());
            if (secret != null) {
                fields.put("client_secret", secret.reveal());
            }
        }
        String form = fields.entrySet().stream()
                .map(field -> Addresses.escape(field.getKey()) + "=" + Addresses.escape(field.getValue()))
                .collect(Collectors.joining("&"));
        return Request.of("POST", "", "application/x-www-form-urlencoded", form.getBytes(UTF_8))
                .with(headers);
    }

    /** Of the answer only its error code is shown, since the rest may repeat a secret. */
    private static Problem refusal(String server, Response response, JsonNode answer) {
        String error = answer.path("error").asText();
        int status = response.status();
        return new Problem(
                "oauth-failed",
                server + " gave no token, but status " + status
                        + (ERROR_CODE.matcher(error).matches() ? " and " + error : ""),
                "Check token-url, client-id, client-secret and scope. Some servers need secret-in: form.",
                status / 100 == 3 || (status / 100 == 4 && status != 408 && status != 429 && !PASSING.contains(error)));
    }

    private static JsonNode json(Response response) {
        try {
            return JSON.readTree(response.body());
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
