package io.millrace.bench.soak.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.millrace.bench.soak.check.Messages;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executors;

/** A web service that takes changes, and can be unavailable. */
public final class Service implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 50);
    private final Messages messages = new Messages();
    private volatile boolean available = true;

    Service() throws IOException {
        server.createContext("/", this::answer);
        // A silent connection holds a thread.
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
    }

    public Messages messages() {
        return messages;
    }

    public void refuseFor(Duration time) throws InterruptedException {
        available = false;
        Thread.sleep(time.toMillis());
        available = true;
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            boolean taken = available;
            if (taken && !body.isEmpty()) {
                messages.add(body);
            }
            exchange.sendResponseHeaders(taken ? 204 : 503, -1);
        }
    }
}
