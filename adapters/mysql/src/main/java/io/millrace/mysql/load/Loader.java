package io.millrace.mysql.load;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.log.Loads;
import io.millrace.jdbc.log.load.Scan;
import io.millrace.model.Change;
import io.millrace.model.TableName;
import io.millrace.mysql.MySql;
import io.millrace.mysql.binlog.Commits;
import io.millrace.mysql.binlog.ServerLog;
import io.millrace.mysql.catalog.ListedTable;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries out the load, in one {@link Window} after another. */
public final class Loader implements AutoCloseable {
    private static final long PAUSE = Duration.ofMillis(500).toNanos();
    // Waiting for a lock keeps the application's writes waiting too.
    private static final long PAUSE_AFTER_LOCKING = Duration.ofSeconds(5).toNanos();
    private static final long PATIENCE = Duration.ofSeconds(10).toNanos();
    private static final long BETWEEN_LOOKS = Duration.ofMillis(5).toNanos();

    private static final Problem COMMIT_WAITING = Problem.passing(
            "open-transaction",
            "the load waits for a transaction that is in the log and has yet to commit",
            "Look for it with SHOW PROCESSLIST; it may be waiting for a semi-synchronous replica.");

    private final String pipeline;
    private final MySql server;
    private final Connection session;
    private final ServerLog log;
    private final Commits commits;
    private final Loads loads;
    private volatile @Nullable Window window;
    private @Nullable Fence fence;
    private @Nullable Problem problem;
    private long endToReach;
    private long openedAt;
    private long notBefore = System.nanoTime();

    public Loader(String pipeline, MySql server, Connection session, ServerLog log, Commits commits, Loads loads) {
        this.pipeline = pipeline;
        this.server = server;
        this.session = session;
        this.log = log;
        this.commits = commits;
        this.loads = loads;
    }

    /** No transaction that ends beyond this place may be given out for now. */
    public long limit() {
        Window open = window;
        return open == null ? Long.MAX_VALUE : open.limit();
    }

    /** Every logged change that is given out must pass here. */
    public void note(Change change) {
        Window open = window;
        if (open != null) {
            open.note(change);
        }
    }

    /** A statement has done something to the table. */
    public void disturbed(TableName table) {
        Window open = window;
        if (open != null) {
            open.spoil(table);
        }
    }

    /**
     * Gives out at most one batch of rows. Called between transactions, with an empty batch.
     *
     * @param tables each one's shape where the log stands; empty if the catalog does not show that
     * @return whether it got any further
     */
    public boolean advance(long passed, Function<TableName, Optional<ListedTable>> tables, boolean wait)
            throws InterruptedException {
        Window open = window;
        if (open != null && (open.spoilt() || !loads.active())) {
            close();
            return true;
        }
        if (!loads.active() || System.nanoTime() - notBefore < 0) {
            return false;
        }
        try {
            if (open == null) {
                return open(passed, tables);
            }
            return open.started() ? read(open, passed, wait) : start(open);
        } catch (SQLException e) {
            throw server.failure("begin the load", e);
        } catch (ProblemException e) {
            // The log need not stop for the want of a connection or a table.
            if (e.lasting()) {
                throw e;
            }
            retryLater(e.problem(), PAUSE);
            return false;
        }
    }

    /** Why the load is not moving, if it is not. */
    public Optional<Problem> problem() {
        return loads.active() ? Optional.ofNullable(problem) : Optional.empty();
    }

    /** Gives up what has been read and not given out. Any thread may call it. */
    @Override
    public void close() {
        Window open = window;
        window = null;
        if (open != null) {
            open.close();
        }
    }

    // While the log is far behind, a window would only fill up with keys.
    private boolean open(long passed, Function<TableName, Optional<ListedTable>> tables) {
        endToReach = endToReach == 0 ? log.end() : endToReach;
        if (passed < endToReach) {
            return false;
        }
        List<TableName> left =
                loads.remainders().stream().map(Loads.Remainder::table).toList();
        List<ListedTable> ready =
                left.stream().flatMap(name -> tables.apply(name).stream()).toList();
        if (ready.isEmpty()) {
            loads.endIfComplete();
            problem = left.isEmpty() ? null : unseen(left.get(0));
            notBefore = System.nanoTime() + BETWEEN_LOOKS;
            return false;
        }
        List<ListedTable> keyed =
                ready.stream().filter(table -> !table.key().isEmpty()).toList();
        keyed.forEach(table -> loads.reading(table.shape()));
        Map<TableName, Loads.Remainder> remainders = new HashMap<>();
        loads.remainders().forEach(remainder -> remainders.put(remainder.table(), remainder));
        window = new Window(
                server,
                loads,
                (keyed.isEmpty() ? ready.subList(0, 1) : keyed)
                        .stream()
                                .map(table ->
                                        new TableScan(server, log, table, requireNonNull(remainders.get(table.name()))))
                                .toList());
        fence = new Fence(session, commits);
        openedAt = System.nanoTime();
        endToReach = 0;
        return true;
    }

    private boolean start(Window open) throws SQLException {
        // On MySQL the lock on a table with no key does the fence's work.
        if ((open.exact() && !MySql.isMariaDb(session)) || requireNonNull(fence).passed()) {
            open.start(pipeline);
            problem = null;
            return true;
        }
        problem = System.nanoTime() - openedAt > PATIENCE ? COMMIT_WAITING : null;
        notBefore = System.nanoTime() + BETWEEN_LOOKS;
        return false;
    }

    private boolean read(Window open, long passed, boolean wait) throws InterruptedException {
        boolean moved = open.advance(passed, log.describe(passed), wait);
        if (open.finished()) {
            close();
            loads.endIfComplete();
            open.abandoned()
                    .ifPresent(table -> retryLater(Scan.held(table), open.exact() ? PAUSE_AFTER_LOCKING : PAUSE));
        }
        return moved;
    }

    private void retryLater(Problem cause, long pause) {
        problem = cause;
        notBefore = System.nanoTime() + pause;
        close();
    }

    private static Problem unseen(TableName table) {
        return Problem.passing(
                "load-waiting",
                "the load waits for table " + table
                        + ", which is being altered or is hidden from the connection's user",
                "If this goes on, grant SELECT on it and start Millrace again, or exclude it.");
    }
}
