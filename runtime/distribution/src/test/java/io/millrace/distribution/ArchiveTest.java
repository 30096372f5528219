package io.millrace.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked away from the checkout. */
class ArchiveTest {
    @TempDir
    static Path directory;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        home = Files.createDirectory(directory.resolve("opt millrace"));
        run("tar", "-xzf", System.getProperty("millrace.archive"), "--strip-components=1", "-C", home.toString());
    }

    @Test
    void runsAPipelineThroughALinkToItsCommand() throws Exception {
        Files.writeString(Files.createDirectory(directory.resolve("in")).resolve("a.csv"), "id,name\n1,Zoë\n");
        Files.writeString(directory.resolve("millrace.yaml"), """
                connections: {copy: {url: "jdbc:sqlite:copy.db"}}
                pipelines:
                  people:
                    source: {type: files, directory: in, table: people, key: [id], format: csv}
                    targets: {copy: {type: database, connection: copy}}
                """);
        Path link = Files.createSymbolicLink(directory.resolve("millrace"), home.resolve("bin/millrace"));

        run(link.toString(), "run", "--until-idle");

        try (Connection copy = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("copy.db"));
                Statement query = copy.createStatement();
                ResultSet rows = query.executeQuery("SELECT group_concat(name) FROM people")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getString(1)).isEqualTo("Zoë");
        }
    }

    @Test
    void holdsDocsExamplesAndWhatTheDockerfileCopies() throws IOException {
        Stream<String> copied = Files.readAllLines(home.resolve("service/Dockerfile")).stream()
                .filter(line -> line.startsWith("COPY "))
                .flatMap(line -> Stream.of(line.split(" ")).skip(1).filter(word -> !word.startsWith("/")));

        assertThat(Stream.concat(copied, Stream.of("README.md", "docs/deployment.md", "esb-config/examples")))
                .allSatisfy(name -> assertThat(home.resolve(name)).exists());
        assertThat(home.resolve("esb-config/target")).doesNotExist();
        assertThat(jars()).contains("debezium-embedded.jar").noneMatch(jar -> jar.startsWith("com.ibm"));
    }

    @Test
    void noticeGivesTheLicenceOfEveryJar() throws IOException {
        List<PathMatcher> listed = Pattern.compile("\\S+\\.jar")
                .matcher(Files.readString(home.resolve("NOTICE")))
                .results()
                .map(pattern -> home.getFileSystem().getPathMatcher("glob:" + pattern.group()))
                .toList();

        assertThat(jars())
                .filteredOn(jar -> listed.stream().noneMatch(pattern -> pattern.matches(Path.of(jar))))
                .as("jars to add to NOTICE, under their licences")
                .isEmpty();
    }

    @Test
    void systemdFindsNothingWrongWithTheUnit() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/systemd-analyze")));
        Path installed = Files.createSymbolicLink(directory.resolve("installed"), home);
        Path unit = Files.writeString(
                directory.resolve("millrace.service"),
                Files.readString(home.resolve("service/millrace.service"))
                        .replace("/opt/millrace", installed.toString()));

        assertThat(run("systemd-analyze", "verify", unit.toString())).doesNotContain("millrace.service");
    }

    private static List<String> jars() throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".jar"))
                    .toList();
        }
    }

    private static String run(String... command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        // With no cache, no start-up archive is made for an installation that is about to go.
        builder.environment().put("XDG_CACHE_HOME", "/dev/null");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
