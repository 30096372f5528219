package io.millrace.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.millrace.config.Secret;
import io.millrace.engine.Engine;
import io.millrace.problem.ProblemException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Answers commands on a free loopback port, for callers who hold the token. Every call is a POST with a JSON body, and
 * its answer is a series of {@link Event}s, one a line.
 */
public final class ApiServer implements AutoCloseable {
    private static final int LARGEST_REQUEST = 1 << 20;

    private final Secret token = Secret.random();
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "api");
        thread.setDaemon(true);
        return thread;
    });

    public ApiServer(Engine engine) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        Calls.ALL.forEach(call -> serve(engine, call));
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    Secret token() {
        return token;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private <R, A> void serve(Engine engine, Call<R, A> call) {
        server.createContext(call.path(), exchange -> {
            try (exchange) {
                if (!holdsToken(exchange)) {
                    exchange.sendResponseHeaders(HttpURLConnection.HTTP_UNAUTHORIZED, -1);
                    return;
                }
                R request;
                try {
                    request = Json.read(
                            new String(exchange.getRequestBody().readNBytes(LARGEST_REQUEST), UTF_8), call.request());
                } catch (JsonProcessingException e) {
                    exchange.sendResponseHeaders(HttpURLConnection.HTTP_BAD_REQUEST, -1);
                    return;
                }
                exchange.getResponseHeaders().set("Content-Type", "application/x-ndjson");
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
                Writer body = new BufferedWriter(new OutputStreamWriter(exchange.getResponseBody(), UTF_8));
                answer(engine, call, request, new EventLines<>(body));
            }
        });
    }

    private boolean holdsToken(HttpExchange exchange) {
        String given = exchange.getRequestHeaders().getFirst("Authorization");
        return given != null
                && MessageDigest.isEqual(given.getBytes(UTF_8), ("Bearer " + token.reveal()).getBytes(UTF_8));
    }

    private static <R, A> void answer(Engine engine, Call<R, A> call, R request, EventLines<A> lines) {
        try {
            call.handler().answer(engine, request, lines);
            lines.done();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            lines.failed(ProblemException.from(e).problems());
        }
    }
}
