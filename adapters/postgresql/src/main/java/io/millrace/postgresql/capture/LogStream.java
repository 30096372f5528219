package io.millrace.postgresql.capture;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.ownership.Leases;
import io.millrace.postgresql.Postgres;
import io.millrace.postgresql.Sql;
import io.millrace.problem.Problem;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGProperty;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;

/** The replication connection: it reads pgoutput's messages, confirms places, and notices a server gone silent. */
final class LogStream {
    private static final long PING = Duration.ofSeconds(1).toNanos();
    private static final long CONFIRM = Duration.ofMillis(100).toNanos();

    private final Postgres database;
    private final Duration silence;
    private final Traffic traffic = new Traffic();
    private final Connection connection;
    private @Nullable PGReplicationStream stream;
    private @Nullable ByteBuffer held;
    private boolean unconfirmed;
    private long pingedAt = System.nanoTime();
    private long heardBytes;
    private long silentFor;

    LogStream(Postgres database, String pipeline, Duration silence) {
        this.database = database;
        this.silence = silence;
        this.connection = FillingSockets.connect(traffic, properties -> {
            PGProperty.SOCKET_TIMEOUT.set(properties, (int) silence.toSeconds());
            return database.connectForReplication(pipeline + " log", properties);
        });
    }

    /** A frozen process would otherwise keep the slot until the server's patience ends. */
    void enlistUnder(Leases.Lease lease) throws SQLException {
        lease.enlist(connection);
    }

    /** Differs for another server, another database, and a server that was restored or promoted. */
    String identity() throws SQLException {
        String system = Sql.query(
                        connection,
                        "IDENTIFY_SYSTEM",
                        row -> "system " + row.getString("systemid") + ", timeline " + row.getString("timeline"))
                .get(0);
        return system + ", database "
                + Sql.query(
                                connection,
                                "SELECT oid FROM pg_database WHERE datname = current_database()",
                                row -> row.getString(1))
                        .get(0);
    }

    /** Starts with the first transaction that the slot has not had confirmed. */
    void start(String slot, boolean withMessages) throws SQLException {
        // The server is then heard at half this interval even while it decodes a transaction that is not for us.
        Sql.execute(connection, "SET wal_sender_timeout = " + silence.toMillis());
        stream = connection
                .unwrap(PGConnection.class)
                .getReplicationAPI()
                .replicationStream()
                .logical()
                .withSlotName(slot)
                .withSlotOption("proto_version", 1)
                .withSlotOption("publication_names", slot)
                .withSlotOption("messages", withMessages)
                .withAutomaticFlush(false)
                .withStatusInterval((int) silence.toMillis(), TimeUnit.MILLISECONDS)
                .start();
    }

    /** The next message, or null if none comes within a few milliseconds. */
    @Nullable
    ByteBuffer read() throws SQLException {
        ByteBuffer message = held != null ? held.rewind() : stream().readPending();
        held = null;
        return message;
    }

    /** Makes the message that was last read the next one again. */
    void putBack(ByteBuffer message) {
        held = message;
    }

    /** Between transactions, a place before which every commit has been read. */
    long serverPlace() {
        return stream().getLastReceiveLSN().asLong();
    }

    /** Lets the server forget what lies before the place. */
    void confirm(long place) {
        stream().setFlushedLSN(LogSequenceNumber.valueOf(place));
        stream().setAppliedLSN(LogSequenceNumber.valueOf(place));
        unconfirmed = true;
    }

    /**
     * Tells the server that we live, and what is confirmed. Must be called often.
     *
     * @param listening whether everything that has arrived has been read, so that silence is the server's
     */
    void ping(boolean listening) throws SQLException {
        long waited = System.nanoTime() - pingedAt;
        if (waited < (unconfirmed ? CONFIRM : PING)) {
            return;
        }
        if (traffic.received() != heardBytes) {
            heardBytes = traffic.received();
            silentFor = 0;
        } else if (listening && heardBytes > 0) {
            silentFor += Math.min(waited, 2 * PING);
        }
        if (silentFor > silence.toNanos()) {
            throw Problem.passing(
                            "log-silent",
                            database.connection() + ": the server has not answered for " + silence.toSeconds() + "s",
                            "Check the network between Millrace and the server.")
                    .exception();
        }
        sendStatus();
    }

    /** @param sound whether the connection is known to work, and no thread is using it */
    void close(boolean sound) {
        try {
            if (sound && unconfirmed) {
                sendStatus();
            }
        } catch (SQLException e) {
            // The next start confirms its bookmark.
        }
        // Ending the stream in order would first read the rest of a transaction, however large.
        Postgres.abort(connection);
    }

    private void sendStatus() throws SQLException {
        stream().forceUpdateStatus();
        traffic.prompted();
        pingedAt = System.nanoTime();
        unconfirmed = false;
    }

    private PGReplicationStream stream() {
        return requireNonNull(stream);
    }
}
