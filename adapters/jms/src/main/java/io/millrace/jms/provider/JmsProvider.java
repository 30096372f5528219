package io.millrace.jms.provider;

import io.millrace.config.Switchboard;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.Optional;

/** One broker, of any make. Any thread may call. */
public interface JmsProvider extends AutoCloseable {
    /** A few words for reports, with no secret. */
    String describe();

    /** The name of one of Millrace's own queues, in a form that this broker allows. */
    String ownQueue(String... parts);

    /** Tells, while the config is read, that outside programs will read or write this queue. */
    default void offer(QueueUse queue) {}

    /** Starts a broker that runs in this process. */
    default void start() {}

    /** Whether it is certain, without connecting, that the broker has no queues. */
    default boolean neverUsed() {
        return false;
    }

    /** Whether the messages between two legs are to be compressed. */
    default boolean compresses() {
        return false;
    }

    /** A new connection. It never reconnects by itself. */
    Link connect();

    /** See {@link io.millrace.config.Broker#switchboard}. */
    default Optional<Switchboard> switchboard() {
        return Optional.empty();
    }

    /** Every problem of login and settings. Changes nothing. */
    List<Problem> check(List<QueueUse> queues);

    /** The queues and settings that these uses need. Changes nothing. */
    List<String> plan(List<QueueUse> queues);

    /** Drops those of the queues that exist. Returns a line for each. */
    default List<String> remove(List<QueueUse> queues) {
        if (neverUsed()) {
            return List.of();
        }
        try (Link link = connect()) {
            return queues.stream()
                    .filter(queue -> link.drop(queue.name()))
                    .map(queue -> "queue " + queue.name())
                    .toList();
        }
    }

    @Override
    default void close() {}
}
