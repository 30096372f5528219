package io.millrace.listener;

import static java.util.Objects.requireNonNull;

import io.millrace.leg.Source;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Yields what a {@link Listener} prepares on a thread of its own, and heartbeats while that reads a large file. */
final class FilesSource implements Source {
    private final Listening listening;
    private final LongSupplier backlog;
    private @Nullable Running running;
    private SourceReport shown = SourceReport.NOTHING;

    private static final class Running {
        final Handoff handoff;
        final Thread thread;
        Position position;
        long nextBeat = System.nanoTime();

        Running(Handoff handoff, Thread thread, Position position) {
            this.handoff = handoff;
            this.thread = thread;
            this.position = position;
        }
    }

    FilesSource(Listening listening, LongSupplier backlog) {
        this.backlog = backlog;
        this.listening = listening;
    }

    @Override
    public void requireFirstRun() {
        try {
            Resumption.requireUnused(listening.state());
        } catch (IOException e) {
            throw listening.explain(e);
        }
    }

    @Override
    public void open(Start start) {
        Listener listener = Listener.open(listening, start, backlog);
        Thread thread = new Thread(listener::run, listening.pipeline() + " files");
        thread.setDaemon(true);
        running = new Running(listener.handoff(), thread, listener.start().stored());
        thread.start();
    }

    @Override
    public Optional<Batch> poll(Duration timeout) {
        Running open = requireNonNull(running);
        boolean beatDue = System.nanoTime() - open.nextBeat >= 0;
        boolean ready = open.handoff.awaitBatch(beatDue ? Duration.ZERO : timeout);
        SourceReport current = listening.troubles().report();
        if (!current.equals(shown)) {
            // A run that ends when it has caught up must know of a rejected file by then.
            shown = current;
            return Optional.empty();
        }
        if (!ready && !beatDue) {
            return Optional.empty();
        }
        Batch batch = ready ? open.handoff.take() : Batch.heartbeat(open.position, null);
        open.position = batch.position();
        open.nextBeat = System.nanoTime() + HEARTBEAT.toNanos();
        return Optional.of(batch);
    }

    @Override
    public void acknowledge(Position position) {
        requireNonNull(running).handoff.acknowledge(FilePosition.of(position).completed());
    }

    @Override
    public SourceReport report() {
        return shown;
    }

    /** Returns when every acknowledged file has been discarded. */
    @Override
    public void close() {
        if (running != null) {
            running.handoff.close();
            try {
                running.thread.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
