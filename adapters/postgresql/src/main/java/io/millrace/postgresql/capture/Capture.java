package io.millrace.postgresql.capture;

import io.millrace.jdbc.log.BatchBuilder;
import io.millrace.jdbc.log.Loads;
import io.millrace.jdbc.twoway.Echoes;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.load.Loader;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weaves the log, the loads and the catalog's news into batches, for as long as its connections last. */
final class Capture implements AutoCloseable {
    private static final long BATCH_AGE = Duration.ofMillis(5).toNanos();
    private static final long IDLE_NAP = Duration.ofMillis(8).toNanos();
    private static final long QUIET = Duration.ofMillis(500).toNanos();

    private final SourceDatabase database;
    private final LogStream stream;
    private final String server;
    private final long heartbeat;
    private final BatchBuilder batch;
    private final TableFollower follower;
    private final Loads loads;
    private final Loader loader;
    private final Relations relations;
    private final Overlap overlap;
    private final LogReader log;
    private final Deque<Sample> samples = new ArrayDeque<>();
    private final Deque<Given> given = new ArrayDeque<>();
    private long lookedAt;
    private long yieldedAt = System.nanoTime();
    private long busyAt = yieldedAt;
    private long peekedAt = yieldedAt;
    private boolean positionDue;

    /** Everything committed by that time lies before that place. */
    private record Sample(Instant time, long place) {}

    private record Given(Position position, long place) {}

    Capture(SourceDatabase database, LogStream stream, long slotPlace, LogPosition position, Start start, Pace pace)
            throws SQLException {
        this.database = database;
        this.stream = stream;
        this.server = position.server();
        this.heartbeat = pace.heartbeat().toNanos();
        this.lookedAt = System.nanoTime() - heartbeat;
        this.batch = new BatchBuilder(position.offset());
        this.follower = new TableFollower(database, position, start, batch);
        this.loads = follower.loads();
        this.loader = new Loader(
                database.postgres(),
                database.capture().pipeline(),
                database.catalog(),
                loads,
                pace.round(),
                pace.silence());
        this.relations = new Relations(database, follower);
        this.overlap = new Overlap(stream, relations, slotPlace, position);
        this.log = new LogReader(
                stream,
                position,
                batch,
                follower,
                relations,
                new Echoes(database.capture().opposite()));
        this.positionDue = start.position() == null;
    }

    /** See {@link Source#limit}. */
    void limit(long transactions) {
        log.limit(transactions);
    }

    Optional<Batch> poll(Duration timeout) throws SQLException, InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        if (!overlap.pass(deadline)) {
            keepAlive();
            return Optional.empty();
        }
        do {
            if (loader.inRound()) {
                load();
            } else {
                follow(deadline);
            }
            Instant caughtUpTo = caughtUpTo();
            long now = System.nanoTime();
            // The slack lets the heartbeat of the next look come first, as that one says how far we are.
            boolean heartbeatDue = now - yieldedAt > heartbeat + heartbeat / 20;
            if (!batch.isEmpty() || caughtUpTo != null || positionDue || heartbeatDue) {
                return Optional.of(close(caughtUpTo, now));
            }
        } while (System.nanoTime() - deadline < 0);
        return Optional.empty();
    }

    void keepAlive() throws SQLException {
        stream.ping(false);
        // A server that is shutting down waits for the log's reader, and says so only by ending other sessions.
        if (System.nanoTime() - lookedAt > 2 * heartbeat) {
            lookedAt = System.nanoTime() - heartbeat;
            database.flushedLog();
        }
    }

    @SuppressWarnings("ReferenceEquality") // The very object comes back, and its text is long.
    void acknowledge(Position position) {
        if (given.stream().anyMatch(next -> next.position == position)) {
            while (given.getFirst().position != position) {
                given.remove();
            }
            stream.confirm(given.remove().place);
        }
    }

    SourceReport report() {
        if (!loads.active() && follower.problems().isEmpty()) {
            return SourceReport.NOTHING;
        }
        return new SourceReport(
                Stream.concat(follower.problems().stream(), loader.problem().stream())
                        .toList(),
                loads.report(name -> database.catalog()
                        .table(name)
                        .map(CatalogTable::estimatedRows)
                        .orElse(0L)));
    }

    @Override
    public void close() {
        loader.close();
    }

    private void follow(long deadline) throws SQLException, InterruptedException {
        if (System.nanoTime() - lookedAt >= heartbeat) {
            look();
        }
        follower.settle();
        long limit = batch.isSplit() ? Loader.NO_LIMIT : loader.limit(log.lastBegun());
        LogReader.Stop stop = log.read(limit, System.nanoTime() + BATCH_AGE);
        // What a split transaction has brought to light is stored with its last segment.
        follower.settle();
        follower.passed(log.passed());
        stream.ping(stop == LogReader.Stop.NOTHING_WAITING);
        if (log.betweenTransactions() && loader.waitsAt(log.passed(), log.lastBegun())) {
            look();
            relations.followRenamedSchemas();
            loader.startRound();
        } else if ((stop != LogReader.Stop.NOTHING_WAITING && !log.limited()) || !batch.isEmpty()) {
            busyAt = System.nanoTime();
        } else if (System.nanoTime() - busyAt > QUIET) {
            LockSupport.parkNanos(Math.min(IDLE_NAP, deadline - System.nanoTime()));
        }
    }

    private void load() throws SQLException, InterruptedException {
        keepAlive();
        if (loader.shouldYield() && System.nanoTime() - peekedAt > heartbeat / 10) {
            peekedAt = System.nanoTime();
            if (log.read(0, peekedAt) == LogReader.Stop.AT_LIMIT) {
                loader.endRound();
                return;
            }
        }
        loader.advance();
        if (!loads.active()) {
            lookedAt = System.nanoTime() - heartbeat;
        }
    }

    private void look() throws SQLException {
        lookedAt = System.nanoTime();
        Instant time = Instant.now();
        follower.look();
        long place = database.endOfLog();
        follower.seenBy(place);
        if (follower.settled()) {
            if (!samples.isEmpty() && samples.getLast().place == place) {
                samples.removeLast();
            }
            samples.add(new Sample(time, place));
        }
    }

    private @Nullable Instant caughtUpTo() {
        Instant time = null;
        if (!loads.active() && !batch.isSplit() && follower.settled()) {
            while (!samples.isEmpty() && (samples.getFirst().place <= log.passed() || log.limited())) {
                time = samples.remove().time;
            }
        }
        return time;
    }

    private Batch close(@Nullable Instant caughtUpTo, long now) {
        Position position = follower.position(
                        server, log.passed(), log.lastWithRows(), log.messagesGiven(), log.thresholds())
                .write();
        given.add(new Given(position, log.passed()));
        yieldedAt = now;
        positionDue = false;
        return new Batch(batch.take(), position, caughtUpTo);
    }
}
