package io.millrace.listener.ledger;

import io.millrace.state.SharedState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where one source keeps its state. A spool or a dump's baseline is named by its file's sequence. */
public record StateFiles(Path directory, @Nullable SharedState shared) {
    private static final String TABLES = "tables.json";
    private static final String SPOOL = ".changes";
    private static final String BASELINE = ".dump";

    public static StateFiles of(Path stateDirectory, String pipeline, @Nullable SharedState shared) {
        return new StateFiles(stateDirectory.resolve("files").resolve(pipeline), shared);
    }

    public String pipeline() {
        return String.valueOf(directory.getFileName());
    }

    public Path ledger() {
        return directory.resolve("ledger.db");
    }

    public Path tables() {
        return directory.resolve(TABLES);
    }

    public String vaultName() {
        return "the ledger of " + pipeline();
    }

    /** Whether a file of the directory is needed, besides the ledger, to go on from a bookmark. */
    static boolean goesWithLedger(String name) {
        return name.endsWith(SPOOL) || name.endsWith(BASELINE) || name.equals(TABLES);
    }

    /** Holds nothing that outlasts the reading of one file. */
    public Path scratch() {
        return directory.resolve("scratch");
    }

    /** Deleted files wait here while they are watched. */
    public Path deleted() {
        return directory.resolve("deleted");
    }

    public Path spool(long sequence) {
        return directory.resolve(sequence + SPOOL);
    }

    public Path baseline(long sequence) {
        return directory.resolve(sequence + BASELINE);
    }

    /** The baseline of the last dump before this sequence. */
    public Optional<Path> baselineBefore(long sequence) throws IOException {
        return sequences(BASELINE).filter(found -> found < sequence).max().stream()
                .mapToObj(this::baseline)
                .findFirst();
    }

    /** Deletes the baselines that this sequence's has replaced, if it has one. */
    public void promoteBaseline(long sequence) throws IOException {
        if (Files.exists(baseline(sequence))) {
            for (long older :
                    sequences(BASELINE).filter(found -> found < sequence).toArray()) {
                Files.delete(baseline(older));
            }
        }
    }

    /** Deletes what a run left for files after this sequence, and spools that are not needed to resume it. */
    public void sweep(long last) throws IOException {
        for (long later : sequences(BASELINE).filter(found -> found > last).toArray()) {
            Files.delete(baseline(later));
        }
        for (long other : sequences(SPOOL).filter(found -> found != last).toArray()) {
            Files.delete(spool(other));
        }
        deleteTree(scratch());
        Files.createDirectories(scratch());
    }

    public static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> all = Files.walk(root)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private LongStream sequences(String ending) throws IOException {
        try (Stream<Path> all = Files.list(directory)) {
            return Arrays.stream(all.map(path -> String.valueOf(path.getFileName()))
                    .filter(name -> name.endsWith(ending))
                    .mapToLong(name -> Long.parseLong(name.substring(0, name.length() - ending.length())))
                    .toArray());
        }
    }
}
