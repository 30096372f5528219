package io.millrace.files.transport;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A logged-in SFTP connection. */
final class SftpTransport implements Transport {
    private final Session session;
    private final ChannelSftp channel;
    private final Patience patience;
    private final String base;

    private interface Question<T> {
        T ask() throws SftpException;
    }

    private interface Order {
        void give() throws SftpException;
    }

    SftpTransport(Session session, ChannelSftp channel, Patience patience, String base) {
        this.session = session;
        this.channel = channel;
        this.patience = patience;
        this.base = base.isEmpty() ? "." : base;
    }

    @Override
    public List<FileInfo> list(String directory, Predicate<String> wanted) throws IOException {
        List<FileInfo> found = new ArrayList<>();
        tell(
                directory,
                () -> channel.ls(literal(directory), entry -> {
                    patience.begin();
                    String name = entry.getFilename();
                    if (FilePaths.isChild(name)
                            && (entry.getAttrs().isDir() || (isFile(entry.getAttrs()) && wanted.test(name)))) {
                        found.add(describe(FilePaths.join(directory, name), entry.getAttrs()));
                    }
                    return ChannelSftp.LsEntrySelector.CONTINUE;
                }));
        return found;
    }

    @Override
    public Optional<FileInfo> stat(String path) throws IOException {
        return attributes(path).filter(SftpTransport::isFile).map(found -> describe(path, found));
    }

    @Override
    public InputStream read(String path, long offset) throws IOException {
        return ask(path, () -> watched(channel.get(literal(path), null, offset)));
    }

    @Override
    public void write(String path, InputStream content) throws IOException {
        tell(
                path,
                () -> channel.put(
                        new FilterInputStream(content) {
                            @Override
                            public int read(byte[] into, int start, int length) throws IOException {
                                patience.end();
                                int count = super.read(into, start, length);
                                patience.begin();
                                return count;
                            }
                        },
                        literal(path)));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        // JSch asks OpenSSH for the kind of rename that replaces.
        if (attributes(to).isPresent()) {
            throw new FileAlreadyExistsException(to);
        }
        tell(from, () -> channel.rename(literal(from), literal(to)));
    }

    @Override
    public void delete(String path) throws IOException {
        try {
            tell(path, () -> channel.rm(literal(path)));
        } catch (NoSuchFileException e) {
            // It is gone, as wanted.
        }
    }

    @Override
    public void makeDirectories(String directory) throws IOException {
        if (attributes(directory).isEmpty() && !FilePaths.parent(directory).equals(directory)) {
            makeDirectories(FilePaths.parent(directory));
            tell(directory, () -> channel.mkdir(FilePaths.join(base, directory)));
        }
    }

    @Override
    public void close() {
        session.disconnect();
    }

    private Optional<SftpATTRS> attributes(String path) throws IOException {
        try {
            return Optional.of(ask(path, () -> channel.lstat(literal(path))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private <T> T ask(String path, Question<T> question) throws IOException {
        patience.begin();
        try {
            return question.ask();
        } catch (SftpException e) {
            throw translated(e, path);
        } finally {
            patience.end();
        }
    }

    private void tell(String path, Order order) throws IOException {
        ask(path, () -> {
            order.give();
            return path;
        });
    }

    private InputStream watched(InputStream download) {
        return new FilterInputStream(download) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int start, int length) throws IOException {
                patience.begin();
                try {
                    return super.read(into, start, length);
                } finally {
                    patience.end();
                }
            }

            @Override
            public void close() throws IOException {
                patience.begin();
                try {
                    super.close();
                } finally {
                    patience.end();
                }
            }
        };
    }

    /** JSch takes a path for a pattern. */
    private String literal(String path) {
        return FilePaths.join(base, path)
                .replace("\\", "\\\\")
                .replace("*", "\\*")
                .replace("?", "\\?");
    }

    /** Some servers leave out the bits that say so. */
    private static boolean isFile(SftpATTRS found) {
        return !(found.isDir() || found.isLink() || found.isFifo() || found.isSock() || found.isChr() || found.isBlk());
    }

    private static FileInfo describe(String path, SftpATTRS found) {
        long modified = TimeUnit.SECONDS.toMicros(Integer.toUnsignedLong(found.getMTime()));
        return new FileInfo(path, found.isDir(), found.getSize(), modified, "");
    }

    private IOException translated(SftpException failure, String path) {
        if (failure.getCause() != null || !channel.isConnected()) {
            return new IOException("the connection was lost at " + path, failure);
        }
        return failure.id == ChannelSftp.SSH_FX_NO_SUCH_FILE
                ? new NoSuchFileException(path)
                : new FileSystemException(path, null, failure.getMessage());
    }
}
