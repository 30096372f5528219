package io.millrace.console.web;

import io.millrace.console.http.Refusal;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes an address wait longer after each wrong password. Any thread may call. */
final class FailedLogins {
    private static final int FREE_TRIES = 3;
    private static final long LONGEST_WAIT_SECONDS = 60;
    private static final Duration MEMORY = Duration.ofMinutes(15);
    private static final int MOST_ADDRESSES = 100;
    /** Stands for all those that there is no room for, so that changing addresses gains little. */
    private static final String OTHERS = "";

    private static final Logger LOG = LoggerFactory.getLogger(FailedLogins.class);

    private final Clock clock;
    private final Map<String, Failures> byAddress = new HashMap<>();

    private record Failures(int count, Instant last) {
        Instant nextTry() {
            return count < FREE_TRIES
                    ? last
                    : last.plusSeconds(Math.min(LONGEST_WAIT_SECONDS, (long) Math.pow(2, count - FREE_TRIES + 1)));
        }
    }

    FailedLogins(Clock clock) {
        this.clock = clock;
    }

    /** Whether the password is right. While the address has to wait, it is refused without being looked at. */
    synchronized boolean attempt(InetAddress client, BooleanSupplier right) {
        Instant now = clock.instant();
        byAddress.values().removeIf(failures -> failures.last.plus(MEMORY).isBefore(now));
        String address = client.getHostAddress();
        String key = byAddress.containsKey(address) || byAddress.size() < MOST_ADDRESSES ? address : OTHERS;
        Failures before = byAddress.getOrDefault(key, new Failures(0, now));
        if (before.nextTry().isAfter(now)) {
            throw new Refusal(
                    Refusal.TOO_MANY_REQUESTS,
                    "Too many failed logins. Try again in "
                            + (Duration.between(now, before.nextTry()).toSeconds() + 1) + " seconds.");
        }
        if (right.getAsBoolean()) {
            return true;
        }
        LOG.warn("A login to the console from {} failed.", address);
        byAddress.put(key, new Failures(before.count + 1, now));
        return false;
    }
}
