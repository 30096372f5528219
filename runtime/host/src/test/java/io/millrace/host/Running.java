package io.millrace.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.Scheduler;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;

/** A config that runs in this JVM, and a client of its console. */
final class Running implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** The cheapest pipeline there is: no server, and no broker. */
    static final String DROP = """
            connections:
              db: {url: "jdbc:sqlite:notes.db"}
            pipelines:
              notes:
                source: {type: files, directory: in, key: [id], types: {id: int32}, settle: 0s, poll: 50ms}
                targets:
                  db: {type: database, connection: db, via: direct}
            """;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Engine engine;
    final Host host;
    private final Path directory;

    Running(Path directory, String config) throws IOException {
        this(directory, config, Scheduler.Mode.SERVICE);
    }

    Running(Path directory, String config, Scheduler.Mode mode) throws IOException {
        this.directory = directory;
        Files.createDirectories(directory.resolve("in"));
        Config read = ConfigFile.read(Files.writeString(directory.resolve("millrace.yaml"), config), Map.of());
        engine = new Engine(read, LegIds.pick(read, List.of()));
        engine.scheduler().mode(mode);
        host = new Host(engine);
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions()
                .untilAsserted(assertion);
    }

    URI link() {
        return URI.create(host.consoleLink().orElseThrow().reveal());
    }

    String bearer() {
        return "Bearer " + link().getFragment().substring("token=".length());
    }

    void drop(String name, String content) throws IOException {
        Files.move(
                Files.writeString(directory.resolve("draft"), content),
                directory.resolve("in").resolve(name));
    }

    HttpResponse<String> get(String path, String... headers) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(link().resolve(path)), headers);
    }

    HttpResponse<String> post(String path, String body, String... headers) throws IOException, InterruptedException {
        return send(
                HttpRequest.newBuilder(link().resolve(path)).POST(HttpRequest.BodyPublishers.ofString(body)), headers);
    }

    /** The answers of a call that must succeed. Single quotes in the request stand for double ones. */
    List<JsonNode> call(String name, String request) throws IOException, InterruptedException {
        String body = post("/api/" + name, request.replace('\'', '"'), "Authorization", bearer())
                .body();
        assertThat(body).endsWith("{\"done\":true}\n");
        return new ObjectMapper()
                .readerFor(JsonNode.class).<JsonNode>readValues(body).readAll().stream()
                        .filter(line -> line.has("answer"))
                        .map(line -> line.get("answer"))
                        .toList();
    }

    /** The status of a GET to this console that a browser would send if it knew the console by that name. */
    int statusAs(String name, String path, String authorization) throws IOException {
        try (Socket socket = new Socket(link().getHost(), link().getPort())) {
            socket.getOutputStream()
                    .write("GET %s HTTP/1.1\r\nHost: %s\r\nAuthorization: %s\r\nConnection: close\r\n\r\n"
                            .formatted(path, name, authorization)
                            .getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readAllBytes(), UTF_8).split(" ")[1]);
        }
    }

    @Override
    public void close() {
        host.close();
        engine.config().broker().close();
    }

    private static HttpResponse<String> send(HttpRequest.Builder request, String... headers)
            throws IOException, InterruptedException {
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
