package io.millrace.console.web;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.console.http.Exchange;
import io.millrace.console.http.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's own files. They hold nothing of any pipeline, so they need no token. */
final class Pages {
    private static final Pattern NAME = Pattern.compile("/([a-z-]+\\.([a-z]+))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private Pages() {}

    static void send(Exchange exchange) throws IOException {
        exchange.requireMethod("GET");
        Matcher name = NAME.matcher(exchange.path().equals("/") ? "/index.html" : exchange.path());
        boolean known = name.matches() && TYPES.containsKey(name.group(2));
        try (InputStream content = known ? Pages.class.getResourceAsStream("pages/" + name.group(1)) : null) {
            if (content == null) {
                throw new Refusal(HTTP_NOT_FOUND, "There is no such page.");
            }
            exchange.send(
                    HTTP_OK, TYPES.get(name.group(2)) + "; charset=utf-8", new String(content.readAllBytes(), UTF_8));
        }
    }
}
