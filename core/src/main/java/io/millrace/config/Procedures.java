package io.millrace.config;

import io.millrace.model.TableName;

/** A connection whose stored procedures can be called. */
public interface Procedures {
    /** Calls one that has no arguments, on a connection of its own, and commits. Throws a problem if it fails. */
    void call(TableName procedure);
}
