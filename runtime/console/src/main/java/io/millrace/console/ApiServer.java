package io.millrace.console;

import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import io.millrace.config.Secret;
import io.millrace.console.http.Refusal;
import io.millrace.console.http.WebServer;
import io.millrace.engine.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * Answers commands on a free loopback port, for callers who hold the token. It is apart from the console's port, so that
 * no login, certificate or crowd there keeps a command out.
 */
public final class ApiServer implements AutoCloseable {
    private final Secret token = Secret.random();
    private final WebServer server;

    public ApiServer(Engine engine) throws IOException {
        Api api = new Api(engine, List.of());
        server = new WebServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, exchange -> {
            if (exchange.credentials("Bearer").filter(token::matches).isEmpty()) {
                throw new Refusal(HTTP_UNAUTHORIZED, "This port is for Millrace's commands.");
            }
            api.answer(exchange);
        });
    }

    int port() {
        return server.port();
    }

    Secret token() {
        return token;
    }

    @Override
    public void close() {
        server.close();
    }
}
