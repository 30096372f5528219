package io.millrace.host.alerts;

import static java.util.Objects.requireNonNull;

import io.millrace.config.Messenger.Bulletin;
import io.millrace.configfile.operations.Alert;
import io.millrace.configfile.operations.Job;
import io.millrace.configfile.operations.Operations;
import io.millrace.engine.Boards;
import io.millrace.engine.Engine;
import io.millrace.engine.LegReport;
import io.millrace.engine.RunOutcome;
import io.millrace.engine.Scheduler;
import io.millrace.leg.Ids;
import io.millrace.leg.LegState;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches one process's legs for the config's {@code alerts}, and sends the outcomes of runs through them. */
public final class Alerts implements AutoCloseable {
    private static final Duration LOOK = Duration.ofSeconds(1);
    private static final Duration CLOSE = Duration.ofSeconds(10);
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);

    private final Engine engine;
    private final Map<String, Sender> senders = new HashMap<>();
    private final Map<String, Instant> expectedSince = new HashMap<>();
    private final Map<String, Instant> retryingSince = new HashMap<>();
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread watcher = new Thread(this::watch, "alerts");

    public Alerts(Engine engine) {
        this.engine = engine;
        Operations operations = engine.config().operations();
        for (Alert alert : operations.alerts()) {
            Outbox outbox = new Outbox(alert.name(), Boards.of(engine.config()));
            senders.put(alert.name(), new Sender(alert, outbox, engine.clock()));
        }
        // Whoever gives a command sees its problems.
        if (!senders.isEmpty() && engine.scheduler().mode() != Scheduler.Mode.ERRAND) {
            watcher.setDaemon(true);
            watcher.start();
        }
    }

    /** Returns once the message is durable. */
    public void tell(String alert, RunOutcome run) {
        Bulletin message = run.failed()
                ? bulletin(run.job(), RunOutcome.FAILED_CODE, false, "has failed its run", run.explanation())
                : bulletin(run.job(), "run-completed", false, "has completed its run", "Changes: " + run.changes());
        requireNonNull(senders.get(alert)).outbox().add(runsOf(run.job()), message);
    }

    @Override
    public void close() {
        try {
            closing.countDown();
            watcher.join(CLOSE.toMillis());
            for (Sender sender : senders.values()) {
                sender.end(CLOSE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The last look is for a process that ends because its legs have stopped. */
    private void watch() {
        try {
            for (boolean last = false; !last; ) {
                last = closing.await(LOOK.toMillis(), TimeUnit.MILLISECONDS);
                try {
                    engine.scheduler().jobs().forEach(this::look);
                    engine.reports().forEach(this::look);
                } catch (RuntimeException e) {
                    LOG.warn("{}", ProblemException.from(e).problem().at("alerts"));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Unsent outcomes pass from process to process with the schedule. */
    private void look(Job job) {
        for (Sender sender : senders.values()) {
            if (engine.scheduler().keptElsewhere(job)) {
                sender.outbox().leave(runsOf(job.name()));
            } else {
                sender.outbox().open(runsOf(job.name()));
            }
        }
    }

    private void look(LegReport leg) {
        Symptom.Spells spells = new Symptom.Spells(
                spell(expectedSince, leg, isExpected(leg)),
                spell(retryingSince, leg, leg.state() == LegState.RETRYING));
        for (Sender sender : senders.values()) {
            Outbox outbox = sender.outbox();
            if (leg.state() == LegState.STANDBY || engine.scheduler().keptElsewhere(leg.id())) {
                outbox.leave(leg.id());
                continue;
            }
            outbox.open(leg.id());
            for (Symptom symptom : Symptom.values()) {
                symptom.read(sender.alert().when(), leg, spells)
                        // A leg flows in each run, also in one that will fail as the last did.
                        .filter(reading -> reading.present()
                                || symptom != Symptom.STOPPED
                                || !engine.scheduler().troubled(leg.id()))
                        .ifPresent(reading -> outbox.set(
                                leg.id(), symptom.event(), reading.present(), () -> bulletin(leg, symptom, reading)));
            }
        }
    }

    /** Whether the leg is meant to keep up with its source. */
    private boolean isExpected(LegReport leg) {
        Instant now = engine.clock().instant();
        boolean excused = switch (leg.state()) {
            case PAUSED, STANDBY, LOADING, NOT_RUNNING -> true;
            // Its run is overdue, as behind an action that hangs.
            case SCHEDULED ->
                leg.resumesAt() == null || Instant.parse(leg.resumesAt()).isAfter(now);
            case STARTING, RUNNING -> engine.captureRests(leg.id());
            case STALLED, RETRYING, STOPPED -> false;
        };
        return !excused;
    }

    /** For how long something has held of the leg at every look. */
    private Duration spell(Map<String, Instant> since, LegReport leg, boolean holds) {
        if (!holds) {
            since.remove(leg.id());
            return Duration.ZERO;
        }
        Instant now = engine.clock().instant();
        return Duration.between(since.computeIfAbsent(leg.id(), first -> now), now);
    }

    private Bulletin bulletin(LegReport leg, Symptom symptom, Symptom.Reading reading) {
        boolean present = reading.present();
        return bulletin(
                leg.id(), symptom.event(), !present, symptom.headline(present), present ? reading.detail() : "");
    }

    private Bulletin bulletin(String about, String event, boolean recovered, String headline, String detail) {
        String subject = "Millrace: " + about + " " + headline;
        String time = engine.clock().instant().truncatedTo(ChronoUnit.MILLIS).toString();
        return new Bulletin(Ids.next(), time, about, event, recovered, subject, (subject + "\n" + detail).strip());
    }

    private static String runsOf(String job) {
        return job + "+runs";
    }
}
