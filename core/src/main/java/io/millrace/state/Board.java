package io.millrace.state;

import java.util.Optional;

/**
 * Short texts by name, for what must outlive a process and goes with no bookmark: pauses, runs and alerts. Processes
 * that share their state share the board. Any thread may call, and a failure is a passing problem.
 */
public interface Board {
    /** A name is a kind and a subject, as in {@code pauses/orders.dw}. */
    static String name(String kind, String subject) {
        return kind + "/" + subject.replace('/', '.');
    }

    Optional<String> read(String name);

    /** Returns when the text is durable. No reader sees a part of it. */
    void write(String name, String text);

    void delete(String name);

    /** Has the name to this process until the result is closed, or the process ends. Empty if another has it. */
    Optional<Claim> claim(String name);

    interface Claim extends AutoCloseable {
        /** Does not throw. */
        @Override
        void close();
    }
}
