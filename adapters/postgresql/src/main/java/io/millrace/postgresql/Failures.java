package io.millrace.postgresql;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Sorts the driver's exceptions into problems that pass by themselves and problems that need a person. */
final class Failures {
    // Connection, rolled back, out of resources, operator intervention, system error.
    private static final Set<String> PASSING_CLASSES = Set.of("08", "40", "53", "57", "58");
    // Object in use, lock not available, read-only (a standby not yet promoted), idle transaction ended.
    private static final Set<String> PASSING_STATES = Set.of("55006", "55P03", "25006", "25P03");

    private Failures() {}

    static Problem problem(DatabaseConnection connection, String doing, SQLException failure) {
        SQLException first = Objects.requireNonNullElse(failure.getNextException(), failure);
        String state = Objects.requireNonNullElse(first.getSQLState(), "08000");
        String said = connection.withoutSecrets(String.valueOf(first.getMessage()));
        String cause =
                connection.describe() + ": could not " + doing + ": " + said.replaceFirst("^(ERROR|FATAL): ", "");
        if (state.startsWith("28") || state.equals("08004")) {
            return Problem.lasting(
                    "login-refused", cause, "Check the connection's user and password, and the server's pg_hba.conf.");
        }
        if (state.equals("3D000")) {
            return Problem.lasting("no-database", cause, "Correct the database's name in the url, or create it.");
        }
        // The driver logs in under the JVM's zone, and a server may lack an old name such as Asia/Calcutta.
        if (state.equals("22023") && said.contains("\"TimeZone\"")) {
            return Problem.lasting("unknown-time-zone", cause, "Start Millrace with JAVA_OPTS=-Duser.timezone=UTC.");
        }
        if (state.equals("42501")) {
            return Problem.lasting(
                    "missing-right", cause, "Grant the right to the connection's user; 'millrace check' lists them.");
        }
        // A database that takes no connections for now says 55000.
        if (state.startsWith("08") || (state.equals("55000") && doing.equals("connect"))) {
            return Problem.passing(
                    "database-unreachable", cause, "Check that the server is running, and the url's host and port.");
        }
        if (PASSING_STATES.contains(state)
                || PASSING_CLASSES.stream().anyMatch(state::startsWith)
                || isStalePlan(first)) {
            return Problem.passing("database-busy", cause, "If this goes on, look at the server's log.");
        }
        return Problem.lasting(
                "database-error",
                cause,
                "Mend what the server names (SQLSTATE " + state + ") and start Millrace again.");
    }

    /** A column that a prepared query gives has changed its type. The next connection prepares it anew. */
    private static boolean isStalePlan(SQLException failure) {
        ServerErrorMessage said = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        return said != null && "RevalidateCachedQuery".equals(said.getRoutine());
    }
}
