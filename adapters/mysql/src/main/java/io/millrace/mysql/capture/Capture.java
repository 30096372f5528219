package io.millrace.mysql.capture;

import io.millrace.jdbc.log.BatchBuilder;
import io.millrace.jdbc.log.Loads;
import io.millrace.jdbc.log.Thresholds;
import io.millrace.jdbc.twoway.Echoes;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import io.millrace.mysql.binlog.BinaryLog;
import io.millrace.mysql.binlog.Commits;
import io.millrace.mysql.binlog.LogFaults;
import io.millrace.mysql.binlog.Mark;
import io.millrace.mysql.catalog.ListedTable;
import io.millrace.mysql.load.Loader;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weaves the log, the loads and the catalog's news into batches, for as long as its connections last. */
final class Capture implements AutoCloseable {
    private static final long BATCH_AGE = Duration.ofMillis(5).toNanos();
    private static final long BUSY_NAP = Duration.ofMillis(1).toNanos();
    private static final long IDLE_NAP = Duration.ofMillis(8).toNanos();
    private static final long QUIET = Duration.ofMillis(500).toNanos();

    private final BinaryLog log;
    private final String server;
    private final long heartbeat;
    private final BatchBuilder batch;
    private final Thresholds thresholds;
    private final TableFollower follower;
    private final Loads loads;
    private final Commits commits;
    private final @Nullable Loader loader;
    private final LogReader reader;
    private final Deque<Sample> samples = new ArrayDeque<>();
    private long sampledAt;
    private long yieldedAt = System.nanoTime();
    private long busyAt = yieldedAt;
    private long limit = Long.MAX_VALUE;
    private boolean positionDue;
    private boolean logsTurn;
    private List<Problem> problems = List.of();
    private int problemsRevision = -1;
    private @Nullable ProblemException failure;

    /** Everything committed by that time lies before that place. */
    private record Sample(Instant time, long place) {}

    Capture(Upstream upstream, BinlogPosition position, Start start, Duration heartbeat) {
        this.log = upstream.log();
        this.server = position.server();
        this.heartbeat = heartbeat.toNanos();
        this.sampledAt = System.nanoTime() - this.heartbeat;
        this.positionDue = start.position() == null;
        this.batch = new BatchBuilder(position.offset());
        this.thresholds = new Thresholds(position.thresholds());
        this.follower = new TableFollower(upstream, position, start, batch);
        this.loads = follower.loads();
        this.commits = new Commits(log, position.mark(), upstream.scratch());
        Loader loading = upstream.loader(commits, loads).orElse(null);
        this.loader = loading;
        Echoes echoes = new Echoes(upstream.capture().opposite());
        MappedTables tables = new MappedTables(follower, thresholds, echoes);
        Survey survey =
                new Survey(upstream, follower, tables, thresholds, loading == null ? table -> {} : loading::disturbed);
        this.reader = new LogReader(
                log,
                commits,
                batch,
                thresholds,
                tables,
                survey,
                echoes,
                loading == null ? change -> {} : loading::note);
    }

    /** See {@link Source#limit}. */
    void limit(long transactions) {
        limit = transactions;
    }

    Optional<Batch> poll(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        do {
            if (failure != null) {
                throw failure;
            }
            try {
                work(deadline);
            } catch (ProblemException e) {
                // What precedes the trouble is delivered first.
                failure = e;
            } catch (IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException e) {
                // A server can be told to write no checksums, so lengths and numbers may be anything.
                failure = LogFaults.malformed(log.describe(reader.passed().place()), e);
            }
            Instant caughtUpTo = failure == null ? caughtUpTo() : null;
            long now = System.nanoTime();
            // The slack lets the heartbeat of the next sample come first, as that one says how far we are.
            boolean due = failure == null && (positionDue || now - yieldedAt > heartbeat + heartbeat / 20);
            if (!batch.isEmpty() || caughtUpTo != null || due) {
                yieldedAt = now;
                positionDue = false;
                return Optional.of(new Batch(batch.take(), position().write(), caughtUpTo));
            }
        } while (System.nanoTime() - deadline < 0);
        return Optional.empty();
    }

    SourceReport report() {
        if (problemsRevision != follower.revision()) {
            problemsRevision = follower.revision();
            problems = follower.problems();
        }
        if (loader == null || !loads.active()) {
            return new SourceReport(problems, List.of());
        }
        Map<TableName, ListedTable> listed = follower.catalog().inventory().tables();
        return new SourceReport(
                Stream.concat(problems.stream(), loader.problem().stream()).toList(),
                loads.report(name -> Optional.ofNullable(listed.get(name))
                        .map(ListedTable::estimatedRows)
                        .orElse(0L)));
    }

    @Override
    public void close() {
        if (loader != null) {
            loader.close();
        }
        commits.close();
        reader.close();
    }

    private void work(long deadline) throws InterruptedException {
        if (System.nanoTime() - sampledAt >= heartbeat) {
            sample();
        }
        boolean busy = false;
        if (reader.betweenTransactions()) {
            follower.settle(reader.passed().place());
            busy = load(false);
        }
        if (busy && !batch.isEmpty()) {
            // The log gets its turn all the same, once the loaded rows have gone.
            logsTurn = true;
            return;
        }
        LogReader.Stop stop = follow();
        logsTurn = false;
        if (busy || stop == LogReader.Stop.BATCH_DUE || !batch.isEmpty()) {
            busyAt = System.nanoTime();
        } else if (!reader.betweenTransactions() || !load(true)) {
            long nap = System.nanoTime() - busyAt > QUIET && !loads.active() ? IDLE_NAP : BUSY_NAP;
            LockSupport.parkNanos(Math.min(nap, deadline - System.nanoTime()));
        }
    }

    private boolean load(boolean wait) throws InterruptedException {
        if (loader == null || logsTurn || !batch.isEmpty()) {
            return false;
        }
        boolean loading = loads.active();
        boolean moved = loader.advance(reader.passed().place(), follower.catalog()::current, wait);
        if (loading && !loads.active()) {
            sample();
        }
        return moved;
    }

    private LogReader.Stop follow() {
        long until = System.nanoTime() + BATCH_AGE;
        LogReader.Stop stop = null;
        while (stop == null) {
            stop = limited() ? LogReader.Stop.AT_LIMIT : reader.read(loader == null ? Long.MAX_VALUE : loader.limit());
            stop = stop == null && System.nanoTime() - until >= 0 ? LogReader.Stop.BATCH_DUE : stop;
        }
        if (reader.betweenTransactions()) {
            follower.settle(reader.passed().place());
            follower.catalog().lookIfDue();
        }
        return stop;
    }

    private boolean limited() {
        return batch.transactions() >= limit && !loads.active() && reader.betweenTransactions();
    }

    private void sample() {
        sampledAt = System.nanoTime();
        Instant time = Instant.now();
        long place = log.end();
        if (!samples.isEmpty() && samples.getLast().place == place) {
            samples.removeLast();
        }
        samples.add(new Sample(time, place));
    }

    private @Nullable Instant caughtUpTo() {
        Instant time = null;
        if (!loads.active() && !batch.isSplit() && (follower.catalog().settled() || limited())) {
            while (!samples.isEmpty() && (reader.reached(samples.getFirst().place) || limited())) {
                time = samples.remove().time;
            }
        }
        return time;
    }

    private BinlogPosition position() {
        Mark passed = reader.passed();
        return new BinlogPosition(
                server,
                log.describe(passed.place()),
                passed,
                batch.offset(),
                follower.selection().tables().stream()
                        .map(TablePattern::toString)
                        .toList(),
                follower.selection().exclude().stream()
                        .map(TablePattern::toString)
                        .toList(),
                follower.known(),
                thresholds.stored(),
                loads.stored());
    }
}
