package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.config.TargetType;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Dialects;
import io.millrace.jdbc.ownership.LeasePool;

/** {@code type: database}. The connection's URL picks the dialect. */
public final class DatabaseTargetType implements TargetType<DatabaseSettings> {
    @Override
    public String name() {
        return "database";
    }

    @Override
    public Class<DatabaseSettings> settings() {
        return DatabaseSettings.class;
    }

    @Override
    public LoadMode defaultLoad() {
        return LoadMode.INITIAL;
    }

    @Override
    public TargetDefinition define(DatabaseSettings settings, TargetRole role, Surroundings surroundings) {
        DatabaseConnection connection = surroundings.connection(settings.connection(), DatabaseConnection.class);
        Dialect dialect = Dialects.of(connection).orElseThrow();
        LeasePool leases = surroundings.common(LeasePool.class, LeasePool::new);
        return new DatabaseTarget(
                dialect,
                dialect.anchor(connection, surroundings.configDirectory()),
                settings,
                role,
                surroundings.shared(Sharing.class, () -> new Sharing(locks -> leases.of(connection, locks))));
    }
}
