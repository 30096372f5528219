package io.millrace.karaf;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;

/** The bundle's jars as files, laid out as in the distribution. */
final class Unpacked {
    private Unpacked() {}

    /** Returns {@code lib}. It is unpacked once for each revision of the bundle. */
    static Path of(BundleContext context) throws IOException {
        Path home = context.getDataFile("unpacked").toPath();
        Path done = home.resolve("revision-" + context.getBundle().getLastModified());
        if (!Files.exists(done)) {
            clear(Files.createDirectories(home));
            for (URL jar : Collections.list(context.getBundle().findEntries("/", "*.jar", true))) {
                Path file = home.resolve(jar.getPath().substring(1));
                Files.createDirectories(file.resolveSibling(""));
                try (InputStream bytes = jar.openStream()) {
                    Files.copy(bytes, file);
                }
            }
            Files.createFile(done);
        }
        return home.resolve("lib");
    }

    private static void clear(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
