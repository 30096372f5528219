package io.millrace.files.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The file system of this machine. */
final class LocalTransport implements Transport {
    @Override
    public List<FileInfo> list(String directory, Predicate<String> wanted) throws IOException {
        List<FileInfo> found = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(directory))) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                describe(entry, FilePaths.join(directory, name))
                        .filter(file -> file.directory() || wanted.test(name))
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    @Override
    public Optional<FileInfo> stat(String path) throws IOException {
        return describe(Path.of(path), path).filter(file -> !file.directory());
    }

    @Override
    public InputStream read(String path, long offset) throws IOException {
        return Channels.newInputStream(
                FileChannel.open(Path.of(path), LinkOption.NOFOLLOW_LINKS).position(offset));
    }

    @Override
    public void write(String path, InputStream content) throws IOException {
        Files.copy(content, Path.of(path), StandardCopyOption.REPLACE_EXISTING);
        try (FileChannel written = FileChannel.open(Path.of(path), StandardOpenOption.WRITE)) {
            written.force(true);
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(Path.of(from), Path.of(to));
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(Path.of(path));
    }

    @Override
    public void makeDirectories(String directory) throws IOException {
        if (!Files.isDirectory(Path.of(directory))) {
            Files.createDirectories(Path.of(directory));
        }
    }

    @Override
    public Optional<Path> local(String path) {
        return Optional.of(Path.of(path));
    }

    @Override
    public void close() {}

    private static Optional<FileInfo> describe(Path file, String path) throws IOException {
        BasicFileAttributes found;
        try {
            found = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
        if (!found.isRegularFile() && !found.isDirectory()) {
            return Optional.empty();
        }
        long modified = found.lastModifiedTime().to(TimeUnit.MICROSECONDS);
        return Optional.of(new FileInfo(path, found.isDirectory(), found.size(), modified, identity(found)));
    }

    /** Without the device, which differs between machines that mount one directory. */
    private static String identity(BasicFileAttributes file) {
        String key = Objects.toString(file.fileKey(), "");
        return key.substring(key.indexOf(',') + 1);
    }
}
