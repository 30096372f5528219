package io.millrace.jdbc.apply;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.jdbc.ownership.Locks;
import io.millrace.model.TableName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the sources of one target have in common. They take turns on one connection, so that 200 of them need no 200
 * connections and cannot deadlock on each other's rows. All but the claims are used during a turn.
 */
public final class Sharing {
    private final ReentrantLock turns = new ReentrantLock(true);
    private final Map<Boolean, Pooled> sessions = new HashMap<>();

    private final Map<TableName, AtomicLong> numbers = new HashMap<>();
    private final Claims claims = new Claims();
    private final Function<Locks, Leases> leasing;
    private long alterations;
    private @Nullable Leases leases;
    private @Nullable Joint joint;

    public Sharing() {
        this(Leases::new);
    }

    Sharing(Function<Locks, Leases> leasing) {
        this.leasing = leasing;
    }

    private static final class Pooled {
        final Session session;
        int users;
        boolean broken;

        Pooled(Session session) {
            this.session = session;
        }
    }

    /** This process's hold on all of the target's sources, which lasts while any of their sinks is open. */
    final class Joint {
        private final Leases.Lease lease;
        private int users;

        private Joint(Leases.Lease lease) {
            this.lease = lease;
        }

        void requireUnbroken() {
            if (lease.lapsed()) {
                throw lease.lost();
            }
        }

        void leave() {
            synchronized (Sharing.this) {
                if (--users == 0) {
                    lease.close();
                }
            }
        }
    }

    /** One sink's use of a connection. */
    final class Lease {
        private final boolean bypasses;
        private final Pooled pooled;

        private Lease(boolean bypasses, Pooled pooled) {
            this.bypasses = bypasses;
            this.pooled = pooled;
        }

        Session session() {
            return pooled.session;
        }

        /** Waits for the other sources. Closing the result gives up whatever was not committed. */
        Session.Watch turn() {
            turns.lock();
            Session.Watch watch = pooled.session.watch();
            return () -> {
                try (watch) {
                    if (turns.getHoldCount() == 1) {
                        pooled.session.connection().rollback();
                    }
                } catch (SQLException e) {
                    pooled.broken = true;
                } finally {
                    turns.unlock();
                }
            };
        }

        void close() {
            alone(() -> {
                if (--pooled.users == 0) {
                    sessions.remove(bypasses, pooled);
                    pooled.session.close();
                }
                return pooled;
            });
        }
    }

    Lease lease(boolean bypasses, Supplier<Session> connect) {
        return alone(() -> {
            Pooled pooled = sessions.get(bypasses);
            if (pooled == null || pooled.broken) {
                pooled = new Pooled(connect.get());
                sessions.put(bypasses, pooled);
            }
            pooled.users++;
            return new Lease(bypasses, pooled);
        });
    }

    /** Through which each source's leg is owned. */
    synchronized Leases leases(Locks locks) {
        leases = leases == null ? leasing.apply(locks) : leases;
        return leases;
    }

    /** Keeps other processes from running any source, since they would not know of the numbers and alterations here. */
    synchronized Joint keepTogether(Locks locks, String name) {
        if (joint != null && (joint.users == 0 || joint.lease.lapsed())) {
            joint.lease.close();
            joint = null;
        }
        joint = joint == null ? new Joint(leases(locks).take(name)) : joint;
        joint.users++;
        return joint;
    }

    /** Does work that needs no leased connection, as a turn. */
    <T> T alone(Supplier<T> work) {
        turns.lock();
        try {
            return work.get();
        } finally {
            turns.unlock();
        }
    }

    /** The last number that any source has given to a row of the table. */
    AtomicLong numbers(TableName table) {
        return numbers.computeIfAbsent(table, first -> new AtomicLong());
    }

    Claims claims() {
        return claims;
    }

    /** Grows whenever a table that several sources write is made or altered. */
    long alterations() {
        return alterations;
    }

    void altered() {
        alterations++;
    }
}
