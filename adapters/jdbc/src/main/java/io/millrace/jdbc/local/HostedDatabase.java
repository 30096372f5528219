package io.millrace.jdbc.local;

import java.sql.Connection;
import java.sql.SQLException;

/** One of a server's databases, reached with that server's login. */
public interface HostedDatabase extends ScratchDatabase {
    /** A throwaway server with one account, which has every right. */
    interface Server {
        /** The JDBC URL, without the login. */
        String url(String database);

        String user();

        String password();

        Connection connect(String database) throws SQLException;
    }

    Server server();

    String name();

    @Override
    default String url() {
        return server().url(name());
    }

    @Override
    default String user() {
        return server().user();
    }

    @Override
    default String password() {
        return server().password();
    }

    @Override
    default Connection connect() throws SQLException {
        return server().connect(name());
    }
}
