package io.millrace.console.http;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Listens on one address. */
public final class WebServer implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    static {
        // The JDK offers this limit only for all its servers together, and reads it once.
        System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "1000");
    }

    private final HttpServer server;
    private final Workers workers;

    /** Answers one request. It may throw a {@link Refusal} until it has begun to answer. */
    public interface Handler {
        void handle(Exchange exchange) throws IOException;
    }

    public WebServer(InetSocketAddress address, @Nullable SSLContext tls, Handler handler) throws IOException {
        this(address, tls, PATIENCE, handler);
    }

    /** @param patience how long a client may take over its request, or leave a part of the answer unread */
    WebServer(InetSocketAddress address, @Nullable SSLContext tls, Duration patience, Handler handler)
            throws IOException {
        server = tls == null ? HttpServer.create() : secure(tls);
        workers = new Workers(patience);
        server.setExecutor(workers);
        server.createContext("/", raw -> new Exchange(raw, workers.deadline()).answerWith(handler));
        try {
            server.bind(address, 0);
        } catch (IOException e) {
            close();
            throw e;
        }
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        workers.close();
    }

    private static HttpServer secure(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return server;
    }
}
