package io.millrace.jdbc.ownership;

import io.millrace.jdbc.Queries;
import io.millrace.leg.Standby;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes this process the one owner of things in a database. A lease is a lock on a session that does nothing but show
 * that the process lives, so the server frees it when the process dies or freezes, and never because it is busy. The
 * session that does the work holds a second lock, by which the next owner finds and ends it.
 *
 * <p>The leases of one instance share a connection. Any thread may call.
 */
public final class Leases {
    private static final Duration SILENCE = Duration.ofSeconds(5);
    private static final int PINGS_PER_SILENCE = 5;
    private static final Duration EVICTION = Duration.ofSeconds(2);
    private static final Duration LOOK = Duration.ofMillis(20);
    private static final Logger LOG = LoggerFactory.getLogger(Leases.class);

    private final Locks locks;
    private final Duration silence;
    private final Map<String, Lease> taken = new HashMap<>();
    private @Nullable Connection session;
    private boolean renewing;

    public Leases(Locks locks) {
        this(locks, SILENCE);
    }

    /** @param silence for how long a frozen process keeps its leases, in whole seconds */
    public Leases(Locks locks, Duration silence) {
        this.locks = locks;
        this.silence = silence;
    }

    /**
     * Returns once no session of an earlier owner is left. Fails with {@link Standby} while another owner lives.
     *
     * @param name names the thing, in the same way in every process; it completes "another process owns"
     */
    public synchronized Lease take(String name) {
        if (taken.containsKey(name)) {
            throw ownedElsewhere(name);
        }
        Lease lease = new Lease(name);
        taken.put(name, lease);
        try {
            if (!lease.lock()) {
                throw ownedElsewhere(name);
            }
            evict(lease);
        } catch (SQLException e) {
            disconnect();
            lease.close();
            throw locks.failure("take over " + name, e);
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
        if (!renewing) {
            renewing = true;
            Thread thread = new Thread(this::keepRenewing, "leases");
            thread.setDaemon(true);
            thread.start();
        }
        return lease;
    }

    /** The right to work on one thing. */
    public final class Lease implements AutoCloseable {
        private final String name;
        private final String workLock;
        private final String secondWorkLock;
        private boolean locked;
        private volatile boolean lapsed;

        private Lease(String name) {
            this.name = name;
            this.workLock = "work on " + name;
            this.secondWorkLock = "more work on " + name;
        }

        /** Marks the session as the one that the next owner must end. Fails if there may have been another owner. */
        public void enlist(Connection work) throws SQLException {
            mark(work, workLock);
        }

        /** The same for a session beside that one. */
        public void enlistSecond(Connection work) throws SQLException {
            mark(work, secondWorkLock);
        }

        private void mark(Connection work, String lock) throws SQLException {
            // The mark comes first: whoever gets the lease after the look at it is then sure to see the mark.
            if (!locks.tryLock(work, lock) || !isUnbroken()) {
                throw lost();
            }
        }

        /** Whether it is known that there may have been another owner. Asks no server. */
        public boolean lapsed() {
            return lapsed;
        }

        public ProblemException lost() {
            return Problem.passing(
                            "lease-lost",
                            "this process was out of touch, and another may own " + name,
                            "Nothing: Millrace looks again.")
                    .exception();
        }

        /** For an enlisted session that stays open for other work. */
        public void discharge(Connection work) throws SQLException {
            locks.unlock(work, workLock);
        }

        @Override
        public void close() {
            synchronized (Leases.this) {
                if (!taken.remove(name, this)) {
                    return;
                }
                try {
                    // Closing the session would free the lock only a moment later, and this process may want it again.
                    if (locked) {
                        locks.unlock(session(), name);
                    }
                } catch (SQLException e) {
                    disconnect();
                }
                if (taken.isEmpty()) {
                    disconnect();
                }
            }
        }

        private boolean lock() throws SQLException {
            locked = locked || locks.tryLock(session(), name);
            return locked;
        }

        private boolean isUnbroken() {
            synchronized (Leases.this) {
                renew();
                return !lapsed;
            }
        }
    }

    private void evict(Lease lease) throws SQLException {
        long deadline = System.nanoTime() + EVICTION.toNanos();
        while (locks.endHolder(session(), lease.workLock) || locks.endHolder(session(), lease.secondWorkLock)) {
            if (System.nanoTime() - deadline > 0) {
                throw Standby.because("the last owner of " + lease.name + " has a session that has not ended yet")
                        .exception();
            }
            LockSupport.parkNanos(LOOK.toNanos());
        }
    }

    private void keepRenewing() {
        do {
            LockSupport.parkNanos(silence.toNanos() / PINGS_PER_SILENCE);
        } while (renew());
    }

    /** A lease that was lost is taken again if it is free. If it is not, its new owner ends this one's work. */
    private synchronized boolean renew() {
        if (taken.isEmpty()) {
            renewing = false;
            return false;
        }
        try {
            Queries.execute(session(), "SELECT 1");
            for (Lease lease : taken.values()) {
                lease.lock();
            }
        } catch (SQLException | ProblemException e) {
            LOG.debug("the leases were not renewed", e);
            disconnect();
        }
        return true;
    }

    private Connection session() throws SQLException {
        Connection open = session;
        if (open == null) {
            open = locks.connect(silence);
            session = open;
            open.setNetworkTimeout(Runnable::run, (int) SILENCE.toMillis());
        }
        return open;
    }

    private void disconnect() {
        for (Lease lease : taken.values()) {
            lease.locked = false;
            lease.lapsed = true;
        }
        try (Connection unused = session) {
            session = null;
        } catch (SQLException e) {
            LOG.debug("the leases' session did not close cleanly", e);
        }
    }

    private static ProblemException ownedElsewhere(String name) {
        return Standby.because("another process owns " + name).exception();
    }
}
