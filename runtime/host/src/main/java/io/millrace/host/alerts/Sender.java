package io.millrace.host.alerts;

import io.millrace.config.Messenger.Bulletin;
import io.millrace.configfile.operations.Alert;
import io.millrace.problem.ProblemException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one alert's messages in order, on a thread of its own, and goes on trying. */
final class Sender {
    private static final Duration LOOK = Duration.ofMillis(100);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(5);
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);

    private final Alert alert;
    private final Outbox outbox;
    private final Clock clock;
    private final Thread thread;
    private volatile boolean ending;
    private Duration retry = FIRST_RETRY;
    private Instant notBefore = Instant.MIN;

    Sender(Alert alert, Outbox outbox, Clock clock) {
        this.alert = alert;
        this.outbox = outbox;
        this.clock = clock;
        this.thread = new Thread(this::run, "alert " + alert.name());
        thread.setDaemon(true);
        thread.start();
    }

    Alert alert() {
        return alert;
    }

    Outbox outbox() {
        return outbox;
    }

    /** Tries once more to send what is left. The rest waits for the next start. */
    void end(Duration patience) throws InterruptedException {
        ending = true;
        thread.join(patience.toMillis());
        thread.interrupt();
    }

    private void run() {
        try {
            while (!ending) {
                if (!clock.instant().isBefore(notBefore)) {
                    sendAll();
                }
                Thread.sleep(LOOK.toMillis());
            }
            sendAll();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void sendAll() {
        try {
            for (Optional<Bulletin> next = outbox.oldest(); next.isPresent(); next = outbox.oldest()) {
                alert.messenger().send(alert.to(), next.get());
                outbox.sent(next.get());
                retry = FIRST_RETRY;
            }
        } catch (RuntimeException e) {
            LOG.warn("{}", ProblemException.from(e).problem().at("alert " + alert.name() + " will be tried again"));
            notBefore = clock.instant().plus(retry);
            retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
        }
    }
}
