package io.millrace.mysql.local;

import io.millrace.jdbc.local.HostedDatabase;
import java.sql.Connection;

/** A database of a {@link LocalMySql}. */
public record LocalDatabase(LocalMySql server, String name) implements HostedDatabase {
    @Override
    public Connection connect() {
        return server.connect(name);
    }
}
