package io.millrace.jms.pipeline;

import io.millrace.model.Position;
import java.util.ArrayDeque;
import java.util.Deque;

/** Tells how many of the messages that a reader has received are safe in its sink. */
final class Receipts {
    private final Deque<Given> outstanding = new ArrayDeque<>();
    private Amount received = Amount.NONE;
    private Amount safe = Amount.NONE;
    private Amount removed = Amount.NONE;

    /** So many messages of so many bytes. */
    record Amount(long messages, long bytes) {
        static final Amount NONE = new Amount(0, 0);

        Amount less(Amount other) {
            return new Amount(messages - other.messages, bytes - other.bytes);
        }
    }

    private record Given(Position position, Amount received) {}

    void receive(int bytes) {
        received = new Amount(received.messages + 1, received.bytes + bytes);
    }

    /** All that was received is safe once the sink has this position. */
    void give(Position position) {
        outstanding.add(new Given(position, received));
    }

    @SuppressWarnings("ReferenceEquality") // Heartbeats have equal positions, and only the one that was given will do.
    void acknowledge(Position position) {
        if (outstanding.stream().anyMatch(given -> given.position == position)) {
            Given oldest;
            do {
                oldest = outstanding.remove();
            } while (oldest.position != position);
            safe = oldest.received;
        }
    }

    boolean awaitsAny() {
        return !outstanding.isEmpty();
    }

    /** What is safe and still on the queue. */
    Amount safe() {
        return safe.messages > removed.messages ? safe.less(removed) : Amount.NONE;
    }

    /** What was received and is still on the queue. */
    Amount held() {
        return received.less(removed);
    }

    void remove(Amount oldest) {
        removed = new Amount(removed.messages + oldest.messages, removed.bytes + oldest.bytes);
    }
}
