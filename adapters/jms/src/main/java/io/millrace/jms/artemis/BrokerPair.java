package io.millrace.jms.artemis;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Watches a primary and its backups, for as long as they are in use, and connects to the one that is active. */
final class BrokerPair {
    private static final Duration PING = Duration.ofMillis(250);
    private static final Duration LOOK_AT_PASSIVE = Duration.ofSeconds(2);
    private static final Duration LOOK = Duration.ofMillis(20);
    private static final Duration PATIENCE = Duration.ofSeconds(8);
    private static final Duration UNUSED = Duration.ofSeconds(20);

    private final String description;
    private final List<Member> members;
    private long wanted;
    private boolean closed;

    /** Connects to one broker. */
    interface Connector {
        /** @param answer how long to wait for each answer; null for the URL's own limit */
        ArtemisLink connect(String url, @Nullable Duration answer);
    }

    BrokerPair(String description, List<String> urls, Connector connector) {
        this.description = description;
        this.members = urls.stream().map(url -> new Member(url, connector)).toList();
    }

    /**
     * A connection that fails once the broker's {@link Term} is over.
     *
     * @param proven false spares the wait for {@link Term#proven}, where a replaced broker's word can do no harm
     */
    ArtemisLink connect(boolean proven) {
        watch();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (true) {
                List<Member> active = active();
                Term term = active.size() == 1 ? active.get(0).term : null;
                if (term != null && (term.proven() || !proven)) {
                    return active.get(0).connect(term);
                }
                List<ProblemException> failures = members.stream()
                        .map(member -> member.failure)
                        .filter(Objects::nonNull)
                        .toList();
                for (ProblemException failure : failures) {
                    if (failure.lasting()) {
                        throw failure;
                    }
                }
                if (System.nanoTime() - deadline > 0) {
                    throw unavailable(active.size(), failures).exception();
                }
                Thread.sleep(LOOK.toMillis());
            }
        } catch (InterruptedException e) {
            throw ProblemException.interrupted(e);
        }
    }

    synchronized void close() {
        closed = true;
    }

    private List<Member> active() {
        return members.stream().filter(Member::isActive).toList();
    }

    private Problem unavailable(int active, List<ProblemException> failures) {
        return active > 1
                ? Problem.passing(
                        "two-brokers-active",
                        description + ": more than one broker is active, and only one can hold the checkpoints",
                        "List only one primary and its backups in the url. If these are such, stop the one that was replaced.")
                : Problem.passing(
                        ArtemisFailures.UNAVAILABLE,
                        description + ": no broker is active"
                                + failures.stream()
                                        .map(failure -> "\n" + failure.problem().cause())
                                        .collect(Collectors.joining()),
                        "Check that the brokers and ZooKeeper are running, and the URL and TLS settings.");
    }

    private synchronized void watch() {
        wanted = System.nanoTime();
        closed = false;
        for (Member member : members) {
            if (!member.watched) {
                member.watched = true;
                member.failure = null;
                inBackground(member::watch);
            }
        }
    }

    private synchronized boolean isWanted() {
        if (members.stream().map(member -> member.term).anyMatch(term -> term != null && term.inUse())) {
            wanted = System.nanoTime();
        }
        return !closed && System.nanoTime() - wanted < UNUSED.toNanos();
    }

    private synchronized boolean staysWatched(Member member) {
        member.watched = isWanted();
        return member.watched;
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "broker watch");
        thread.setDaemon(true);
        thread.start();
    }

    /** One broker. Each has a thread of its own, since one that is frozen keeps its caller waiting. */
    private final class Member {
        private final String url;
        private final Connector connector;
        private boolean watched;
        private volatile @Nullable Term term;
        private volatile @Nullable ProblemException failure;

        Member(String url, Connector connector) {
            this.url = url;
            this.connector = connector;
        }

        boolean isActive() {
            Term current = term;
            return current != null && current.lasts();
        }

        /** Connecting cannot be interrupted, so it is left to itself if the term ends meanwhile. */
        ArtemisLink connect(Term within) throws InterruptedException {
            CompletableFuture<ArtemisLink> link = new CompletableFuture<>();
            Runnable callOff = within.atTheEnd(() -> link.completeExceptionally(within.over()));
            inBackground(() -> {
                try {
                    ArtemisLink made = connector.connect(url, null);
                    made.confineTo(within);
                    if (!link.complete(made)) {
                        made.close();
                    }
                } catch (RuntimeException e) {
                    link.completeExceptionally(e);
                }
            });
            try {
                return link.get();
            } catch (ExecutionException e) {
                throw ProblemException.from(e);
            } finally {
                link.cancel(false);
                callOff.run();
            }
        }

        void watch() {
            try {
                while (staysWatched(this)) {
                    try {
                        follow();
                    } catch (RuntimeException e) {
                        failure = ProblemException.from(e);
                    }
                    long next = System.nanoTime() + LOOK_AT_PASSIVE.toNanos();
                    do {
                        Thread.sleep(PING.toMillis());
                    } while (!active().isEmpty() && System.nanoTime() - next < 0);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        private void follow() throws InterruptedException {
            try (ArtemisLink sentinel = connector.connect(url, Term.BREAK)) {
                Term current = new Term(description);
                failure = null;
                term = current;
                try {
                    while (isWanted()) {
                        long asked = System.nanoTime();
                        sentinel.count(OwnQueues.name("ping"));
                        current.answered(asked);
                        Thread.sleep(PING.toMillis());
                    }
                } catch (RuntimeException e) {
                    sentinel.sever();
                    throw e;
                } finally {
                    current.end();
                }
            }
        }
    }
}
