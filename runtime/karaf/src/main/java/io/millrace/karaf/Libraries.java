package io.millrace.karaf;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Millrace's jars and the user's, on a class path of their own. Few of them are bundles, and most find their parts
 * through ServiceLoader. Of Karaf they see only its logging.
 */
final class Libraries extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    Libraries(Path shipped, Path users) throws IOException {
        super("millrace", new URL[0], getPlatformClassLoader());
        for (Path directory : List.of(shipped, users)) {
            if (Files.isDirectory(directory)) {
                add(directory);
            }
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // DuckDB's driver would give it a hook that cannot be taken back, and that keeps every class here loaded.
        if (name.equals("jdk.jfr.FlightRecorder")) {
            throw new ClassNotFoundException(name);
        }
        return name.startsWith("org.slf4j.") || isBundles(name)
                ? Millrace.class.getClassLoader().loadClass(name)
                : super.loadClass(name, resolve);
    }

    private static boolean isBundles(String name) {
        return name.equals(Settings.class.getName()) || name.startsWith(Millrace.class.getName());
    }

    private void add(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                addURL(jar.toUri().toURL());
            }
        }
    }
}
