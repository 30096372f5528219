package io.millrace.camel.route;

import java.util.Optional;

/**
 * Keeps legs' bookmarks in the system that a route writes to, so that the route takes each change exactly once. Each
 * leg calls it from its own thread. After any exception the leg reads the bookmark again and goes on from there.
 */
public interface BookmarkStore {
    /** @param version 1 for a leg's first bookmark, and one more for each that follows */
    record Stored(long version, String text) {}

    /** Empty only if it is certain that the leg has none. */
    Optional<Stored> read(String leg);

    /**
     * Runs the route and stores the bookmark in one transaction, on the calling thread. Returns only if both are
     * durable. Throws, and leaves neither, if the route throws or the stored version is not the one before
     * {@code next}'s.
     */
    void commit(String leg, Stored next, Runnable route);
}
