package io.millrace.listener;

import io.millrace.config.Downstream;
import io.millrace.files.transport.FileServer;
import io.millrace.files.transport.Refusals;
import io.millrace.listener.action.Actions;
import io.millrace.listener.content.Readers;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.ledger.StateFiles;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a files source has for as long as the process runs, through every reconnection. */
record Listening(
        String pipeline,
        FilesSettings settings,
        TableName table,
        FileServer server,
        Path stateDirectory,
        @Nullable SharedState shared,
        Actions actions,
        Troubles troubles,
        RunLimits limits,
        Downstream targets) {
    Listening feeding(Downstream others) {
        return new Listening(
                pipeline, settings, table, server, stateDirectory, shared, actions, troubles, limits, others);
    }

    StateFiles state() {
        return StateFiles.of(stateDirectory, pipeline, shared);
    }

    DropDirectory connect() {
        return new DropDirectory(settings, server, stateDirectory);
    }

    Readers readers() throws IOException {
        return new Readers(settings, table, state().tables(), targets);
    }

    String describe() {
        return server.describe() + settings.dropPath();
    }

    /** The problems behind any failure of this source. Those of disks and networks pass. */
    ProblemException explain(Throwable failure) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof IOException broken) {
            return Problem.passing(
                            "file-access",
                            describe() + ": " + Refusals.reason(broken),
                            "Check the connection, this user's rights there, and the room on the disks. Nothing was lost.")
                    .exception(failure);
        }
        return ProblemException.from(failure);
    }
}
