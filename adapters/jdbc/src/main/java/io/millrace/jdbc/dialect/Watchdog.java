package io.millrace.jdbc.dialect;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a session whose connection has died in silence. No timeout can tell that from a statement that rightly takes
 * hours, so it asks the server, over another connection, whether the session is at work.
 */
public final class Watchdog implements AutoCloseable {
    // How long the server may take over a question that waits for nothing.
    private static final Duration ANSWER = Duration.ofSeconds(20);

    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final Set<String> UNREACHABLE = Set.of("08000", "08001", "08006");

    private final Backend backend;
    private final Duration patience;
    private final CountDownLatch closed = new CountDownLatch(1);
    // Odd while the session is being called.
    private final AtomicLong calls = new AtomicLong();
    private volatile boolean gaveUp;

    /** The server's side of the watched session. The watchdog's own thread calls it. */
    public interface Backend {
        /** The connection as a message names it. */
        String describe();

        /** Another session on the same server. */
        Connection connect();

        /** False if it is gone, or has waited for its client for several times the patience. */
        boolean isAtWork(Connection other, Duration patience) throws SQLException;

        void terminate(Connection other) throws SQLException;

        /** Fails the call that waits on the watched connection. */
        void hangUp();
    }

    /** See {@link #briefly}. */
    public interface Brief<T> {
        T run() throws SQLException;
    }

    private Watchdog(Backend backend, Duration patience) {
        this.backend = backend;
        this.patience = patience;
    }

    public static Watchdog start(Backend backend, Duration patience) {
        Watchdog watchdog = new Watchdog(backend, patience);
        Thread thread = new Thread(watchdog::run, Thread.currentThread().getName() + " watchdog");
        thread.setDaemon(true);
        thread.start();
        return watchdog;
    }

    /** For statements that wait for nothing, such as those that set a session up before it can be watched. */
    public static <T> T briefly(Connection session, Brief<T> work) throws SQLException {
        int usual = session.getNetworkTimeout();
        session.setNetworkTimeout(Runnable::run, (int) ANSWER.toMillis());
        T result = work.run();
        session.setNetworkTimeout(Runnable::run, usual);
        return result;
    }

    public Session.Watch watch() {
        calls.incrementAndGet();
        return calls::incrementAndGet;
    }

    /**
     * The problem, if it has ended the session.
     *
     * @param doing completes "could not"
     */
    public Optional<Problem> verdict(String doing) {
        return gaveUp
                ? Optional.of(
                        Problem.passing(
                                "connection-silent",
                                backend.describe() + ": could not " + doing + ": the connection has gone silent",
                                "Nothing: Millrace connects again. If this repeats, look at the network, and at any proxy on the way."))
                : Optional.empty();
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void run() {
        try {
            long before = 0;
            while (!gaveUp && !closed.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                long call = calls.get();
                if (call == before && call % 2 == 1) {
                    inquire();
                }
                before = call;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void inquire() {
        try (Connection other = backend.connect()) {
            other.setNetworkTimeout(Runnable::run, (int) ANSWER.toMillis());
            if (!backend.isAtWork(other, patience)) {
                gaveUp = true;
                // Its locks would keep out the session that takes its place.
                backend.terminate(other);
            }
        } catch (ProblemException | SQLException e) {
            // A server that refuses one more connection is still there.
            Throwable origin = e instanceof ProblemException ? e.getCause() : e;
            if (origin instanceof SQLException failure && UNREACHABLE.contains(String.valueOf(failure.getSQLState()))) {
                gaveUp = true;
            }
            LOG.debug("could not ask after the session", e);
        }
        if (gaveUp) {
            backend.hangUp();
        }
    }
}
