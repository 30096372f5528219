package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.jdbc.local.ScratchDatabase;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Goes on from a user's whole directory as an earlier release left it: queued messages, checkpoints, bookmarks, a
 * change table, ledgers, a parked transaction, a row that waits in a join, manifests and the targets' bookkeeping.
 */
class StoredStateTest {
    private static final String CONFIG = """
            connections:
              shop: {url: "jdbc:sqlite:shop.db"}
              dw: {url: "jdbc:sqlite:dw.db"}
              site: {url: "jdbc:sqlite:site.db"}
            pipelines:
              shop:
                source: {type: trigger, connection: shop, tables: [orders, customers]}
                targets:
                  dw:
                    type: database
                    connection: dw
                    on-error: park
                    steps:
                      - join: {from: orders, to: customers, match: {customer: id}, take: [name], into: facts}
                    tables: {customers: {mode: audit}}
                  etl: {type: flat-file, directory: out}
              stock:
                source: {type: compare, connection: shop, tables: [items]}
                targets:
                  dw: {type: database, connection: dw, via: direct}
              drops:
                source: {type: files, directory: in, table: parts, key: [id], contents: full-dump, settle: 0s, max-deletes: 9}
                targets:
                  dw: {type: database, connection: dw}
              site:
                source: {type: files, directory: out, format: flat-file}
                targets:
                  copy: {type: database, connection: site, via: direct}
            """;

    @TempDir
    Path directory;

    static List<Path> releases() throws IOException {
        try (Stream<Path> files = Files.list(Fixtures.DIRECTORY)) {
            return files.filter(file -> file.toString().endsWith(".zip")).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void goesOnWhereThatReleaseStopped(Path release) throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(release);
                Workspace workspace = new Workspace(directory)) {
            copy(zip.getPath("/"), directory);
            sql("shop", "INSERT INTO customers VALUES (2, 'Bo')", "DELETE FROM items WHERE id = 1");
            Files.writeString(directory.resolve("in/second.csv"), "id,name\n2,nut\n");

            assertThat(workspace.run(1, "run", "--until-idle").text()).contains("parked");
            sql("dw", "DROP INDEX one_of_each");
            workspace.run(0, "parked", "--replay", "--pipeline", "shop");
        }

        assertThat(sql("dw", "SELECT id, total, name FROM facts ORDER BY id"))
                .containsExactly("1|10|Ann", "2|20|Bo", "3|10|Ann", "4|40|Ann");
        assertThat(sql("dw", "SELECT change_sequence, change_op, id FROM customers"))
                .containsExactly("1|load|1", "2|insert|2");
        assertThat(sql("dw", "SELECT id FROM items")).containsExactly("2");
        assertThat(sql("dw", "SELECT id FROM parts")).containsExactly("2");
        assertThat(sql("site", "SELECT id FROM orders")).contains("1", "2", "3");
    }

    @Test
    @EnabledIfSystemProperty(named = "millrace.add-fixtures", matches = "true")
    void leavesTodaysState() throws Exception {
        Files.writeString(directory.resolve("millrace.yaml"), CONFIG);
        Files.createDirectory(directory.resolve("out"));
        Files.writeString(
                Files.createDirectory(directory.resolve("in")).resolve("first.csv"), "id,name\n1,bolt\n2,nut\n");
        sql(
                "shop",
                "CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT)",
                "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, total INTEGER)",
                "CREATE TABLE items (id INTEGER PRIMARY KEY)",
                "INSERT INTO customers VALUES (1, 'Ann')",
                "INSERT INTO orders VALUES (1, 1, 10), (2, 2, 20)",
                "INSERT INTO items VALUES (1), (2)");
        try (Workspace workspace = new Workspace(directory)) {
            workspace.drain();
            workspace.run(0, "run", "--until-idle", "--only", "site");
            sql("dw", "CREATE UNIQUE INDEX one_of_each ON orders (total)");
            sql("shop", "INSERT INTO orders VALUES (3, 1, 10)");
            workspace.run(1, "run", "--until-idle", "--only", "shop");
            sql("shop", "INSERT INTO orders VALUES (4, 1, 40)");
            workspace.run(0, "run", "--until-idle", "--only", "shop/");
        }
        Files.createDirectories(Fixtures.DIRECTORY);
        Path saved = Fixtures.DIRECTORY.resolve("state-" + (releases().size() + 1) + ".zip");
        try (FileSystem zip = FileSystems.newFileSystem(saved, Map.of("create", true))) {
            copy(directory, zip.getPath("/"));
        }
    }

    /** Leaves out what the commands printed, and the last reports. */
    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                String name = from.relativize(path).toString();
                if (Files.isDirectory(path)) {
                    Files.createDirectories(to.resolve(name));
                } else if (!name.startsWith("run") && !name.startsWith(".millrace/status/")) {
                    Files.copy(path, to.resolve(name));
                }
            }
        }
    }

    /** Returns the rows of the last statement. */
    private List<String> sql(String database, String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve(database + ".db"));
                Statement statement = connection.createStatement()) {
            List<String> rows = List.of();
            for (String sql : statements) {
                rows = statement.execute(sql) ? ScratchDatabase.lines(statement.getResultSet()) : List.of();
            }
            return rows;
        }
    }
}
