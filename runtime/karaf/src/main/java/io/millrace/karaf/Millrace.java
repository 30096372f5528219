package io.millrace.karaf;

import java.util.List;

/** Millrace as the bundle sees it, across the boundary between their class loaders. Any thread may call. */
public interface Millrace extends AutoCloseable {
    /**
     * @param legs each leg's id, state, lag, backlog and count of changes
     * @param problems what needs a person, each with its fix
     */
    record Status(List<List<String>> legs, List<String> problems) {}

    Status status();

    /** Returns once everything has stopped. */
    @Override
    void close();
}
