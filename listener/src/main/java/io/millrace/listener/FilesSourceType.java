package io.millrace.listener;

import io.millrace.config.SourceDefinition;
import io.millrace.config.SourceType;
import io.millrace.config.Surroundings;
import io.millrace.files.format.FlatFileFormat;
import io.millrace.files.format.open.RecordReaders;
import io.millrace.files.transport.FileServer;
import io.millrace.listener.action.Actions;
import io.millrace.listener.content.Readers;
import io.millrace.listener.settings.Conflicts;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.listener.shipped.Shipments;
import io.millrace.model.TableName;

/** The source of type {@code files}. */
public final class FilesSourceType implements SourceType<FilesSettings> {
    @Override
    public String name() {
        return "files";
    }

    @Override
    public Class<FilesSettings> settings() {
        return FilesSettings.class;
    }

    @Override
    public SourceDefinition define(FilesSettings settings, String pipeline, Surroundings surroundings) {
        Conflicts.refuse(settings, surroundings);
        String connection = settings.connection();
        TableName table = settings.table() == null ? new TableName("", pipeline) : settings.table();
        Listening listening = new Listening(
                pipeline,
                settings,
                table,
                connection == null ? FileServer.LOCAL : surroundings.connection(connection, FileServer.class),
                surroundings.stateDirectory(),
                surroundings.sharedState(),
                Actions.of(settings, surroundings),
                new Troubles(),
                new RunLimits(pipeline),
                () -> 0);
        FilesDefinition files = new FilesDefinition(listening);
        if (settings.format() instanceof FlatFileFormat) {
            return new Shipments(
                    settings,
                    files,
                    listening::connect,
                    listening::explain,
                    listening.state().scratch());
        }
        RecordReaders readers = Readers.configured(settings, table);
        if (settings.pickup() == FilesSettings.Pickup.TAIL && readers != null && !readers.canTail()) {
            throw surroundings.invalid(
                    "format",
                    "a growing file needs a record a line, in UTF-8 or an encoding of single bytes",
                    "Use such a format, or another pickup.");
        }
        return files;
    }
}
