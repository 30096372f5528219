package io.millrace.listener;

import io.millrace.config.Downstream;
import io.millrace.config.FileQuota;
import io.millrace.config.Rejected;
import io.millrace.config.SourceDefinition;
import io.millrace.files.format.BadRecordException;
import io.millrace.files.format.RecordReader;
import io.millrace.files.transport.FileInfo;
import io.millrace.leg.Source;
import io.millrace.listener.content.Meaning;
import io.millrace.listener.content.RawChunks;
import io.millrace.listener.content.Readers;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.drop.Selection;
import io.millrace.listener.ledger.StateFiles;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.model.Change;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A configured files source. */
record FilesDefinition(Listening listening) implements SourceDefinition {
    @Override
    public Source source() {
        return source(() -> 0);
    }

    @Override
    public Optional<FileQuota> fileQuota() {
        return Optional.of(listening.limits());
    }

    @Override
    public Source source(Downstream targets) {
        return new FilesSource(listening.feeding(targets), targets::backlog);
    }

    @Override
    public Problem reword(Problem problem) {
        return Advice.forFiles(listening.pipeline(), problem);
    }

    @Override
    public boolean exact() {
        return false;
    }

    @Override
    public boolean canLoad() {
        return false;
    }

    /** As the format or the files so far describe them, or else the first file that waits. */
    @Override
    public List<Table> tables() {
        if (listening.settings().raw()) {
            return List.of(new RawChunks(listening.table()).table());
        }
        try {
            Readers readers = listening.readers();
            List<Table> read = readers.tables().isEmpty()
                    ? peek(readers, (reader, file) -> tablesAtFirstRecord(reader))
                    : readers.tables();
            return read.stream()
                    .map(new Meaning(listening.settings(), listening.table())::delivered)
                    .toList();
        } catch (BadRecordException e) {
            // The run rejects that file, with a report, and goes on.
            return List.of();
        } catch (IOException e) {
            throw listening.explain(e);
        }
    }

    @Override
    public List<Change> firstRows(Table table, int count) {
        Meaning meaning = new Meaning(listening.settings(), listening.table());
        try {
            return listening.settings().raw()
                    ? List.of()
                    : peek(listening.readers(), (reader, file) -> {
                        meaning.begin(file);
                        List<Change> rows = new ArrayList<>();
                        while (rows.size() < count && reader.next()) {
                            Change change = meaning.change(reader);
                            if (change != null
                                    && change.after() != null
                                    && change.table().name().equals(table.name())) {
                                rows.add(change);
                            }
                        }
                        return rows;
                    });
        } catch (IOException e) {
            throw listening.explain(e);
        }
    }

    @Override
    public List<Problem> check() {
        try (DropDirectory drop = listening.connect()) {
            drop.list(name -> false);
            boolean movesFiles = listening.settings().discarding() != FilesSettings.Discard.KEEP;
            if (movesFiles
                    && drop.transport()
                            .local(drop.path(""))
                            .filter(path -> !Files.isWritable(path))
                            .isPresent()) {
                return List.of(Problem.lasting(
                        "read-only-directory",
                        "this user cannot take delivered files out of " + describe(),
                        "Let it write there, or set discard: keep."));
            }
            return List.of();
        } catch (IOException | ProblemException e) {
            return listening.explain(e).problems();
        }
    }

    @Override
    public List<String> plan() {
        FilesSettings settings = listening.settings();
        String server = listening.server().describe();
        List<String> lines =
                new ArrayList<>(List.of("ledger " + listening.state().ledger()));
        if (settings.discarding() == FilesSettings.Discard.ARCHIVE) {
            lines.add("directory " + server + settings.archivePath() + " for delivered files");
        }
        lines.add("directory " + server + settings.rejectPath() + " for rejected files and their reports");
        return lines;
    }

    @Override
    public List<Rejected> rejected() {
        try (DropDirectory drop = listening.connect()) {
            return new RejectDirectory(listening.settings(), drop).list();
        } catch (IOException e) {
            throw listening.explain(e);
        }
    }

    @Override
    public void replayRejected(String id, boolean confirmDeletes) {
        try (DropDirectory drop = listening.connect()) {
            new RejectDirectory(listening.settings(), drop).replay(id, confirmDeletes);
        } catch (IOException e) {
            throw listening.explain(e);
        }
    }

    @Override
    public Map<String, String> shaping() {
        return Map.of(
                "table",
                listening.table().toString(),
                "key",
                listening.settings().key().toString(),
                "contents",
                listening.settings().fullDump() ? "full-dump" : "changes",
                "pickup",
                listening.settings().pickup() == FilesSettings.Pickup.TAIL ? "tail" : "immediate or trigger");
    }

    @Override
    public String describe() {
        return listening.describe();
    }

    @Override
    public List<String> remove() {
        Path state = listening.state().directory();
        SharedState shared = listening.shared();
        List<String> lines = new ArrayList<>(
                shared == null ? List.of() : shared.remove(listening.state().vaultName()));
        if (!Files.exists(state)) {
            return lines;
        }
        try {
            StateFiles.deleteTree(state);
            lines.add("ledger " + listening.state().ledger());
            return lines;
        } catch (IOException e) {
            throw listening.explain(e);
        }
    }

    private interface Look<T> {
        List<T> at(RecordReader reader, FileInfo file) throws IOException;
    }

    private <T> List<T> peek(Readers readers, Look<T> look) throws IOException {
        Selection selection = new Selection(listening.settings());
        try (DropDirectory drop = listening.connect()) {
            FileInfo first =
                    drop.list(selection::isData).stream().min(selection.order()).orElse(null);
            if (first == null) {
                return List.of();
            }
            try (RecordReader reader = readers.forFile(first.path()).open(drop.read(drop.path(first.path()), 0))) {
                return look.at(reader, first);
            } catch (FileSystemException e) {
                // It was taken meanwhile, or the run will tell of it.
                return List.of();
            }
        }
    }

    private static List<Table> tablesAtFirstRecord(RecordReader reader) throws IOException {
        try {
            reader.next();
        } catch (BadRecordException e) {
            if (!e.skippable()) {
                throw e;
            }
        }
        return reader.tables();
    }
}
