package io.millrace.bench.soak;

import io.millrace.bench.soak.rig.Disk;
import io.millrace.bench.soak.rig.Servers;
import io.millrace.bench.soak.rig.Subject;
import io.millrace.bench.soak.rig.Tally;
import io.millrace.bench.soak.rig.Timeline;
import io.millrace.jdbc.log.Relay;
import io.millrace.mysql.local.LocalMySql;
import io.millrace.postgresql.local.LocalPostgres;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Deals faults one after another from a shuffled deck, so that each comes before any comes again. */
final class Saboteur {
    // As a server's TCP keep-alive would, which the relay answers in the lost client's place.
    private static final int SERVER_NOTICES_SECONDS = 45;

    private final Stage stage;
    private final List<Fault> kinds;
    private final Duration usualTime;
    private final int usualPause;
    private final Random random;
    private final List<Fault> deck = new ArrayList<>();

    /** What there is to disturb, and where that is noted. */
    record Stage(Servers servers, Subject subject, Disk disk, Timeline timeline, Tally faults) {}

    /**
     * @param usualTime about how long a fault lasts
     * @param usualPause about how many such times lie between two faults
     */
    Saboteur(Stage stage, List<Fault> kinds, Duration usualTime, int usualPause, Random random) {
        this.stage = stage;
        this.kinds = kinds;
        this.usualTime = usualTime;
        this.usualPause = usualPause;
        this.random = random;
    }

    /** Leaves every server running. */
    void disturbUntil(Instant end, boolean mayEndProcess) throws Exception {
        while (!kinds.isEmpty()) {
            long pause = random.nextLong(2L * usualPause * usualTime.toMillis());
            if (Instant.now().plusMillis(pause).isAfter(end)) {
                return;
            }
            Thread.sleep(pause);
            if (deck.isEmpty()) {
                deck.addAll(kinds);
                Collections.shuffle(deck, random);
            }
            Fault fault = deck.remove(0);
            // One in twenty outlasts the servers' own timeouts.
            Duration time = usualTime
                    .multipliedBy(random.nextInt(20) == 0 ? 900 : random.nextInt(40, 160))
                    .dividedBy(100);
            if (mayEndProcess || !fault.endsProcess()) {
                stage.timeline.add(fault + " begins");
                if (inflict(fault, time)) {
                    stage.faults.count(fault.toString());
                }
                stage.timeline.add(fault + " ends");
            }
        }
    }

    private boolean inflict(Fault fault, Duration time) throws Exception {
        Servers servers = stage.servers;
        Subject subject = stage.subject;
        switch (fault) {
            case KILL -> subject.restart(subject::kill);
            case TERMINATE -> subject.restart(subject::terminate);
            case FREEZE -> subject.freezeFor(time);
            case REFRESH -> {
                return random.nextBoolean() ? subject.refresh("shop", "mart") : subject.refresh("billing", "dw");
            }
            case FULL_DISK -> stage.disk.fillFor(time.multipliedBy(2), subject);
            case RESTART_POSTGRESQL -> servers.postgres.restart(LocalPostgres.Shutdown.FAST);
            case CRASH_POSTGRESQL -> servers.postgres.restart(LocalPostgres.Shutdown.IMMEDIATE);
            case RESTART_MYSQL -> servers.mysql.restart(LocalMySql.Shutdown.CLEAN);
            case CRASH_MYSQL -> servers.mysql.restart(LocalMySql.Shutdown.CRASH);
            case FREEZE_MYSQL -> Subject.freeze(servers.mysql.processId(), time);
            case RESTART_BROKER -> servers.artemis.restart(time.dividedBy(2));
            case SERVICE_DOWN -> servers.service.refuseFor(time);
            case CUT -> cut(false);
            case LOST_ANSWER -> cut(true);
            case SILENCE -> silence();
        }
        return true;
    }

    private void cut(boolean afterLosingAnswers) throws IOException, InterruptedException {
        for (int times = 0; times < 3; times++) {
            Thread.sleep(random.nextInt(1000));
            if (afterLosingAnswers) {
                stage.servers.relays.values().forEach(Relay::loseAnswers);
                Thread.sleep(random.nextInt(500));
            }
            for (Relay relay : stage.servers.relays.values()) {
                relay.cutAll();
            }
        }
    }

    private void silence() {
        stage.servers.relays.forEach((name, relay) -> {
            if (random.nextBoolean()) {
                stage.timeline.add("the connections to " + name + " fall silent");
                AutoCloseable silenced = relay.silenceAll();
                CompletableFuture.delayedExecutor(SERVER_NOTICES_SECONDS, TimeUnit.SECONDS)
                        .execute(() -> {
                            try {
                                silenced.close();
                            } catch (Exception e) {
                                stage.timeline.add("a silent connection did not close: " + e);
                            }
                        });
            }
        });
    }
}
