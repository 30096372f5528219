package io.millrace.listener.shipped;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.files.flat.manifest.Manifest;
import io.millrace.files.flat.manifest.ManifestName;
import io.millrace.files.flat.manifest.Step;
import io.millrace.files.transport.FileInfo;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** One listing of the directory. Only names that are in it are ever opened, whatever a manifest says. */
final class Arrivals {
    private static final int LARGEST_MANIFEST = 64 << 20;

    private final DropDirectory drop;
    private final Map<String, FileInfo> files = new TreeMap<>();
    private final List<ManifestName> manifests;

    Arrivals(DropDirectory drop) throws IOException {
        this.drop = drop;
        drop.list(name -> !name.startsWith(".")).forEach(file -> files.put(file.path(), file));
        manifests = files.keySet().stream()
                .flatMap(name -> ManifestName.of(name).stream())
                .toList();
    }

    /** In order. */
    List<ManifestName> manifests() {
        return manifests;
    }

    Set<String> names() {
        return files.keySet();
    }

    Optional<FileInfo> file(String name) {
        return Optional.ofNullable(files.get(name));
    }

    /** Empty if it is not there, or not whole. */
    Optional<Manifest> read(ManifestName name) throws IOException {
        if (!files.containsKey(name.toString())) {
            return Optional.empty();
        }
        try (InputStream content = drop.read(drop.path(name.toString()), 0)) {
            return Optional.of(Manifest.FORMAT.read(new String(content.readNBytes(LARGEST_MANIFEST), UTF_8)))
                    .filter(manifest -> manifest.name().equals(name));
        } catch (ProblemException e) {
            if (e.problem().code().equals("damaged-state")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Copies a file, so that what is read later is what was checked. Returns whether it is as it was written. */
    boolean fetch(Step.DataFile file, Path copy) throws IOException {
        CRC32C checksum = new CRC32C();
        try (InputStream content = drop.read(drop.path(file.name()), 0);
                OutputStream out = new CheckedOutputStream(Files.newOutputStream(copy), checksum)) {
            return content.transferTo(out) == file.size() && checksum.getValue() == file.checksum();
        }
    }
}
