package io.millrace.console.http;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.util.Map;
import java.util.Optional;

/** One request and its answer. */
public final class Exchange {
    public static final String TEXT = "text/plain; charset=utf-8";

    private static final int LARGEST_REQUEST = 1 << 20;
    private static final int LARGEST_WRITE = 1 << 14;
    private static final Map<String, String> ON_EVERY_ANSWER = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final HttpExchange raw;
    private final Deadline deadline;

    private interface Transfer {
        void run() throws IOException;
    }

    Exchange(HttpExchange raw, Deadline deadline) {
        this.raw = raw;
        this.deadline = deadline;
    }

    public String path() {
        return raw.getRequestURI().getPath();
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(raw.getRequestHeaders().getFirst(name));
    }

    /** What follows the scheme in the {@code Authorization} header, if that has this scheme. */
    public Optional<String> credentials(String scheme) {
        return header("Authorization")
                .filter(value -> value.regionMatches(true, 0, scheme + " ", 0, scheme.length() + 1))
                .map(value -> value.substring(scheme.length()).strip());
    }

    public InetAddress client() {
        return raw.getRemoteAddress().getAddress();
    }

    /** Reads it, once. A client that has not been let in thus takes up no memory. */
    public String body() throws IOException {
        deadline.start();
        try {
            byte[] bytes = raw.getRequestBody().readNBytes(LARGEST_REQUEST + 1);
            if (bytes.length > LARGEST_REQUEST) {
                throw new Refusal(HTTP_ENTITY_TOO_LARGE, "A request may hold 1MB at most.");
            }
            return new String(bytes, UTF_8);
        } finally {
            deadline.stop();
        }
    }

    /** Where GET is allowed, so is HEAD. */
    public void requireMethod(String method) {
        if (!method.equals(wantsNoBody() ? "GET" : raw.getRequestMethod())) {
            raw.getResponseHeaders().set("Allow", method);
            throw new Refusal(HTTP_BAD_METHOD, "Use " + method + " here.");
        }
    }

    public void send(int status, String type, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        OutputStream out = begin(status, type, wantsNoBody() ? -1 : bytes.length);
        if (!wantsNoBody()) {
            out.write(bytes);
        }
    }

    /** Begins an answer of unknown length. One thread at a time may write to it. */
    public OutputStream stream(String type) throws IOException {
        return begin(HTTP_OK, type, 0);
    }

    /** Throws if the client has gone, as the server forgets a broken connection only then. */
    void answerWith(WebServer.Handler handler) throws IOException {
        deadline.stop();
        try {
            handler.handle(this);
        } catch (Refusal refusal) {
            send(refusal.status(), TEXT, refusal.getMessage() + "\n");
        }
        timed(raw.getResponseBody()::close);
    }

    private boolean wantsNoBody() {
        return raw.getRequestMethod().equals("HEAD");
    }

    private OutputStream begin(int status, String type, long length) throws IOException {
        ON_EVERY_ANSWER.forEach(raw.getResponseHeaders()::set);
        raw.getResponseHeaders().set("Content-Type", type);
        timed(() -> raw.sendResponseHeaders(status, length));
        OutputStream out = raw.getResponseBody();
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                timed(() -> out.write(value));
            }

            @Override
            public void write(byte[] bytes, int offset, int count) throws IOException {
                for (int done = 0; done < count; done += LARGEST_WRITE) {
                    int from = done;
                    timed(() -> out.write(bytes, offset + from, Math.min(LARGEST_WRITE, count - from)));
                }
            }

            @Override
            public void flush() throws IOException {
                timed(out::flush);
            }
        };
    }

    private void timed(Transfer transfer) throws IOException {
        deadline.start();
        try {
            transfer.run();
        } finally {
            deadline.stop();
        }
    }
}
