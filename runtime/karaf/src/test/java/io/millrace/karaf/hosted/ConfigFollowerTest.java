package io.millrace.karaf.hosted;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.SourceType;
import io.millrace.karaf.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigFollowerTest {
    @Test
    void tellsOfAPluginThatCannotBeLoaded(@TempDir Path base) throws IOException {
        Path services = Files.createDirectories(base.resolve("META-INF/services"));
        Files.writeString(services.resolve(SourceType.class.getName()), "com.example.Missing");
        ConfigFollower follower = new ConfigFollower(
                new Settings(base, base.resolve("etc"), base.resolve("etc/millrace.yaml"), base, List.of()));
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();

        try (URLClassLoader users = new URLClassLoader(new URL[] {base.toUri().toURL()}, usual)) {
            thread.setContextClassLoader(users);
            follower.look();
        } finally {
            thread.setContextClassLoader(usual);
        }

        assertThat(follower.status().problems()).singleElement().asString().contains("com.example.Missing");
    }
}
