package io.millrace.duckdb;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Rejection;
import io.millrace.jdbc.standard.Failures;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DuckDB's errors, which have no numbers: their messages say their kinds. */
record DuckDbFailures(DatabaseConnection database) implements Failures {
    private static final Pattern PASSING = Pattern.compile(
            "write-write conflict|Transaction conflict|Conflict on |IO Error|Failed to commit|Out of Memory Error|FATAL Error");

    @Override
    public Rejection.@Nullable Cause cause(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        if (message.startsWith("Constraint Error")) {
            if (message.contains("uplicate key")) {
                return Rejection.Cause.DUPLICATE;
            }
            return message.contains("foreign key") ? Rejection.Cause.FOREIGN_KEY : Rejection.Cause.RULE;
        }
        return message.startsWith("Conversion Error") || message.startsWith("Out of Range Error")
                ? Rejection.Cause.VALUE
                : null;
    }

    @Override
    public Problem problem(String doing, SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        String cause = database.describe() + ": could not " + doing + ": "
                + message.lines().findFirst().orElse("");
        if (message.contains("Could not set lock")) {
            return Problem.passing(
                    "database-busy", cause, "Only one process can have a DuckDB file open. Close the other.");
        }
        return PASSING.matcher(message).find() && !message.contains("not a valid DuckDB")
                ? Problem.passing(
                        "database-busy",
                        cause,
                        "If this goes on, look for another writer, and at the free disk space and memory.")
                : Problem.lasting("database-error", cause, "Mend what DuckDB names and start Millrace again.");
    }
}
