package io.millrace.listener.settings;

import io.millrace.config.OperationColumn;
import io.millrace.config.Setting;
import io.millrace.files.format.Format;
import io.millrace.files.format.RawFormat;
import io.millrace.files.transport.Directory;
import io.millrace.files.transport.FilePaths;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.TableName;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A source of type {@code files}. */
public record FilesSettings(
        @Setting("The directory that files are dropped into.")
        Directory directory,

        @Setting("The FTP or SFTP server. Left out: this machine.") @Nullable
        String connection,

        @Setting(value = "Patterns of the files to take.", orElse = "*", nonEmpty = true)
        List<Glob> include,

        @Setting("Patterns of files to leave alone.") List<Glob> exclude,

        @Setting(value = "Whether to look below the directory too.", orElse = "false")
        boolean subdirectories,

        @Setting(value = "The order in which files are taken.", orElse = "oldest")
        Order order,

        @Setting("How often to look. Left out: 1s, or 10s on a server.") @Nullable
        Duration poll,

        @Setting(value = "When a file is taken.", orElse = "immediate")
        Pickup pickup,

        @Setting("How long a file must stay unchanged. Left out: 1s, or 5s on a server.") @Nullable
        Duration settle,

        @Setting(value = "The extension of a trigger file.", orElse = ".trg")
        String triggerExtension,

        @Setting("What becomes of a delivered file. Left out: archive.") @Nullable
        Discard discard,

        @Setting("Where delivered files go. Left out: archive, inside the directory.") @Nullable
        Directory archiveDirectory,

        @Setting("Where bad files and their reports go. Left out: rejected, inside the directory.") @Nullable
        Directory rejectDirectory,

        @Setting(value = "How long a discarded or rotated file is watched for a writer that goes on.", orElse = "15m")
        Duration watch,

        @Setting(value = "What to do with a file that is the same as the last one of its name.", orElse = "skip")
        Resent resent,

        @Setting("The table that records go to. Left out: the pipeline's name.") @Nullable
        TableName table,

        @Setting("The columns that identify a row. With them, records are upserts.")
        List<String> key,

        @Setting("Types by column, such as int32 or decimal(12,2). Other columns are text.")
        Map<String, ColumnType> types,

        @Setting("How files hold their records. Left out: as each file's extension says.") @Nullable
        Format format,

        @Setting("The column that says insert, update or delete.") @Nullable
        OperationColumn operation,

        @Setting(value = "Whether a file holds changes, or the whole table.", orElse = "changes")
        Contents contents,

        @Setting("How many rows a full dump may delete unasked, such as 1000 or 5%.") @Nullable
        MaxDeletes maxDeletes,

        @Setting(value = "What a bad record makes unusable.", orElse = "file")
        Reject reject,

        @Setting("Whether later files wait behind a rejected one. Left out: only with an operation column.") @Nullable
        Boolean ordered,

        @Setting("A column to add for the file's name.") @Nullable
        String fileNameColumn,

        @Setting("A column to add for the time when the file was last changed.") @Nullable
        String fileTimeColumn,

        @Setting("A column to add for the record's number in its file.") @Nullable
        String recordNumberColumn,

        @Setting("What to do when a file has been delivered.")
        List<Action> onCompletion,

        @Setting("What to do when a file, or records of it, have been rejected.")
        List<Action> onFailure) {

    public enum Order {
        OLDEST,
        NAME
    }

    public enum Pickup {
        IMMEDIATE,
        TRIGGER,
        TAIL
    }

    public enum Discard {
        ARCHIVE,
        DELETE,
        KEEP
    }

    public enum Resent {
        SKIP,
        LOAD
    }

    public enum Contents {
        CHANGES,
        FULL_DUMP
    }

    public enum Reject {
        FILE,
        RECORD
    }

    public FilesSettings {
        triggerExtension = triggerExtension.startsWith(".") ? triggerExtension : "." + triggerExtension;
    }

    public boolean remote() {
        return connection != null;
    }

    public Duration pollInterval() {
        return poll == null ? Duration.ofSeconds(remote() ? 10 : 1) : poll;
    }

    public Duration settleTime() {
        return settle == null ? Duration.ofSeconds(remote() ? 5 : 1) : settle;
    }

    public Discard discarding() {
        return discard != null ? discard : pickup == Pickup.TAIL ? Discard.KEEP : Discard.ARCHIVE;
    }

    public boolean holdsAfterReject() {
        return ordered == null ? operation != null : ordered;
    }

    public boolean fullDump() {
        return contents == Contents.FULL_DUMP;
    }

    public boolean raw() {
        return format instanceof RawFormat;
    }

    public String dropPath() {
        return path(directory);
    }

    public String archivePath() {
        return archiveDirectory == null ? FilePaths.join(dropPath(), "archive") : path(archiveDirectory);
    }

    public String rejectPath() {
        return rejectDirectory == null ? FilePaths.join(dropPath(), "rejected") : path(rejectDirectory);
    }

    /** The columns that are added after a file's own, in order. */
    public List<Column> addedColumns() {
        List<Column> added = new ArrayList<>();
        if (fileNameColumn != null) {
            added.add(Column.of(fileNameColumn, Kind.TEXT));
        }
        if (fileTimeColumn != null) {
            added.add(Column.of(fileTimeColumn, Kind.TIMESTAMPTZ));
        }
        if (recordNumberColumn != null) {
            added.add(Column.of(recordNumberColumn, Kind.INT64));
        }
        return added;
    }

    /** In the one spelling by which a listing's subdirectories are compared with it. */
    private String path(Directory place) {
        String path = remote() ? place.written() : place.local().toString().replace(File.separatorChar, '/');
        String steps = Arrays.stream(path.split("/"))
                .filter(step -> !step.isEmpty() && !step.equals("."))
                .collect(Collectors.joining("/"));
        return (path.startsWith("//") ? "//" : path.startsWith("/") ? "/" : "") + steps;
    }
}
