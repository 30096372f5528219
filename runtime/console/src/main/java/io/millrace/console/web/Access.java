package io.millrace.console.web;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Secret;
import io.millrace.configfile.ConsoleSettings;
import io.millrace.console.http.Exchange;
import io.millrace.console.http.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides who is let in: with a login, whoever gave it; without one, whoever has this process's token. Neither is ever a
 * cookie, which a browser would also send to other ports and on behalf of other sites.
 */
final class Access {
    private static final Duration IDLE_SESSION = Duration.ofHours(12);
    private static final int MOST_SESSIONS = 100;

    private final Secret token = Secret.random();
    private final @Nullable Secret login;
    private final @Nullable Secret metricsToken;
    private final Clock clock;
    private final FailedLogins failures;
    /** When each was last used, the one that was used longest ago first. */
    private final Map<Secret, Instant> sessions = new LinkedHashMap<>();

    Access(ConsoleSettings settings, Clock clock) {
        Secret password = settings.password();
        this.login = password == null
                ? null
                : new Secret(Base64.getEncoder()
                        .encodeToString((settings.user() + ":" + password.reveal()).getBytes(UTF_8)));
        this.metricsToken = settings.metricsToken();
        this.clock = clock;
        this.failures = new FailedLogins(clock);
    }

    /** Empty if there is a login. */
    Optional<Secret> token() {
        return login == null ? Optional.of(token) : Optional.empty();
    }

    boolean isScraper(Exchange exchange) {
        return metricsToken != null
                && exchange.credentials("Bearer").filter(metricsToken::matches).isPresent();
    }

    void require(Exchange exchange) {
        String bearer = exchange.credentials("Bearer").orElse("");
        if (login == null) {
            if (!token.matches(bearer)) {
                throw new Refusal(HTTP_UNAUTHORIZED, "Give the token from the link that 'millrace console' prints.");
            }
        } else if (!useSession(bearer)) {
            requirePassword(exchange, login);
        }
    }

    /** Trades the user and the password for a session's token. */
    synchronized Secret logIn(Exchange exchange) {
        if (login == null) {
            throw new Refusal(HTTP_NOT_FOUND, "This console has no login.");
        }
        requirePassword(exchange, login);
        if (sessions.size() == MOST_SESSIONS) {
            sessions.remove(sessions.keySet().iterator().next());
        }
        Secret session = Secret.random();
        sessions.put(session, clock.instant());
        return session;
    }

    synchronized void logOut(Exchange exchange) {
        String bearer = exchange.credentials("Bearer").orElse("");
        sessions.keySet().removeIf(session -> session.matches(bearer));
    }

    private synchronized boolean useSession(String bearer) {
        Instant now = clock.instant();
        sessions.values().removeIf(used -> used.plus(IDLE_SESSION).isBefore(now));
        Optional<Secret> found = sessions.keySet().stream()
                .filter(session -> session.matches(bearer))
                .findFirst();
        found.ifPresent(session -> {
            sessions.remove(session);
            sessions.put(session, now);
        });
        return found.isPresent();
    }

    private void requirePassword(Exchange exchange, Secret expected) {
        String given = exchange.credentials("Basic")
                .orElseThrow(() -> new Refusal(HTTP_UNAUTHORIZED, "Log in with the console's user and password."));
        if (!failures.attempt(exchange.client(), () -> expected.matches(given))) {
            throw new Refusal(HTTP_UNAUTHORIZED, "The user or the password is wrong.");
        }
    }
}
