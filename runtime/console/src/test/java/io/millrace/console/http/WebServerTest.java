package io.millrace.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebServerTest {
    private static final Duration SHORT = Duration.ofMillis(200);
    private static final Duration LONG = Duration.ofMinutes(1);
    private static final String GET = "GET / HTTP/1.1\r\nConnection: close\r\n\r\n";
    private static final WebServer.Handler HELLO =
            exchange -> exchange.send(200, Exchange.TEXT, exchange.body() + "hello");

    @ParameterizedTest
    @ValueSource(strings = {"GET / HT", "GET / HTTP/1.1\r\nHost: ", "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"})
    void hangsUpOnARequestThatNeverEnds(String beginning) throws IOException {
        try (WebServer server = start(SHORT, HELLO)) {
            assertThat(answer(send(server, beginning))).isEmpty();
        }
    }

    @Test
    void letsAnAnswerTakeLongerThanARequestMay() throws IOException {
        try (WebServer server = start(SHORT.multipliedBy(3), exchange -> {
            await().pollDelay(SHORT.multipliedBy(4)).until(() -> true);
            HELLO.handle(exchange);
        })) {
            assertThat(answer(send(server, GET))).endsWith("hello");
        }
    }

    @Test
    void givesUpOnAClientThatStopsReading() throws IOException {
        AtomicBoolean ended = new AtomicBoolean();
        WebServer.Handler endless = exchange -> {
            try {
                OutputStream out = exchange.stream(Exchange.TEXT);
                while (true) {
                    out.write(new byte[1 << 16]);
                }
            } finally {
                ended.set(true);
            }
        };
        try (WebServer server = start(SHORT.multipliedBy(3), endless);
                Socket unused = send(server, GET)) {
            await().untilTrue(ended);
        }
    }

    @Test
    void refusesALargeRequest() throws IOException {
        int size = (1 << 20) + 1;
        try (WebServer server = start(LONG, HELLO)) {
            String request = "POST / HTTP/1.1\r\nConnection: close\r\nContent-Length: " + size + "\r\n\r\n";
            assertThat(answer(send(server, request + "x".repeat(size)))).startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void refusesWithoutTakingInTheBody() throws IOException {
        try (WebServer server = start(SHORT.multipliedBy(3), exchange -> {
            throw new Refusal(401, "Log in.");
        })) {
            assertThat(answer(send(server, "POST / HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n")))
                    .startsWith("HTTP/1.1 401");
        }
    }

    @Test
    void turnsAwayWhatItHasNoThreadForAndRecovers() throws IOException {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        AtomicInteger busy = new AtomicInteger();
        List<Socket> clients = new ArrayList<>();
        try (WebServer server = start(LONG, exchange -> {
            busy.incrementAndGet();
            release.join();
            HELLO.handle(exchange);
        })) {
            while (clients.size() < Workers.MOST) {
                clients.add(send(server, GET));
            }
            await().until(() -> busy.get() == Workers.MOST);
            assertThat(answer(send(server, GET))).isEmpty();
            release.complete(true);
            for (Socket client : clients) {
                assertThat(answer(client)).endsWith("hello");
            }
            await().until(() -> answer(send(server, GET)).endsWith("hello"));
        }
    }

    private static WebServer start(Duration patience, WebServer.Handler handler) throws IOException {
        return new WebServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, patience, handler);
    }

    private static Socket send(WebServer server, String request) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(10_000);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private static String answer(Socket socket) throws IOException {
        try (socket) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (SocketException reset) {
            return "";
        }
    }
}
