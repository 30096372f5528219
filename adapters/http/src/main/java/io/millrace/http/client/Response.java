package io.millrace.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** @param whole false if the body was cut off at the limit */
public record Response(int status, HttpHeaders headers, byte[] body, boolean whole) {
    private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([\\w-]+)");
    private static final Pattern SECONDS = Pattern.compile("\\d{1,12}(\\.\\d+)?");

    public boolean succeeded() {
        return status / 100 == 2;
    }

    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    /** The one that the content type names, if Java knows it. */
    public Optional<Charset> charset() {
        Matcher named = CHARSET.matcher(header("Content-Type"));
        try {
            return named.find() ? Optional.of(Charset.forName(named.group(1))) : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public String text() {
        return new String(body, charset().orElse(UTF_8));
    }

    /** Zero if the server did not say. A date counts from the server's own clock. */
    public Duration retryAfter() {
        String value = header("Retry-After").strip();
        if (SECONDS.matcher(value).matches()) {
            // Some services write a fraction, although the standard has none.
            return Duration.ofMillis(Math.round(Double.parseDouble(value) * 1000));
        }
        Instant now = time(header("Date")).orElseGet(Instant::now);
        return time(value)
                .filter(now::isBefore)
                .map(then -> Duration.between(now, then))
                .orElse(Duration.ZERO);
    }

    private static Optional<Instant> time(String text) {
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
