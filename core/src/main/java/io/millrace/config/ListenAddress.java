package io.millrace.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host and a port to listen on, written as {@code 127.0.0.1:61616}. */
public record ListenAddress(String host, int port) {
    private static final Pattern WRITTEN = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):([1-9]\\d{0,4})");
    private static final int HIGHEST_PORT = 65535;

    public static ListenAddress parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > HIGHEST_PORT) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not an address to listen on; write a host and a port, as in 127.0.0.1:61616");
        }
        return new ListenAddress(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
