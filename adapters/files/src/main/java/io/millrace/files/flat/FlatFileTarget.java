package io.millrace.files.flat;

import static java.util.Objects.requireNonNull;

import io.millrace.config.LoadMode;
import io.millrace.config.TargetDefinition;
import io.millrace.files.flat.harden.Destination;
import io.millrace.files.flat.layout.Line;
import io.millrace.files.flat.manifest.Shape;
import io.millrace.files.flat.spool.Contents;
import io.millrace.files.flat.spool.SpoolCopy;
import io.millrace.files.transport.Transport;
import io.millrace.leg.Sink;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A configured flat-file target.
 *
 * @param state the directory of its spool
 */
record FlatFileTarget(
        FlatFileSettings settings,
        LoadMode load,
        Destination destination,
        Path state,
        @Nullable SharedState shared,
        Clock clock)
        implements TargetDefinition {
    Path spool() {
        return state.resolve("spool");
    }

    SpoolCopy claimCopy() {
        return new SpoolCopy(shared == null ? null : shared.claim("the spool of " + destination.owner()), spool());
    }

    Path scratch() {
        return state.resolve("scratch");
    }

    @Override
    public Sink sink() {
        return new FlatFileSink(this);
    }

    @Override
    public String describe() {
        return "files in " + destination.describe();
    }

    @Override
    public boolean needsOldRows(Table table) {
        return settings.format().needsOldRows();
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        List<Problem> problems =
                new ArrayList<>(tables.isEmpty() ? List.of() : settings.format().unmatched(tables));
        TableFiles names = new TableFiles(settings.naming(), Set.of());
        for (Table table : tables) {
            try {
                if (writes(table)) {
                    names.reserve(table.name());
                }
            } catch (ProblemException e) {
                problems.addAll(e.problems());
            }
        }
        try (Transport transport = destination.server().connect()) {
            transport
                    .local(destination.directory())
                    .flatMap(FlatFileTarget::unwritable)
                    .ifPresent(problems::add);
        } catch (ProblemException e) {
            problems.addAll(e.problems());
        }
        return problems;
    }

    @Override
    public List<String> plan(List<Table> tables) {
        List<String> lines = new ArrayList<>(List.of("spool " + spool()));
        for (Table table : tables) {
            if (writes(table)) {
                lines.add("files " + settings.naming().pattern(table.name()) + " for "
                        + Shape.of(table).table());
            }
        }
        return lines;
    }

    /** What the spool still holds was delivered, and so is hardened first. */
    @Override
    public List<String> remove() {
        boolean here = Files.exists(spool());
        if (!here && shared == null) {
            return List.of();
        }
        try (FlatFileSink sink = new FlatFileSink(this)) {
            boolean used = sink.open().isPresent();
            sink.retire();
            return here || used ? List.of("spool " + spool()) : List.of();
        }
    }

    private boolean writes(Table table) {
        return settings.format().encoder(table, new Line(Contents.NOWHERE)).isPresent();
    }

    private static Optional<Problem> unwritable(Path directory) {
        Path existing = directory;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = requireNonNull(existing.getParent());
        }
        return Files.isDirectory(existing) && Files.isWritable(existing)
                ? Optional.empty()
                : Optional.of(Problem.lasting(
                        "read-only-directory",
                        existing + " is not a directory that this user may write to",
                        "Let it write there, or correct 'directory'."));
    }
}
