package io.millrace.files.transport;

import static java.util.Objects.requireNonNull;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.parser.MLSxEntryParser;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A logged-in FTP connection. It checks the server's last reply to every transfer, which Camel's consumer does not. */
final class FtpTransport implements Transport {
    /** A listing tells times to the minute, so a change shows in it only once that minute is over. */
    private static final long LISTING_BLUR = TimeUnit.SECONDS.toNanos(61);
    /** How some servers list an empty directory. */
    private static final Pattern EMPTY = Pattern.compile("(?i)[45]50 No (files|members|data sets) found");

    private final FTPClient client;
    private final String base;
    private final Map<String, Map<String, Listed>> listings = new HashMap<>();

    /** A listing's line with the exact facts behind it. They are {@code firm} if they hold as long as the line does. */
    private record Listed(FileInfo file, long firstSeen, boolean firm) {}

    FtpTransport(FTPClient client, String base) throws IOException {
        this.client = client;
        this.base = FilePaths.join(Objects.toString(client.printWorkingDirectory(), "/"), base.equals("/") ? "" : base);
        client.setTcpNoDelay(true);
        client.sendCommand("OPTS", "UTF8 ON");
    }

    @Override
    public List<FileInfo> list(String directory, Predicate<String> wanted) throws IOException {
        // LIST takes its argument for a pattern, and answers a missing directory with an empty list.
        require(client.changeWorkingDirectory(absolute(directory)), directory);
        FTPFile[] entries = client.listFiles();
        require(
                FTPReply.isPositiveCompletion(client.getReplyCode())
                        || EMPTY.matcher(reply()).lookingAt(),
                directory);
        Map<String, Listed> before = listings.getOrDefault(directory, Map.of());
        Map<String, Listed> now = new HashMap<>();
        List<FileInfo> found = new ArrayList<>();
        for (FTPFile entry : entries) {
            if (!entry.isValid()) {
                throw new FileSystemException(directory, null, "this line of the listing is not understood: " + entry);
            }
            String path = FilePaths.join(directory, entry.getName());
            if (!FilePaths.isChild(entry.getName())) {
                continue;
            }
            if (entry.isDirectory()) {
                found.add(new FileInfo(path, true, 0, 0, ""));
            } else if (entry.isFile() && wanted.test(entry.getName())) {
                exact(path, entry, before.get(entry.getRawListing())).ifPresent(listed -> {
                    now.put(entry.getRawListing(), listed);
                    found.add(listed.file());
                });
            }
        }
        listings.put(directory, now);
        return found;
    }

    @Override
    public Optional<FileInfo> stat(String path) throws IOException {
        String size = client.getSize(absolute(path));
        if (size == null && client.getReplyCode() == FTPReply.FILE_UNAVAILABLE) {
            return Optional.empty();
        }
        require(size != null, path);
        return timed(path, Long.parseLong(requireNonNull(size).strip()));
    }

    @Override
    public InputStream read(String path, long offset) throws IOException {
        client.setRestartOffset(offset);
        InputStream data = client.retrieveFileStream(absolute(path));
        require(data != null, path);
        return new FilterInputStream(data) {
            private boolean ended;
            private boolean closed;

            @Override
            public int read(byte[] into, int start, int length) throws IOException {
                int count = super.read(into, start, length);
                ended |= count < 0;
                return count;
            }

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    try (InputStream rest = in) {
                        // In TLS 1.3, the ticket that resumes the next connection comes before the first byte.
                        rest.read();
                    }
                    // A server rightly complains of a transfer that we broke off ourselves.
                    if (!client.completePendingCommand() && ended) {
                        throw new IOException("the transfer of " + path + " was cut off: " + reply());
                    }
                }
            }
        };
    }

    @Override
    public void write(String path, InputStream content) throws IOException {
        require(client.storeFile(absolute(path), content), path);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        if (stat(to).isPresent()) {
            throw new FileAlreadyExistsException(to);
        }
        require(client.rename(absolute(from), absolute(to)), from);
    }

    @Override
    public void delete(String path) throws IOException {
        if (stat(path).isPresent()) {
            require(client.deleteFile(absolute(path)), path);
        }
    }

    @Override
    public void makeDirectories(String directory) throws IOException {
        if (!client.changeWorkingDirectory(absolute(directory))) {
            if (!FilePaths.parent(directory).equals(directory)) {
                makeDirectories(FilePaths.parent(directory));
            }
            require(client.makeDirectory(absolute(directory)), directory);
        }
    }

    @Override
    public void keepAlive() throws IOException {
        client.noop();
    }

    @Override
    public void close() {
        disconnect(client);
    }

    static void disconnect(FTPClient client) {
        try {
            try {
                // Closing a TLS socket waits for the server's last word, for as long as a read may take.
                if (client.isConnected()) {
                    client.setSoTimeout(1);
                }
            } finally {
                client.disconnect();
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(FtpTransport.class).debug("closing an FTP connection", e);
        }
    }

    private Optional<Listed> exact(String path, FTPFile entry, @Nullable Listed known) throws IOException {
        if (known != null && known.firm()) {
            return Optional.of(known);
        }
        long now = System.nanoTime();
        long firstSeen = known == null ? now : known.firstSeen();
        return timed(path, entry.getSize()).map(file -> new Listed(file, firstSeen, now - firstSeen > LISTING_BLUR));
    }

    private Optional<FileInfo> timed(String path, long size) throws IOException {
        String written = client.getModificationTime(absolute(path));
        if (written == null && client.getReplyCode() == FTPReply.FILE_UNAVAILABLE) {
            return Optional.empty();
        }
        require(written != null, path);
        Instant time = MLSxEntryParser.parseGmtInstant(requireNonNull(written).strip());
        if (time == null) {
            throw new FileSystemException(path, null, "its time is not understood: " + reply());
        }
        return Optional.of(new FileInfo(path, false, size, TimeUnit.MILLISECONDS.toMicros(time.toEpochMilli()), ""));
    }

    private String absolute(String path) throws FileSystemException {
        if (path.indexOf('\r') >= 0 || path.indexOf('\n') >= 0) {
            throw new FileSystemException(
                    path.replaceAll("[\r\n]", "?"), null, "FTP cannot carry a line break in a name");
        }
        return FilePaths.join(base, path);
    }

    private void require(boolean done, String path) throws IOException {
        if (!done) {
            throw FTPReply.isNegativePermanent(client.getReplyCode())
                    ? new FileSystemException(path, null, reply())
                    : new IOException(path + ": " + reply());
        }
    }

    private String reply() {
        return client.getReplyString().strip();
    }
}
