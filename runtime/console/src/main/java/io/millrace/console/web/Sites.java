package io.millrace.console.web;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.millrace.console.http.Exchange;
import io.millrace.console.http.Refusal;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Keeps out the pages of other sites, also those that point their own name at this machine. */
final class Sites {
    /** No other site can own these. */
    private static final Pattern NUMERIC = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");

    private static final Pattern PORT = Pattern.compile(":\\d+$");
    private static final Pattern SCHEME = Pattern.compile("^https?://");

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    Sites(String listenHost, List<String> hosts) {
        names.addAll(hosts);
        names.add(listenHost);
        names.add("localhost");
    }

    void requireOurs(Exchange exchange) {
        String authority = exchange.header("Host").orElse("");
        // Any port will do, since tunnels and proxies change it.
        String host = PORT.matcher(authority).replaceFirst("");
        if (!names.contains(host) && !NUMERIC.matcher(host).matches()) {
            throw new Refusal(
                    HTTP_FORBIDDEN,
                    "The console is not known by this name. Add it to 'hosts' under 'console' in the config.");
        }
        boolean foreign = exchange.header("Origin")
                .filter(origin -> !SCHEME.matcher(origin).replaceFirst("").equalsIgnoreCase(authority))
                .isPresent();
        if (foreign) {
            throw new Refusal(
                    HTTP_FORBIDDEN,
                    "Other sites' pages may not use the console. A proxy must pass the Host header on.");
        }
    }
}
