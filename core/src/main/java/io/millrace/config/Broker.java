package io.millrace.config;

import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.model.Position;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.Optional;

/** Holds the queues between a pipeline's capture leg and its delivery legs. Any thread may call. */
public interface Broker extends AutoCloseable {
    String describe();

    /** Starts an embedded broker now rather than on first use. */
    void start();

    /**
     * A new sink for the capture leg, which copies each entry to the queue of each target in its audience. A target gets
     * nothing until a {@link io.millrace.model.StreamStart} for it has come.
     */
    Sink fanOut(String pipeline, List<TargetQueue> targets);

    /** A new source for a delivery leg. A message ends its poll at once, however long the timeout. */
    Source reader(String pipeline, String target);

    /** The position from which a {@link #reader} discards whatever comes before the start of the given stream. */
    Position awaiting(String stream);

    /** A position of a {@link #reader}, for people. */
    String describe(Position position);

    /** The checkpoint queue of a target that delivers at least once. */
    Checkpoints checkpoints(String pipeline, String target);

    /** Empty if processes cannot call each other through this broker. */
    default Optional<Switchboard> switchboard() {
        return Optional.empty();
    }

    Backlog backlog(String pipeline, String target);

    /** Every problem of login and settings. Changes nothing, and starts no embedded broker. */
    List<Problem> check(String pipeline, List<TargetQueue> targets);

    /** The queues and settings that the pipeline needs. Changes nothing, and starts no embedded broker. */
    List<String> plan(String pipeline, List<TargetQueue> targets);

    /** Drops the pipeline's own queues. Returns a line for each. */
    List<String> remove(String pipeline, List<TargetQueue> targets);

    @Override
    void close();

    /** One target's queue, and what capture does when it holds {@code maxBacklog}. */
    record TargetQueue(String target, Size maxBacklog, OnFull onFull) {}

    enum OnFull {
        /** Capture waits, and with it every target. */
        PAUSE,
        /** The target gets nothing more until it is refreshed, and its leg stops and says so at the queue's end. */
        DETACH
    }

    /** What waits in a target's queue. */
    record Backlog(long messages, long bytes) {}
}
