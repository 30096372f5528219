package io.millrace.mysql.apply;

import io.millrace.jdbc.dialect.Rejection;
import io.millrace.jdbc.standard.Failures;
import io.millrace.mysql.MySql;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's errors, by their numbers: its SQLSTATEs tell too few of them apart. */
record MySqlFailures(MySql server) implements Failures {
    private static final int TABLE_EXISTS = 1050;
    // A full disk, as a file, an engine, a commit or a new table reports it; no free undo slot; taken offline.
    private static final Set<Integer> PASSING = Set.of(3, 1026, 1030, 1180, 3675, 1637, 3032);

    @Override
    public Rejection.@Nullable Cause cause(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 1062, 1586 -> Rejection.Cause.DUPLICATE;
            case 1451, 1452 -> Rejection.Cause.FOREIGN_KEY;
            // Cut short; not in the character set.
            case 1265, 1366, 3988 -> Rejection.Cause.VALUE;
            // No default; no partition; a trigger's signal; a check.
            case 1364, 1526, 1644, 3819 -> Rejection.Cause.RULE;
            default -> null;
        };
    }

    @Override
    public Problem problem(String doing, SQLException failure) {
        Problem problem = server.failure(doing, failure).problem();
        if (failure.getErrorCode() == TABLE_EXISTS) {
            return Problem.passing(
                    "database-busy", problem.cause(), "Nothing: another target has just made the table.");
        }
        return PASSING.contains(failure.getErrorCode())
                ? Problem.passing(
                        "database-busy",
                        problem.cause(),
                        "If this goes on, look at the server's log and its free disk space.")
                : problem;
    }
}
