package io.millrace.jdbc.dialect;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.ownership.Locks;
import java.nio.file.Path;
import java.util.Optional;

/** A kind of target database, found through {@link ServiceLoader}. Making one must be cheap. */
public interface Dialect {
    /** How its URLs begin, such as {@code jdbc:postgresql:}. */
    String urlPrefix();

    /** The connection with any relative file name in its URL started at the directory. */
    default DatabaseConnection anchor(DatabaseConnection connection, Path directory) {
        return connection;
    }

    /** Whether tables keep their source's schemas when the config names none. If not, they go to the connection's own. */
    default boolean keepsSchemas(DatabaseConnection connection) {
        return true;
    }

    /**
     * Connects in order to write. Fails with a problem.
     *
     * @param mayBypass whether the rows have been through foreign keys and triggers already, in the source's database
     */
    Session connect(DatabaseConnection connection, boolean mayBypass);

    /** Connects, and neither makes the database nor changes its settings. */
    default Session visit(DatabaseConnection connection, boolean mayBypass) {
        return connect(connection, mayBypass);
    }

    /** Whether a second session can keep rows and altered tables uncommitted while the first goes on staging. */
    default boolean appliesAhead() {
        return false;
    }

    /** Empty if the database has no locks that a frozen process loses. */
    default Optional<Locks> locks(DatabaseConnection connection) {
        return Optional.empty();
    }
}
