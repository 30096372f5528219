package io.millrace.mysql;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;

/** Sorts the driver's exceptions into problems that pass by themselves and problems that need a person. */
final class Failures {
    // Wrong password; host not allowed; password expired; account locked; TLS required.
    private static final Set<Integer> LOGIN = Set.of(1045, 1698, 1130, 1820, 1862, 3118, 4151, 3159);
    private static final Set<Integer> RIGHTS = Set.of(1044, 1142, 1143, 1227, 1370);
    private static final String OTHER = "database-error";
    private static final int NO_DATABASE = 1049;

    // Disk, memory, connections or quota used up; shutting down; lock wait; deadlock; read-only; killed; table altered.
    private static final Set<Integer> BUSY = Set.of(
            1021, 1114, 1037, 1038, 1040, 1041, 1135, 1203, 1226, 1053, 1047, 1205, 1206, 1213, 1290, 1836, 1317, 1927,
            1412, 4031);

    private Failures() {}

    /** A server that has just started can garble a login, so only a refusal that is known lasts. */
    static Problem ofLogin(DatabaseConnection connection, SQLException failure) {
        Problem problem = problem(connection, "connect", failure);
        return problem.code().equals(OTHER)
                ? Problem.passing(OTHER, problem.cause(), "If this goes on, look at the server's log.")
                : problem;
    }

    static Problem problem(DatabaseConnection connection, String doing, SQLException failure) {
        int code = failure.getErrorCode();
        String state = Objects.requireNonNullElse(failure.getSQLState(), "08000");
        String said =
                connection.withoutSecrets(String.valueOf(failure.getMessage())).replaceFirst("^\\(conn=-?\\d+\\) ", "");
        String cause = connection.describe() + ": could not " + doing + ": " + said;
        if (RIGHTS.contains(code)) {
            return Problem.lasting(
                    "missing-right", cause, "Grant the right to the connection's user; 'millrace check' lists them.");
        }
        if (LOGIN.contains(code) || state.startsWith("28")) {
            return Problem.lasting(
                    "login-refused",
                    cause,
                    "Check the connection's user and password, and the hosts that the account allows.");
        }
        if (code == NO_DATABASE) {
            return Problem.lasting("no-database", cause, "Correct the database's name in the url, or create it.");
        }
        if (said.contains("RSA public key is not available")
                || said.contains("ssl not enabled")
                || badCertificate(failure)) {
            return Problem.lasting(
                    "tls-refused",
                    cause,
                    "Make the url's sslMode and serverSslCert agree with the server, or leave sslMode out.");
        }
        if (BUSY.contains(code) || state.startsWith("40")) {
            return Problem.passing("database-busy", cause, "If this goes on, look at the server's log.");
        }
        if (state.startsWith("08")) {
            return Problem.passing(
                    "database-unreachable", cause, "Check that the server is running, and the url's host and port.");
        }
        return Problem.lasting(
                OTHER, cause, "Mend what the server names (error " + code + ") and start Millrace again.");
    }

    private static boolean badCertificate(SQLException failure) {
        return failure.getCause() instanceof SSLHandshakeException handshake
                && handshake.getCause() instanceof java.security.cert.CertificateException;
    }
}
