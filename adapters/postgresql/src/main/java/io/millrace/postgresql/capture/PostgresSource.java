package io.millrace.postgresql.capture;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.log.LogCapture;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.leg.Source;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.postgresql.AdvisoryLocks;
import io.millrace.postgresql.Postgres;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Connects to PostgreSQL, proves that the bookmark can be continued there, and runs a {@link Capture}. */
final class PostgresSource implements Source {
    private final LogCapture settings;
    private final Postgres postgres;
    private final Pace pace;
    private volatile @Nullable SourceDatabase database;
    private volatile @Nullable LogStream stream;
    private volatile @Nullable Capture capture;
    private volatile Leases.@Nullable Lease ownership;
    private volatile boolean atRest;

    PostgresSource(LogCapture settings, Pace pace) {
        this.settings = settings;
        this.postgres = new Postgres(settings.connection());
        this.pace = pace;
    }

    @Override
    public void requireFirstRun() {
        try (SourceDatabase source = new SourceDatabase(settings)) {
            ProblemException.throwIfAny(new Preflight(source).problems());
            FirstStart first = new FirstStart(source, settings.starts());
            first.requireReachable();
            if (source.slot().state().isPresent() && !first.keepsSlot()) {
                throw Problem.lasting(
                                "earlier-run",
                                settings.connection() + " has the replication slot "
                                        + source.slot().name() + " of an earlier run, but its bookmark is lost",
                                "If another installation uses that slot, give this pipeline another name. Otherwise bring"
                                        + " back the broker's data or the target that held the bookmark, or reload with"
                                        + " 'millrace refresh'.")
                        .exception();
            }
        } catch (SQLException e) {
            throw postgres.failure("check the server", e);
        }
    }

    @Override
    public void open(Start start) {
        Leases.Lease lease = settings.leases()
                .of(settings.connection(), new AdvisoryLocks(postgres))
                .take("the replication slot " + Slot.nameFor(settings.pipeline()));
        ownership = lease;
        try {
            SourceDatabase source = new SourceDatabase(settings);
            database = source;
            Position bookmark = start.position();
            FirstStart first = new FirstStart(source, settings.starts().anew(start));
            long firstPlace = 0;
            if (bookmark == null) {
                // This replaces the slot, which must not be one that another process has made meanwhile.
                lease.enlist(source.session());
                start.confirm().run();
                firstPlace = first.prepare();
                lease.discharge(source.session());
            }
            LogStream log = new LogStream(postgres, settings.pipeline(), pace.silence());
            stream = log;
            log.enlistUnder(lease);
            String server = log.identity();
            LogPosition position = bookmark == null
                    ? LogPosition.first(server, firstPlace, first.thresholds())
                    : LogPosition.of(bookmark);
            requireSameServer(source, server, position);
            source.slot().requireUsable();
            log.start(source.slot().name(), source.capture().opposite() != null);
            long slotPlace = source.slot().requireNotPast(position.place());
            capture = new Capture(source, log, slotPlace, position, start, pace);
        } catch (SQLException e) {
            throw postgres.failure("start to read the log", e);
        }
    }

    @Override
    public void limit(long transactions) {
        requireNonNull(capture).limit(transactions);
    }

    @Override
    public Optional<Batch> poll(Duration timeout) {
        atRest = false;
        try {
            Optional<Batch> batch = requireNonNull(capture).poll(timeout);
            atRest = true;
            return batch;
        } catch (SQLException e) {
            throw lost(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    @Override
    public void keepAlive() {
        atRest = false;
        try {
            requireNonNull(capture).keepAlive();
            atRest = true;
        } catch (SQLException e) {
            throw lost(e);
        }
    }

    @Override
    public void acknowledge(Position position) {
        requireNonNull(capture).acknowledge(position);
    }

    @Override
    public SourceReport report() {
        Capture running = capture;
        return running == null ? SourceReport.NOTHING : running.report();
    }

    @Override
    public void close() {
        Capture running = capture;
        LogStream log = stream;
        SourceDatabase source = database;
        if (running != null) {
            running.close();
        }
        if (log != null) {
            log.close(atRest);
        }
        if (source != null && atRest) {
            source.close();
        } else if (source != null) {
            Postgres.abort(source.session());
        }
        Leases.Lease lease = ownership;
        if (lease != null) {
            lease.close();
        }
    }

    /** A server that is shutting down waits for the log's connection, which must not wait in turn for a busy sink. */
    private ProblemException lost(SQLException cause) {
        requireNonNull(stream).close(false);
        return postgres.failure("read the log", cause);
    }

    private void requireSameServer(SourceDatabase source, String server, LogPosition position) throws SQLException {
        if (!server.equals(position.server())) {
            throw Slot.positionGone(settings.connection() + " is another server or database, or was restored or"
                    + " promoted: it is " + server + ", and the bookmark is for " + position.server());
        }
        if (source.flushedLog() < position.place()) {
            throw Slot.positionGone(
                    settings.connection() + " was restored: its log ends before the bookmark at " + position.lsn());
        }
    }
}
