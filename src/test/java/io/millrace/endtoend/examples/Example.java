package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.endtoend.Workspace;
import io.millrace.jdbc.local.ScratchDatabase;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A copy of one example's directory. Its files are used as they are shipped, and told of servers through the environment. */
final class Example implements AutoCloseable {
    private final Workspace workspace;

    Example(String name, Path directory) throws IOException {
        workspace = new Workspace(directory);
        try (Stream<Path> files =
                Files.list(Path.of(System.getProperty("millrace.root"), "esb-config/examples", name))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, directory.resolve(file.getFileName()));
            }
        }
    }

    Workspace workspace() {
        return workspace;
    }

    /** Makes an empty database, and sets the variables that begin with the prefix to it. */
    TestDatabase postgres(String prefix) throws SQLException {
        TestDatabase database = SharedPostgres.freshDatabase();
        export(prefix, database);
        return database;
    }

    void export(String prefix, ScratchDatabase database) {
        workspace.export(prefix + "_URL", database.url());
        workspace.export(prefix + "_USER", database.user());
        workspace.export(prefix + "_PASSWORD", database.password());
    }

    void script(TestDatabase database, String file) {
        database.server().run("psql", database.name(), "--set=ON_ERROR_STOP=1", "--file=" + workspace.path(file));
    }

    void script(LocalDatabase database, String file) throws IOException, SQLException {
        database.execute(Files.readString(workspace.path(file)));
    }

    /** Runs a shell script that finds {@code millrace}, and a {@code psql} that is logged in to the database. */
    void shell(TestDatabase database, String... scriptAndArguments) throws IOException, InterruptedException {
        ProcessBuilder psql = database.server().client("psql", database.name());
        psql.environment().forEach((name, value) -> {
            if (name.startsWith("PG")) {
                workspace.export(name, value);
            }
        });
        workspace.export(
                "PATH",
                Stream.of(System.getProperty("millrace.command"), psql.command().get(0))
                        .map(program -> Path.of(program).getParent() + File.pathSeparator)
                        .collect(Collectors.joining("", "", System.getenv("PATH"))));
        workspace.launch("sh", scriptAndArguments).expect(0);
    }

    /** The names in a directory that match a glob, in order. */
    List<String> names(String directory, String glob) throws IOException {
        List<String> names = new ArrayList<>();
        try (var files = Files.newDirectoryStream(workspace.path(directory), glob)) {
            files.forEach(file -> names.add(file.getFileName().toString()));
        }
        Collections.sort(names);
        return names;
    }

    /** The lines of those files, one file after the other. */
    List<String> lines(String directory, String glob) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : names(directory, glob)) {
            lines.addAll(Files.readAllLines(workspace.path(directory).resolve(name)));
        }
        return lines;
    }

    /** Waits until the query gives exactly these rows, and fails at once if a leg stops. */
    static void awaitRows(Workspace.Command running, ScratchDatabase database, String query, String... rows) {
        await().atMost(Workspace.PATIENCE)
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptionsInstanceOf(SQLException.class)
                .failFast(() -> {
                    assertThat(running.text()).doesNotContain(" stopped: ");
                    assertThat(running.process().isAlive()).as(running::text).isTrue();
                })
                .untilAsserted(
                        () -> assertThat(database.rows(query)).as(running::text).containsExactly(rows));
    }

    @Override
    public void close() {
        workspace.close();
    }
}
