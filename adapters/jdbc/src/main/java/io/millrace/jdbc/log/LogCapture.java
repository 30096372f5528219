package io.millrace.jdbc.log;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.ownership.LeasePool;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What one pipeline wants of a database's log. */
public record LogCapture(
        String pipeline,
        DatabaseConnection connection,
        TableSelection selection,
        StartPoints starts,
        Cascades cascades,
        Path scratch,
        @Nullable String opposite,
        LeasePool leases)
        implements CaptureScope {
    /** For a pipeline that goes one way and shares nothing. */
    public LogCapture(
            String pipeline,
            DatabaseConnection connection,
            TableSelection selection,
            StartPoints starts,
            Cascades cascades,
            Path scratch) {
        this(pipeline, connection, selection, starts, cascades, scratch, null, new LeasePool());
    }
}
