package io.millrace.karaf;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Karaf's properties say.
 *
 * @param lib the directory of the user's jars
 */
public record Settings(Path base, Path etc, Path config, Path lib, List<String> only) {
    static Settings of(Function<String, @Nullable String> properties) {
        Path base = Path.of(requireNonNullElse(properties.apply("karaf.base"), ""))
                .toAbsolutePath()
                .normalize();
        Path etc = base.resolve(requireNonNullElse(properties.apply("karaf.etc"), "etc"))
                .normalize();
        String config = properties.apply("millrace.config");
        return new Settings(
                base,
                etc,
                config == null
                        ? etc.resolve("millrace.yaml")
                        : base.resolve(config).normalize(),
                base.resolve(requireNonNullElse(properties.apply("millrace.lib"), "millrace-lib")),
                Stream.of(requireNonNullElse(properties.apply("millrace.only"), "")
                                .split("[,\\s]+"))
                        .filter(leg -> !leg.isEmpty())
                        .toList());
    }

    /**
     * Where the config is taken to lie, for its relative paths. Karaf installs every directory in {@code etc} as a
     * bundle, so neither the state nor a drop folder may land there.
     */
    public Path anchor() {
        return config.startsWith(etc) ? base.resolve(String.valueOf(config.getFileName())) : config;
    }
}
