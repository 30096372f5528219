package io.millrace.polling.source;

import io.millrace.config.Surroundings;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Dialects;
import io.millrace.jdbc.log.TableSelection;
import io.millrace.jdbc.ownership.LeasePool;
import io.millrace.model.TablePattern;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.Vendor;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import io.millrace.state.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pipeline wants of a database.
 *
 * @param directory for the pipeline's own files; it may not exist yet
 */
public record Capture(
        String pipeline,
        DatabaseConnection connection,
        Dialect dialect,
        TableSelection selection,
        Path directory,
        @Nullable SharedState shared,
        LeasePool leases) {

    /** The keys that every method's settings have. */
    public interface Settings {
        String connection();

        List<TablePattern> tables();

        List<TablePattern> exclude();
    }

    public static Capture of(Settings settings, String pipeline, Surroundings surroundings) {
        DatabaseConnection connection = surroundings.connection(settings.connection(), DatabaseConnection.class);
        Dialect dialect = Dialects.of(connection)
                .orElseThrow(() -> surroundings.invalid(
                        "connection",
                        "Millrace cannot read " + connection.describe(),
                        "Use a database that the manual lists."));
        TableSelection selection = new TableSelection(settings.tables(), settings.exclude());
        if (Vendor.of(connection) == Vendor.MYSQL) {
            selection = selection.within(connection);
        }
        return new Capture(
                pipeline,
                dialect.anchor(connection, surroundings.configDirectory()),
                dialect,
                selection,
                surroundings.stateDirectory().resolve("polling").resolve(pipeline),
                surroundings.sharedState(),
                surroundings.common(LeasePool.class, LeasePool::new));
    }

    /** Where the pipeline's ledger has a copy that other machines can reach. */
    public @Nullable Vault claimVault() {
        return shared == null ? null : shared.claim(vaultName());
    }

    List<String> removeVault() {
        return shared == null ? List.of() : shared.remove(vaultName());
    }

    private String vaultName() {
        return "the ledger of " + pipeline;
    }

    public SourceDatabase connect() {
        return SourceDatabase.connect(dialect, connection);
    }

    /** A file of the pipeline's own, whose directory then exists. */
    public Path file(String name) {
        try {
            return Files.createDirectories(directory).resolve(name);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    ProblemException failure(IOException cause) {
        return Problem.passing(
                        "state-failed",
                        "a file in " + directory + " cannot be used: " + cause,
                        "Check that the state directory has room and that this user may write there.")
                .exception(cause);
    }
}
