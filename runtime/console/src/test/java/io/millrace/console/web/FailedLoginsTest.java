package io.millrace.console.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.console.http.Refusal;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FailedLoginsTest {
    private Instant now = Instant.EPOCH;
    private final InstantSource time = () -> now;
    private final FailedLogins logins = new FailedLogins(time.withZone(ZoneOffset.UTC));

    @Test
    void allowsAnAddressAboutOneGuessAMinute() throws UnknownHostException {
        AtomicInteger guesses = new AtomicInteger();
        for (int second = 0; second < 600; second++) {
            now = now.plusSeconds(1);
            guess(1, guesses);
        }
        assertThat(guesses.get()).isBetween(10, 20);
        assertThat(logins.attempt(address(2), () -> true)).isTrue();
        now = now.plusSeconds(60);
        assertThat(logins.attempt(address(1), () -> true)).isTrue();
    }

    @Test
    void letsManyAddressesShareOneWait() throws UnknownHostException {
        AtomicInteger guesses = new AtomicInteger();
        for (int client = 0; client < 250; client++) {
            guess(client, guesses);
        }
        assertThat(guesses).hasValue(103);
    }

    private void guess(int client, AtomicInteger guesses) throws UnknownHostException {
        try {
            logins.attempt(address(client), () -> guesses.incrementAndGet() < 0);
        } catch (Refusal refusal) {
            assertThat(refusal).hasMessageContaining("Try again in");
        }
    }

    private static InetAddress address(int last) throws UnknownHostException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) last});
    }
}
