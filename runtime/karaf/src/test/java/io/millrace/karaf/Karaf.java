package io.millrace.karaf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.function.Consumer;
import org.awaitility.core.ConditionFactory;

/** A stock Karaf that opens no port and downloads nothing, driven through its console. */
final class Karaf implements AutoCloseable {
    private final Path home;
    private final Path output;
    private final Process process;
    private int commands;

    Karaf(Path home) throws IOException, InterruptedException {
        this.home = home;
        this.output = home.resolve("console.out");
        run("tar", "-xzf", System.getProperty("karaf.archive"), "--strip-components=1", "-C", home.toString());
        edit(
                "org.apache.karaf.features.cfg",
                settings -> settings.setProperty(
                        "featuresBoot",
                        settings.getProperty("featuresBoot").replaceAll("(ssh|management)/[^,]*,", "")));
        edit("org.ops4j.pax.url.mvn.cfg", settings -> {
            settings.setProperty("org.ops4j.pax.url.mvn.offline", "true");
            settings.setProperty("org.ops4j.pax.url.mvn.repositories", "");
            settings.setProperty("org.ops4j.pax.url.mvn.localRepository", "${karaf.data}/repository");
        });
        edit("custom.properties", settings -> {
            settings.setProperty("karaf.shutdown.port", "-1");
            settings.setProperty("karaf.delay.console", "true");
        });
        ProcessBuilder builder = new ProcessBuilder(home.resolve("bin/karaf").toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("KARAF_EXEC", "exec");
        builder.environment().put("TERM", "dumb");
        // Soft references go at the first collection, so that only a true leak keeps a class loader.
        builder.environment()
                .put(
                        "EXTRA_JAVA_OPTS",
                        "-Xmx384m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:SoftRefLRUPolicyMSPerMB=0");
        this.process = builder.start();
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(45)).pollInterval(Duration.ofMillis(200));
    }

    Path path(String name) {
        return home.resolve(name);
    }

    void awaitPrompt() {
        patiently().untilAsserted(() -> assertThat(output).content(UTF_8).contains("@root()>"));
        // The console may open before the boot features have added their commands.
        patiently().untilAsserted(() -> assertThat(command("kar:list")).contains("KAR Name"));
    }

    /** Returns what the command printed. */
    String command(String line) throws IOException {
        int from = Files.readString(output).length();
        int number = ++commands;
        // The quotes tell the end mark from the console's echo of this line.
        process.getOutputStream().write((line + "\necho \"done\" " + number + ".\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        patiently()
                .pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> assertThat(output).content(UTF_8).contains("done " + number + "."));
        return Files.readString(output).substring(from);
    }

    /** Asks the JVM itself. */
    String diagnose(String command) throws IOException, InterruptedException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        return run(jcmd.toString(), Long.toString(process.pid()), command);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private void edit(String name, Consumer<Properties> change) throws IOException {
        Path file = home.resolve("etc").resolve(name);
        Properties settings = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            settings.load(in);
        }
        change.accept(settings);
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String text = new String(tool.getInputStream().readAllBytes(), UTF_8);
        assertThat(tool.waitFor()).as(text).isZero();
        return text;
    }
}
