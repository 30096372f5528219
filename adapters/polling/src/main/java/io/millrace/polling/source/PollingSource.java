package io.millrace.polling.source;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.leg.Source;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns the connection of a source that needs no log, and words its failures. */
final class PollingSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(PollingSource.class);

    private final Capture capture;
    private final Method method;
    private final Runnable firstRunCheck;
    private Leases.@Nullable Lease ownership;
    private @Nullable SourceDatabase database;
    private @Nullable Detector detector;
    private @Nullable Rounds rounds;

    PollingSource(Capture capture, Method method, Runnable firstRunCheck) {
        this.capture = capture;
        this.method = method;
        this.firstRunCheck = firstRunCheck;
    }

    @Override
    public void requireFirstRun() {
        firstRunCheck.run();
    }

    @Override
    public void open(Start start) {
        Position position = start.position();
        PollPosition stored = position == null ? null : PollPosition.FORMAT.read(position.text());
        // A process that freezes while it deletes delivered changes would otherwise keep their locks.
        ownership = capture.dialect()
                .locks(capture.connection())
                .filter(locks -> method.deletesDelivered())
                .map(locks ->
                        capture.leases().of(capture.connection(), locks).take("the source of " + capture.pipeline()))
                .orElse(null);
        database = capture.connect();
        try (Session.Watch unused = database.watch()) {
            if (ownership != null) {
                ownership.enlist(database.session().connection());
                database.commit();
            }
            detector = method.detector(database);
            try (Session.Watch unusedPause = database.workAlone()) {
                start.confirm().run();
            }
            detector.open(stored == null ? null : stored.mark());
            rounds = new Rounds(database, capture, method, detector, start, stored);
        } catch (SQLException e) {
            throw database.session().failure("begin to capture", e);
        }
    }

    @Override
    public Optional<Batch> poll(Duration timeout) {
        Rounds open = requireNonNull(rounds);
        Optional<Batch> batch;
        try (Session.Watch unused = requireNonNull(database).watch()) {
            batch = open.next();
        } catch (SQLException e) {
            throw explained(open, e);
        } catch (IOException e) {
            throw capture.failure(e);
        }
        if (batch.isEmpty() && !open.isBusy()) {
            LockSupport.parkNanos(timeout.toNanos());
        }
        return batch;
    }

    @Override
    public void acknowledge(Position position) {
        try (Session.Watch unused = requireNonNull(database).watch()) {
            requireNonNull(detector)
                    .acknowledge(PollPosition.FORMAT.read(position.text()).mark());
        } catch (SQLException e) {
            throw session().failure("delete the changes that have been delivered", e);
        }
    }

    @Override
    public SourceReport report() {
        return rounds == null ? SourceReport.NOTHING : rounds.report();
    }

    @Override
    public void close() {
        for (AutoCloseable part : new @Nullable AutoCloseable[] {database, rounds, detector, ownership}) {
            try {
                if (part != null) {
                    part.close();
                }
            } catch (Exception e) {
                LOG.debug("closing the source of {}", capture.pipeline(), e);
            }
        }
    }

    private ProblemException explained(Rounds open, SQLException cause) {
        ProblemException failure = session().failure("read changes", cause);
        try {
            if (failure.lasting()) {
                open.requireUnaltered();
            }
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    private Session session() {
        return requireNonNull(database).session();
    }
}
