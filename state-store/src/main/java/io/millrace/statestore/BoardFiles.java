package io.millrace.statestore;

import io.millrace.leg.Ids;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** A board in the state directory, with a file for each name. */
public record BoardFiles(Path stateDirectory) implements Board {
    @Override
    public Optional<String> read(String name) {
        try {
            return Optional.of(Files.readString(fileOf(name)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    @Override
    public void write(String name, String text) {
        Path file = fileOf(name);
        Path draft = file.resolveSibling(Ids.next() + ".draft");
        try {
            Path directory = Files.createDirectories(file.resolveSibling(""));
            try {
                Files.writeString(draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            // Windows cannot open a directory.
            if (File.separatorChar == '/') {
                try (FileChannel names = FileChannel.open(directory)) {
                    names.force(true);
                }
            }
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    @Override
    public void delete(String name) {
        try {
            Files.deleteIfExists(fileOf(name));
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    @Override
    public Optional<Claim> claim(String name) {
        Path file = stateDirectory.resolve(name + ".lock");
        try {
            Files.createDirectories(file.resolveSibling(""));
            FileChannel lock = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            boolean held = false;
            try {
                held = lock.tryLock() != null;
                return held ? Optional.of(() -> release(lock)) : Optional.empty();
            } catch (OverlappingFileLockException e) {
                return Optional.empty();
            } finally {
                if (!held) {
                    release(lock);
                }
            }
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    private static void release(FileChannel lock) {
        try {
            lock.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(BoardFiles.class).debug("A lock goes only with the process", e);
        }
    }

    private Path fileOf(String name) {
        return stateDirectory.resolve(name + ".json");
    }

    private ProblemException failure(String name, IOException cause) {
        return Problem.passing(
                        "file-error",
                        fileOf(name) + " could not be read or written: " + cause,
                        "See that the disk has room and that this user may write the state directory.")
                .exception(cause);
    }
}
