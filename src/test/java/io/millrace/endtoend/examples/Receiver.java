package io.millrace.endtoend.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A web service on loopback that accepts everything, and takes each idempotency key once. */
final class Receiver implements AutoCloseable {
    private final int port;
    private final Map<String, Map<String, String>> bodiesByPath = new HashMap<>();
    private HttpServer server;

    Receiver() throws IOException {
        server = listen(0);
        port = server.getAddress().getPort();
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    /** In the order in which they came. */
    synchronized List<String> bodies(String path) {
        return List.copyOf(bodiesByPath.getOrDefault(path, Map.of()).values());
    }

    /** After {@link #close}, on the same port. */
    void reopen() throws IOException {
        server = listen(port);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private HttpServer listen(int wanted) throws IOException {
        HttpServer started = HttpServer.create(new InetSocketAddress("127.0.0.1", wanted), 200);
        started.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                if (exchange.getRequestMethod().equals("POST")) {
                    take(
                            exchange.getRequestURI().getPath(),
                            exchange.getRequestHeaders().getFirst("Idempotency-Key"),
                            body);
                }
                exchange.sendResponseHeaders(202, -1);
            }
        });
        started.start();
        return started;
    }

    private synchronized void take(String path, String key, String body) {
        bodiesByPath.computeIfAbsent(path, first -> new LinkedHashMap<>()).putIfAbsent(key, body);
    }
}
