package io.millrace.listener.drop;

import io.millrace.files.transport.FileInfo;
import io.millrace.files.transport.FilePaths;
import io.millrace.files.transport.FileServer;
import io.millrace.files.transport.Refusals;
import io.millrace.files.transport.Transport;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.problem.Problem;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The drop directory on an open transport. A file's name is its path below the directory. */
public final class DropDirectory implements AutoCloseable {
    private static final long KEEP_ALIVE = TimeUnit.SECONDS.toNanos(20);
    private static final int DEEPEST = 32;

    private final FilesSettings settings;
    private final FileServer server;
    private final Transport transport;
    private final String root;
    private final Set<String> ownDirectories;
    private final PrivateNames privateNames = new PrivateNames();
    private long keptAlive = System.nanoTime();
    private boolean transferring;

    /** @param stateDirectory is never listed */
    public DropDirectory(FilesSettings settings, FileServer server, Path stateDirectory) {
        this.settings = settings;
        this.server = server;
        this.root = settings.dropPath();
        this.ownDirectories =
                new HashSet<>(List.of(settings.archivePath(), settings.rejectPath(), stateDirectory.toString()));
        this.transport = server.connect();
    }

    public Transport transport() {
        return transport;
    }

    /** Where the file that stands for this name lies; see {@link PrivateNames}. */
    public String path(String name) {
        return FilePaths.join(root, privateNames.stored(name));
    }

    public boolean isPrivate(String name) {
        return privateNames.has(name);
    }

    /** Moves the file at a transport's path to a new private name, under which it stands for {@code name}. */
    public void makePrivate(String name, String from) throws IOException {
        String stored = PrivateNames.newFor(name);
        transport.rename(from, FilePaths.join(root, stored));
        privateNames.put(name, stored);
    }

    /** Moves a file out, to a transport's path. */
    public void move(String name, String to) throws IOException {
        transport.rename(path(name), to);
        privateNames.remove(name);
    }

    public void delete(String name) throws IOException {
        transport.delete(path(name));
        privateNames.remove(name);
    }

    /** A transport's path as people would look for it. */
    public String locate(String path) {
        return server.describe() + path;
    }

    public List<FileInfo> list(Predicate<String> wantedName) throws IOException {
        List<FileInfo> files = new ArrayList<>();
        try {
            list(root, "", stored -> wantedName.test(PrivateNames.original(stored)), files, 0);
        } catch (FileSystemException e) {
            throw Problem.passing(
                            "no-directory",
                            locate(root) + " cannot be listed: " + Refusals.reason(e),
                            "Create the directory and let this user read it, or correct 'directory'.")
                    .exception(e);
        }
        return privateNames.follow(files);
    }

    /** As {@link #list}, for the reject directory, which is not there until something is rejected. */
    public List<FileInfo> listRejected(Predicate<String> wantedName) throws IOException {
        List<FileInfo> files = new ArrayList<>();
        try {
            list(settings.rejectPath(), "", wantedName, files, 0);
        } catch (FileSystemException e) {
            // FTP does not tell a missing directory from other refusals.
            if (!settings.remote() && !(e instanceof NoSuchFileException)) {
                throw e;
            }
        }
        return files;
    }

    public Optional<FileInfo> stat(String name) throws IOException {
        return transport.stat(path(name)).map(file -> file.at(name));
    }

    public boolean isUnchanged(FileInfo file) throws IOException {
        return file.equals(stat(file.path()).orElse(null));
    }

    /** Reads by a transport's path. The stream must be closed before anything else is asked. */
    public InputStream read(String path, long offset) throws IOException {
        InputStream content = transport.read(path, offset);
        transferring = true;
        return new FilterInputStream(content) {
            @Override
            public void close() throws IOException {
                transferring = false;
                super.close();
            }
        };
    }

    /** May be called at any time, and often. */
    public void keepAlive() {
        if (!transferring && System.nanoTime() - keptAlive > KEEP_ALIVE) {
            keptAlive = System.nanoTime();
            try {
                transport.keepAlive();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void close() {
        transport.close();
    }

    private void list(String top, String below, Predicate<String> wantedName, List<FileInfo> into, int depth)
            throws IOException {
        for (FileInfo entry :
                transport.list(FilePaths.join(top, below), name -> wantedName.test(FilePaths.join(below, name)))) {
            String last = FilePaths.name(entry.path());
            String name = FilePaths.join(below, last);
            if (!entry.directory()) {
                into.add(entry.at(name));
            } else if (settings.subdirectories() && !last.startsWith(".") && !ownDirectories.contains(entry.path())) {
                if (depth == DEEPEST) {
                    throw new FileSystemException(
                            entry.path(), null, "it lies more than " + DEEPEST + " directories deep");
                }
                list(top, name, wantedName, into, depth + 1);
            }
        }
    }
}
