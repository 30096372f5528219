package io.millrace.jdbc.log;

import static java.util.Objects.requireNonNull;

import io.millrace.config.SourceDefinition;
import io.millrace.config.SourceType;
import io.millrace.config.Surroundings;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.ownership.LeasePool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The {@code log} source. The connection's URL picks the adapter. */
public final class LogSourceType implements SourceType<LogSettings> {
    @Override
    public String name() {
        return "log";
    }

    @Override
    public Class<LogSettings> settings() {
        return LogSettings.class;
    }

    @Override
    public SourceDefinition define(LogSettings settings, String pipeline, Surroundings surroundings) {
        List<LogAdapter> adapters = ServiceLoader.load(LogAdapter.class, LogAdapter.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        TableSelection selection = new TableSelection(settings.tables(), settings.exclude());
        StartPoints starts = new StartPoints(settings.start(), settings.starts());
        Path scratch = surroundings.stateDirectory().resolve("scratch");
        Path directory = settings.directory();
        try {
            if (directory != null) {
                ShippedCapture capture = new ShippedCapture(directory, selection, starts, scratch);
                return adapters.stream()
                        .flatMap(adapter -> adapter.define(capture).stream())
                        .findFirst()
                        .orElseThrow();
            }
            DatabaseConnection connection =
                    surroundings.connection(requireNonNull(settings.connection()), DatabaseConnection.class);
            return adapter(adapters, connection, surroundings)
                    .define(new LogCapture(
                            pipeline,
                            connection,
                            selection,
                            starts,
                            settings.cascades(),
                            scratch,
                            surroundings.opposite(pipeline).orElse(null),
                            surroundings.common(LeasePool.class, LeasePool::new)));
        } catch (IllegalArgumentException e) {
            throw surroundings.invalid(
                    settings.starts().isEmpty() ? "start" : "starts",
                    String.valueOf(e.getMessage()),
                    "Correct the position, or write load, now or a time.");
        }
    }

    private static LogAdapter adapter(
            List<LogAdapter> adapters, DatabaseConnection connection, Surroundings surroundings) {
        List<String> known = new ArrayList<>();
        for (LogAdapter adapter : adapters) {
            if (adapter.urlPrefixes().stream().anyMatch(connection.url()::startsWith)) {
                return adapter;
            }
            known.addAll(adapter.urlPrefixes());
        }
        throw surroundings.invalid(
                "connection",
                "Millrace cannot read the log of " + connection.describe(),
                "Use a connection whose url starts with " + String.join(" or ", known));
    }
}
