package io.millrace.listener;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Rejected;
import io.millrace.files.transport.FileInfo;
import io.millrace.files.transport.FilePaths;
import io.millrace.files.transport.Transport;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.drop.Selection;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Lists what {@link Rejections} has put away, and moves it back as a person would. It leaves the ledger alone. */
record RejectDirectory(FilesSettings settings, DropDirectory drop) {
    private static final int MOST = 100;
    private static final int REPORT_BYTES = 16 * 1024;

    /** The newest first. */
    List<Rejected> list() throws IOException {
        List<FileInfo> reports = drop.listRejected(name -> name.endsWith(Rejections.REPORT));
        reports.sort(Comparator.comparingLong(FileInfo::modified).reversed());
        List<Rejected> found = new ArrayList<>();
        for (FileInfo report : reports) {
            if (found.size() < MOST) {
                describe(report).ifPresent(found::add);
            }
        }
        return found;
    }

    void replay(String id, boolean confirmDeletes) throws IOException {
        // Only what the listing holds is ever moved, whatever the caller names.
        Rejected rejected = list().stream()
                .filter(candidate -> candidate.id().equals(id) && candidate.extent() != Rejected.Extent.RECORDS)
                .findFirst()
                .orElseThrow(() -> Problem.lasting(
                                "not-rejected", "there is no rejected file " + id, "List the rejected files again.")
                        .exception());
        String path = drop.path(rejected.file());
        if (drop.stat(rejected.file()).isPresent()) {
            throw Problem.lasting(
                            "name-taken",
                            "another file waits as " + drop.locate(path),
                            "Let that one be taken, or move it away, and then replay.")
                    .exception();
        }
        Transport transport = drop.transport();
        boolean confirming = confirmDeletes && rejected.extent() == Rejected.Extent.HELD;
        transport.makeDirectories(FilePaths.parent(path));
        if (confirming) {
            transport.write(path + Selection.CONFIRMATION, InputStream.nullInputStream());
        }
        try {
            transport.rename(shelved(id), path);
        } catch (IOException e) {
            if (confirming) {
                // Left there, it would confirm the next dump.
                transport.delete(path + Selection.CONFIRMATION);
            }
            throw e;
        }
        if (settings.pickup() == FilesSettings.Pickup.TRIGGER) {
            transport.write(path + settings.triggerExtension(), InputStream.nullInputStream());
        }
        // Where order counts, it is the report that keeps later files waiting until this one is through.
        if (!settings.holdsAfterReject()) {
            transport.delete(shelved(id) + Rejections.REPORT);
        }
    }

    /** Empty for a report whose file is gone, or that is not ours. */
    private Optional<Rejected> describe(FileInfo report) throws IOException {
        String id = report.path().substring(0, report.path().length() - Rejections.REPORT.length());
        String text;
        try (InputStream content = drop.read(shelved(report.path()), 0)) {
            text = new String(content.readNBytes(REPORT_BYTES), UTF_8);
        } catch (FileSystemException deletedMeanwhile) {
            return Optional.empty();
        }
        long time = report.time().toEpochMilli();
        String heading = text.lines().findFirst().orElse("");
        if (heading.endsWith(Rejections.RECORDS_HEADING)) {
            return Optional.of(
                    new Rejected(id, id, Rejected.Extent.RECORDS, time, drop.locate(shelved(report.path())), text));
        }
        if (!heading.endsWith(Rejections.FILE_HEADING)
                || drop.transport().stat(shelved(id)).isEmpty()) {
            return Optional.empty();
        }
        // Senders may be able to write reports, so the directory is never taken from one.
        String name = FilePaths.name(heading.substring(0, heading.length() - Rejections.FILE_HEADING.length()));
        String file = FilePaths.join(FilePaths.parent(id), name);
        Rejected.Extent extent = settings.fullDump() && text.contains("(" + Interpreter.HELD + ")")
                ? Rejected.Extent.HELD
                : Rejected.Extent.FILE;
        return new Selection(settings).isData(file)
                ? Optional.of(new Rejected(id, file, extent, time, drop.locate(shelved(id)), text))
                : Optional.empty();
    }

    private String shelved(String name) {
        return FilePaths.join(settings.rejectPath(), name);
    }
}
