package io.millrace.files.flat.harden;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.files.flat.manifest.ManifestName;
import io.millrace.files.flat.spool.Directories;
import io.millrace.files.flat.spool.Progress;
import io.millrace.files.transport.FileInfo;
import io.millrace.files.transport.FilePaths;
import io.millrace.files.transport.Transport;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import io.millrace.stored.StoredFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A destination on an open connection. Files are written under hidden names, and renamed when all are complete. */
public final class Outbox implements AutoCloseable {
    private static final StoredFormat<Claim> CLAIM = new StoredFormat<>("directory's claim", 1, Claim.class);
    private static final int LONGEST_CLAIM = 4096;
    private static final Pattern HIDDEN = Pattern.compile("\\.millrace-(\\w{8})-(\\d{1,18})-[\\w-]+\\.part");

    private final Destination destination;
    private final Transport transport;

    private record Claim(String stream) {}

    Outbox(Destination destination, Transport transport) {
        this.destination = destination;
        this.transport = transport;
    }

    /** Throws unless the directory is this spool's. One that is nobody's becomes so. */
    public void claim(Progress progress) throws IOException {
        String stream = progress.last().stream();
        String claimed = claimant().orElse(null);
        if (claimed == null && !progress.renames().isEmpty()) {
            throw Problem.lasting(
                            "directory-lost",
                            "files were about to get their names in " + destination.describe()
                                    + ", and this is not the directory that held them",
                            "Put the directory, or the 'directory' setting, back; or reload with 'millrace refresh'.")
                    .exception();
        }
        if (claimed == null) {
            writeClaim(stream);
        } else if (!claimed.equals(stream)) {
            throw taken();
        }
    }

    /** For a spool that came from another machine, whose files must not end up in two places. */
    public void requireAnyClaim() throws IOException {
        if (claimant().isEmpty()) {
            throw Problem.lasting(
                            "directory-not-shared",
                            destination.describe()
                                    + " is not the directory that another machine wrote this target's files to: it lacks "
                                    + destination.claimName(),
                            "Mount that directory here, or use one on a server. To go on in this one, copy that file into it.")
                    .exception();
        }
    }

    public void requireNoOtherClaim(Progress progress) throws IOException {
        if (claimant().isPresent() && !isClaimedBy(progress)) {
            throw taken();
        }
    }

    /** Makes the directory this spool's, whoever had it. */
    public void takeOver(Progress progress) throws IOException {
        if (!isClaimedBy(progress)) {
            transport.delete(path(destination.claimName()));
            writeClaim(progress.last().stream());
        }
    }

    /** Gives the directory up, if it is this spool's. */
    public void release(Progress progress) throws IOException {
        if (isClaimedBy(progress)) {
            transport.delete(path(destination.claimName()));
        }
    }

    /** Writes one of a set's files under its hidden name, over what an interrupted attempt left. Closes the content. */
    void stage(ManifestName set, @Nullable String writer, int index, InputStream content, long size)
            throws IOException {
        String hidden = hidden(set, writer, index);
        try (content) {
            transport.write(hidden, content);
        }
        long arrived = transport.stat(hidden).map(FileInfo::size).orElse(0L);
        if (arrived != size) {
            throw new IOException(hidden + " has " + arrived + " of its " + size + " bytes");
        }
    }

    /** Returns false if nothing has the hidden name. */
    boolean reveal(Progress progress, int index, String name) throws IOException {
        String hidden = hidden(progress.last(), progress.writer(), index);
        boolean staged = transport.stat(hidden).isPresent();
        if (staged) {
            transport.rename(hidden, path(name));
        }
        return staged;
    }

    /** Deletes what other writers left of the sets up to this one, which all have their names. */
    void sweep(ManifestName finished) throws IOException {
        for (FileInfo file : transport.list(destination.directory(), name -> name.startsWith(".millrace-"))) {
            Matcher parts = HIDDEN.matcher(FilePaths.name(file.path()));
            if (parts.matches()
                    && new ManifestName(parts.group(1), Long.parseLong(parts.group(2))).precedes(finished.next())) {
                transport.delete(file.path());
            }
        }
    }

    /** Makes the names durable, where that is in our hands. */
    void sync() throws IOException {
        Path local = transport.local(destination.directory()).orElse(null);
        if (local != null) {
            Directories.sync(local);
        }
    }

    @Override
    public void close() {
        transport.close();
    }

    private ProblemException taken() {
        return Problem.lasting(
                        "directory-taken",
                        destination.describe()
                                + " gets this target's files from a Millrace with another state directory",
                        SharedState.ADVICE
                                + " Or leave this target out here with --only. If that state directory is lost, take over with 'millrace refresh', or delete "
                                + destination.claimName() + " there.")
                .exception();
    }

    public boolean isClaimedBy(Progress progress) throws IOException {
        return claimant().filter(progress.last().stream()::equals).isPresent();
    }

    private Optional<String> claimant() throws IOException {
        String claim = path(destination.claimName());
        if (transport.stat(claim).isEmpty()) {
            return Optional.empty();
        }
        try (InputStream content = transport.read(claim, 0)) {
            return Optional.of(CLAIM.read(new String(content.readNBytes(LONGEST_CLAIM), UTF_8)).stream());
        }
    }

    private void writeClaim(String stream) throws IOException {
        ManifestName none = new ManifestName(stream, 0);
        byte[] text = CLAIM.write(new Claim(stream)).getBytes(UTF_8);
        transport.makeDirectories(destination.directory());
        stage(none, null, 0, new ByteArrayInputStream(text), text.length);
        transport.rename(hidden(none, null, 0), path(destination.claimName()));
    }

    private String hidden(ManifestName set, @Nullable String writer, int index) {
        return path(".millrace-" + set.stream() + "-" + set.number() + "-" + index
                + (writer == null ? "" : "-" + writer) + ".part");
    }

    private String path(String name) {
        return FilePaths.join(destination.directory(), name);
    }
}
