package io.millrace.postgresql.load;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.leg.Ids;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.PostgresBackend;
import io.millrace.postgresql.Sql;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGProperty;
import org.postgresql.replication.LogSequenceNumber;

/**
 * Sessions that all see the database as of one place in the log. Only creating a replication slot tells that place, and
 * that waits for open transactions, so it is done on a thread of its own.
 */
final class Snapshot implements AutoCloseable {
    private static final int SESSIONS =
            Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));
    private static final int SILENCE_SECONDS = 300;
    private static final String DOING = "take a snapshot for a load";

    // A reader that waits long for a lock holds the log back, and the key's index must give the order.
    private static final String BEGIN = """
            SET lock_timeout = '1s'; SET enable_sort = off; SET jit = off; SET max_parallel_workers_per_gather = 0;
            BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY
            """;

    private final List<Connection> sessions = new CopyOnWriteArrayList<>();
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile @Nullable Connection exporter;
    private volatile boolean closed;
    private @Nullable ProblemException failure;
    private long place;
    private Instant time = Instant.EPOCH;

    private record Export(long place, String name) {}

    /** @param patience how often a slow export is looked into */
    Snapshot(Postgres database, String pipeline, Duration patience) {
        Thread thread = new Thread(() -> take(database, pipeline + " load", patience), pipeline + " snapshot");
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether it is ready, after at most the given wait. Throws if it could not be taken. */
    boolean await(Duration timeout) throws InterruptedException {
        boolean done = finished.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
        if (done && failure != null) {
            throw failure;
        }
        return done;
    }

    /** It shows the transactions whose commit lies before this place, and no others. */
    long place() {
        return place;
    }

    Instant time() {
        return time;
    }

    List<Connection> sessions() {
        return sessions;
    }

    @Override
    public void close() {
        closed = true;
        Connection waiting = exporter;
        if (waiting != null) {
            try {
                // A server that waits for a transaction does not notice that its client has gone.
                waiting.unwrap(PGConnection.class).cancelQuery();
            } catch (SQLException e) {
                // It has ended already, or will with that transaction.
            }
            Postgres.abort(waiting);
        }
        sessions.forEach(Postgres::abort);
    }

    private void take(Postgres database, String purpose, Duration patience) {
        try (Connection replication = database.connectForReplication(purpose, new Properties())) {
            exporter = replication;
            if (!closed) {
                Export export = export(database, replication, patience);
                // Only now, so that loads which wait for a transaction or a free slot hold no connections.
                while (sessions.size() < SESSIONS && !closed) {
                    join(database, purpose, export);
                }
                place = export.place;
                time = Instant.now().truncatedTo(ChronoUnit.MICROS);
            }
        } catch (SQLException e) {
            failure = database.failure(DOING, e);
        } catch (RuntimeException | Error e) {
            failure = ProblemException.from(e);
        } finally {
            exporter = null;
            if (closed) {
                sessions.forEach(Postgres::abort);
            }
            finished.countDown();
        }
    }

    private void join(Postgres database, String purpose, Export export) throws SQLException {
        Properties properties = new Properties();
        PGProperty.SOCKET_TIMEOUT.set(properties, SILENCE_SECONDS);
        Connection session = database.connect(purpose, properties);
        sessions.add(session);
        Sql.execute(session, BEGIN);
        Sql.execute(session, "SET TRANSACTION SNAPSHOT " + Sql.literal(export.name) + "; SAVEPOINT chunk");
    }

    // It rightly waits for as long as a transaction stays open, so no timeout would do.
    private static Export export(Postgres database, Connection replication, Duration patience) throws SQLException {
        PostgresBackend backend = Watchdog.briefly(replication, () -> PostgresBackend.of(database, replication));
        try (Watchdog watchdog = Watchdog.start(backend, patience);
                Session.Watch unused = watchdog.watch()) {
            try {
                return createSlot(replication);
            } catch (SQLException e) {
                throw watchdog.verdict(DOING)
                        .map(problem -> problem.exception(e))
                        .orElseGet(() -> database.failure(DOING, e));
            }
        }
    }

    private static Export createSlot(Connection replication) throws SQLException {
        return Sql.query(
                        replication,
                        "CREATE_REPLICATION_SLOT millrace_load_" + Ids.next()
                                + " TEMPORARY LOGICAL pgoutput EXPORT_SNAPSHOT",
                        row -> new Export(
                                LogSequenceNumber.valueOf(row.getString("consistent_point"))
                                        .asLong(),
                                row.getString("snapshot_name")))
                .get(0);
    }
}
