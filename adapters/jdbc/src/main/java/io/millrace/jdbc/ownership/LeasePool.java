package io.millrace.jdbc.ownership;

import io.millrace.jdbc.DatabaseConnection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Has all leases that use one login share a connection, so that fifty pipelines need one more and not fifty. */
public final class LeasePool {
    private final Map<DatabaseConnection, Leases> leases = new ConcurrentHashMap<>();

    public Leases of(DatabaseConnection connection, Locks locks) {
        return leases.computeIfAbsent(connection, first -> new Leases(locks));
    }
}
