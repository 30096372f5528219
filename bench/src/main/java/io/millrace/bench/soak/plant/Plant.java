package io.millrace.bench.soak.plant;

import static java.util.Objects.requireNonNull;

import io.millrace.config.SourceType;
import io.millrace.config.TargetType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A fault that the soak can put into Millrace from outside: a jar in {@code MILLRACE_LIB} whose plug-ins wrap real ones. */
public enum Plant {
    EARLY_ACKNOWLEDGE("SHOP_SOURCE", SourceType.class, EarlyAcknowledge.class),
    REPEAT_BATCH("SHOP_QUEUE", TargetType.class, RepeatBatch.class);

    static final String TYPE_NAME = "planted";

    private final String variable;
    private final Class<?> service;
    private final Class<?> plugin;

    Plant(String variable, Class<?> service, Class<?> plugin) {
        this.variable = variable;
        this.service = service;
        this.plugin = plugin;
    }

    /** Writes the jar, and returns the variables that make the config use it. */
    public Map<String, String> install(Path directory) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(directory.resolve("plant.jar"), Map.of("create", true))) {
            for (Class<?> type : List.of(plugin, Wrapping.class)) {
                String name = type.getName().replace('.', '/') + ".class";
                Files.createDirectories(jar.getPath(name).resolveSibling(""));
                try (InputStream code = requireNonNull(type.getResourceAsStream("/" + name))) {
                    Files.copy(code, jar.getPath(name));
                }
            }
            Files.writeString(
                    Files.createDirectories(jar.getPath("META-INF/services")).resolve(service.getName()),
                    plugin.getName());
        }
        return Map.of("MILLRACE_LIB", directory.toString(), variable, TYPE_NAME);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
