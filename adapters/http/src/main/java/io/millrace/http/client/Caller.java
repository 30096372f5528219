package io.millrace.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Calls one connection's service, logged in. It follows no redirect, so credentials reach no other server. Make one
 * and keep it: it holds the open connections and the token. Any thread may call.
 */
public final class Caller {
    private static final int LONGEST_SHOWN = 400;
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Cc}]+");

    private final HttpConnection connection;
    private final URI base;
    private final Wire wire;
    private final @Nullable Tokens tokens;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<String> secrets = new ArrayList<>();

    /** @throws ProblemException if the certificates or the key store cannot be read */
    public Caller(HttpConnection connection) {
        this.connection = connection;
        this.base = Addresses.parse(connection.url().reveal());
        this.wire = new Wire(connection);
        this.tokens = connection.oauth() == null ? null : new Tokens(connection.oauth(), wire);
        headers.put("User-Agent", "Millrace");
        connection.headers().forEach((name, value) -> headers.put(name, secret(value.reveal())));
        if (connection.user() != null) {
            String password = connection.password() == null
                    ? ""
                    : secret(connection.password().reveal());
            headers.put("Authorization", "Basic " + secret(basic(connection.user(), password)));
        }
        if (connection.token() != null) {
            headers.put("Authorization", "Bearer " + secret(connection.token().reveal()));
        }
        secret(base.getRawPath());
        secret(Objects.toString(base.getRawQuery(), ""));
    }

    /**
     * Returns whatever the service answers. A token that it refuses is replaced, once.
     *
     * @throws ProblemException passing if no answer comes; lasting if the login is wrong
     */
    public Response call(Request request) {
        URI uri = Addresses.join(base, request.path());
        Request full = new Request(request.method(), request.path(), headers, request.body()).with(request.headers());
        if (tokens == null) {
            return wire.send(uri, full);
        }
        String token = tokens.current();
        Response response = wire.send(uri, bearing(full, token));
        if (response.status() != 401) {
            return response;
        }
        tokens.refused(token);
        return wire.send(uri, bearing(full, tokens.current()));
    }

    /** Whether a token is issued and the server answers at all. It sends one HEAD request. */
    public List<Problem> check() {
        try {
            call(Request.withoutBody("HEAD", ""));
            return List.of();
        } catch (ProblemException e) {
            return e.problems();
        } finally {
            rest();
        }
    }

    /** Lets the connections and their thread go, unless another call comes first. The token is kept. */
    public void rest() {
        wire.rest();
    }

    /** Text of the service's as a problem may hold it: short, on one line, and without the secrets that it was sent. */
    public String shown(String answer) {
        String text = answer;
        for (String secret : secrets) {
            text = text.replace(secret, "***");
        }
        String token = tokens == null ? null : tokens.latest().orElse(null);
        text = BLANKS.matcher(token == null ? text : text.replace(token, "***"))
                .replaceAll(" ")
                .strip();
        return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    }

    public HttpConnection connection() {
        return connection;
    }

    static String basic(String user, String password) {
        return Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    private static Request bearing(Request request, String token) {
        return request.with(Map.of("Authorization", "Bearer " + token));
    }

    private String secret(String text) {
        // Hiding so short a text would only garble the answer.
        if (text.length() > 3) {
            secrets.add(text);
        }
        return text;
    }
}
