package io.millrace.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Secret;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.function.Consumer;

/** Reaches a process of this machine at its {@link ApiServer}. */
record LoopbackWire(int port, Secret token) implements Wire {
    @Override
    public void call(String path, String request, Duration silence, Consumer<String> lines) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address(path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout((int) Calls.PROMPT.toMillis());
        connection.setReadTimeout((int) silence.toMillis());
        connection.setRequestProperty("Authorization", "Bearer " + token.reveal());
        connection.setDoOutput(true);
        connection.getOutputStream().write(request.getBytes(UTF_8));
        try (BufferedReader answer = new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8))) {
            for (String line = answer.readLine(); line != null; line = answer.readLine()) {
                lines.accept(line);
            }
        }
    }

    private URI address(String path) throws IOException {
        try {
            return new URI("http", null, InetAddress.getLoopbackAddress().getHostAddress(), port, path, null, null);
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
