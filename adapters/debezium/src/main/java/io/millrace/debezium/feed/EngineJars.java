package io.millrace.debezium.feed;

import static java.util.Objects.requireNonNullElse;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Debezium's jars, which sit apart from the class path and are loaded on first use. */
public final class EngineJars {
    private static final EngineJars INSTALLED =
            new EngineJars(home().resolve("modules/debezium").normalize());

    private final Path directory;
    private @Nullable ClassLoader loader;

    public EngineJars(Path directory) {
        this.directory = directory;
    }

    /** Those in {@code modules/debezium}, beside {@code lib}; or in the working directory, if Millrace is in no such place. */
    public static EngineJars installed() {
        return INSTALLED;
    }

    public List<Problem> problems() {
        if (jars().stream().anyMatch(jar -> jar.getFileName().toString().startsWith("debezium-embedded"))) {
            return List.of();
        }
        return List.of(Problem.lasting(
                "no-module",
                "Debezium, which reads this database's log, is not in " + directory,
                "Copy modules/debezium from Millrace's distribution to there."));
    }

    public Feed start(Feed.Request request) {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        try {
            thread.setContextClassLoader(loader());
            return loader().loadClass(EngineLoader.ENGINE_PACKAGE + "EmbeddedFeed")
                    .asSubclass(Feed.class)
                    .getConstructor(Feed.Request.class)
                    .newInstance(request);
        } catch (ReflectiveOperationException e) {
            throw ProblemException.from(requireNonNullElse(e.getCause(), e));
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    private synchronized ClassLoader loader() {
        if (loader == null) {
            List<URL> places = new ArrayList<>(List.of(ownPlace()));
            jars().forEach(jar -> places.add(url(jar)));
            loader = new EngineLoader(places);
        }
        return loader;
    }

    private List<Path> jars() {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path home() {
        URL own = ownPlace();
        try {
            // Within an application, Millrace's jars lie in Maven's repository or inside the application's own jar.
            return own.getProtocol().equals("file")
                            && Path.of(own.toURI()).resolveSibling("").endsWith("lib")
                    ? Path.of(own.toURI()).resolveSibling("..")
                    : Path.of("").toAbsolutePath();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static URL ownPlace() {
        return EngineJars.class.getProtectionDomain().getCodeSource().getLocation();
    }
}
