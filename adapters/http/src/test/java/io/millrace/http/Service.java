package io.millrace.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A service on loopback that keeps the requests which it has accepted. */
final class Service implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    record Call(String method, String path, Headers headers, String body, int clientPort) {
        String header(String name) {
            return headers.getFirst(name);
        }

        @Override
        public String toString() {
            return (method + " " + path + " " + body).strip();
        }
    }

    record Answer(int status, String body, Map<String, String> headers) {
        static final Answer OK = of(200, "");

        static Answer of(int status, String body) {
            return new Answer(status, body, Map.of());
        }
    }

    interface Behaviour {
        Answer to(Call call) throws Exception;
    }

    final List<Call> seen = new CopyOnWriteArrayList<>();
    final List<Call> accepted = new CopyOnWriteArrayList<>();
    volatile Behaviour behaviour = call -> Answer.OK;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    Service() {
        this(plain());
    }

    Service(HttpServer server) {
        this.server = server;
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    static InetSocketAddress anyPort() {
        return new InetSocketAddress("127.0.0.1", 0);
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    List<String> lines() {
        return accepted.stream().map(Call::toString).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static HttpServer plain() {
        try {
            return HttpServer.create(anyPort(), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    exchange.getRemoteAddress().getPort());
            seen.add(call);
            Answer answer = behaviour.to(call);
            if (answer.status / 100 == 2) {
                accepted.add(call);
            }
            byte[] body = answer.body.getBytes(UTF_8);
            answer.headers.forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(answer.status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
