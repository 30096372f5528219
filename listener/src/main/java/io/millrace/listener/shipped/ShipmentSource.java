package io.millrace.listener.shipped;

import static java.util.Objects.requireNonNull;

import io.millrace.files.flat.manifest.Manifest;
import io.millrace.files.flat.manifest.ManifestName;
import io.millrace.files.flat.spool.Directories;
import io.millrace.leg.Source;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.Position;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Yields sets in the order of their numbers, each once all of it has arrived. It waits at a gap, and reports it. */
final class ShipmentSource implements Source {
    private final Shipments shipments;
    private final Admission admission;
    private @Nullable DropDirectory drop;
    private @Nullable Clearing clearing;
    private @Nullable Arrivals backlog;
    private @Nullable SetReader reading;
    private @Nullable Problem obstacle;
    private @Nullable Instant caughtUpTo;
    private SourceReport report = SourceReport.NOTHING;
    private Place place = Place.of(null);
    private long obstacleSince;
    private long nextLook = System.nanoTime();
    private long nextBeat = System.nanoTime();

    ShipmentSource(Shipments shipments) {
        this.shipments = shipments;
        this.admission = new Admission(shipments.copies);
    }

    @Override
    public void open(Start start) {
        place = Place.of(start.position());
        drop = shipments.connect();
        clearing = new Clearing(shipments.settings, drop, place);
        ManifestName skipTo = shipments.skipTo;
        if (skipTo != null && !skipTo.equals(place.set()) && !place.isPast(skipTo)) {
            place = new Place(skipTo, 0);
        }
    }

    @Override
    public Optional<Batch> poll(Duration timeout) {
        try {
            keepAlive();
            if (caughtUpTo == null && reading == null && System.nanoTime() - nextLook >= 0) {
                look();
                // A run that ends when it has caught up must have the report first.
                return Optional.empty();
            }
            if (reading != null) {
                return Optional.of(read(reading));
            }
            if (caughtUpTo != null || System.nanoTime() - nextBeat >= 0) {
                Batch heartbeat = Batch.heartbeat(place.stored(), caughtUpTo);
                caughtUpTo = null;
                nextBeat = System.nanoTime() + HEARTBEAT.toNanos();
                return Optional.of(heartbeat);
            }
            LockSupport.parkNanos(timeout.toNanos());
            return Optional.empty();
        } catch (IOException e) {
            throw shipments.explain(e);
        }
    }

    @Override
    public void keepAlive() {
        try {
            requireNonNull(drop).keepAlive();
        } catch (UncheckedIOException e) {
            throw shipments.explain(e);
        }
    }

    @Override
    public void acknowledge(Position position) {
        try {
            requireNonNull(clearing).acknowledge(Place.of(position));
        } catch (IOException e) {
            throw shipments.explain(e);
        }
    }

    @Override
    public SourceReport report() {
        return report;
    }

    @Override
    public void close() {
        if (drop != null) {
            drop.close();
        }
        try {
            if (reading != null) {
                reading.close();
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ShipmentSource.class).debug("closing a shipped file", e);
        }
    }

    private Batch read(SetReader reader) throws IOException {
        List<Entry> entries = reader.next();
        place = reader.place();
        if (reader.finished()) {
            reading = null;
            Directories.clear(shipments.copies);
        }
        return new Batch(entries, place.stored(), null);
    }

    private void look() throws IOException {
        Instant begun = Instant.now();
        Clearing clear = requireNonNull(clearing);
        // One listing serves all the sets that are whole in it.
        Arrivals earlier = backlog;
        Arrivals arrivals = earlier == null ? new Arrivals(requireNonNull(drop)) : earlier;
        if (earlier == null && clear.sweep(arrivals)) {
            return;
        }
        Admission.Verdict verdict = admission.next(arrivals, place);
        Manifest whole = verdict.whole();
        backlog = whole == null ? null : arrivals;
        if (whole == null && earlier != null) {
            return;
        }
        if (whole != null) {
            clear.expect(whole);
            reading = new SetReader(whole, admission::copy, place.passed());
            obstacle = null;
            report = SourceReport.NOTHING;
        } else if (place.passed() > 0) {
            // No source may say that it has caught up inside a transaction.
            throw Problem.passing(
                            "missing-file",
                            "the set of " + place.set() + " was begun, and is no longer there whole",
                            "Ship that manifest and its files again.")
                    .exception();
        } else {
            waitAt(verdict.obstacle() == null ? clear.unlisted(arrivals).orElse(null) : verdict.obstacle(), begun);
        }
    }

    /** Files arrive in any order, so an obstacle counts only once it has stood for the settling time. */
    private void waitAt(@Nullable Problem found, Instant begun) {
        long now = System.nanoTime();
        obstacleSince = Objects.equals(found, obstacle) ? obstacleSince : now;
        obstacle = found;
        long unsettled = found == null
                ? 0
                : obstacleSince + shipments.settings.settleTime().toNanos() - now;
        long interval = shipments.settings.pollInterval().toNanos();
        nextLook = now + (unsettled > 0 ? Math.min(unsettled, interval) : interval);
        if (unsettled <= 0) {
            report = found == null ? SourceReport.NOTHING : new SourceReport(List.of(found), List.of());
            caughtUpTo = begun;
        }
    }
}
