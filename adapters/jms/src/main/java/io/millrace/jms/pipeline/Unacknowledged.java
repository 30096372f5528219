package io.millrace.jms.pipeline;

import java.time.Duration;

/**
 * What a session has received and not acknowledged. A broker bears only so much of it, so reading must pause when the sink
 * is too far behind.
 */
public final class Unacknowledged {
    private record Bound(long bytes, int messages, Duration age) {}

    // Committing after every batch would add a disk flush to each change's latency.
    private static final Bound WORTH_A_COMMIT = new Bound(1 << 20, 100, Duration.ofMillis(100));
    private static final Bound BETWEEN_TRANSACTIONS = new Bound(12 << 20, 2000, Duration.ofSeconds(1));
    // A paging Artemis queue stalls at 20MB, and IBM MQ at 10,000 messages.
    private static final Bound INSIDE_A_TRANSACTION = new Bound(17 << 20, 4000, Duration.ofSeconds(3));

    private long bytes;
    private int messages;
    private long since;

    public void add(int messageBytes) {
        if (messages++ == 0) {
            since = System.nanoTime();
        }
        bytes += messageBytes;
    }

    public void clear() {
        bytes = 0;
        messages = 0;
    }

    /** The oldest were acknowledged. The age of the rest counts from now. */
    void remove(int count, long countBytes) {
        messages -= count;
        bytes -= countBytes;
        since = System.nanoTime();
    }

    public boolean any() {
        return messages > 0;
    }

    public boolean worthACommit() {
        return reached(WORTH_A_COMMIT);
    }

    /** A pause inside a transaction makes the sink put its start aside, so there the bound is wider. */
    public boolean callsForAPause(boolean insideTransaction) {
        return reached(insideTransaction ? INSIDE_A_TRANSACTION : BETWEEN_TRANSACTIONS);
    }

    private boolean reached(Bound bound) {
        return any()
                && (bytes >= bound.bytes
                        || messages >= bound.messages
                        || System.nanoTime() - since >= bound.age.toNanos());
    }
}
