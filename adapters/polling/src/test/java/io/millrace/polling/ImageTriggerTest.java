package io.millrace.polling;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.Secret;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.model.LoadBegin;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(90)
class ImageTriggerTest extends PipelineTestBase {
    private static final String ITEMS = "CREATE TABLE items (id int NOT NULL PRIMARY KEY, note varchar(5), amount int)";
    private static final String OLD = "INSERT INTO items VALUES (1, 'old', 1)";

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void writesGoOnThroughAlterationsAndKeepWhatStillFits(Server kind) throws Exception {
        begin(kind, ITEMS, OLD);
        source.execute(
                "INSERT INTO items VALUES (2, 'whole', 2)",
                "ALTER TABLE items DROP amount, MODIFY note varchar(50), ADD colour varchar(9) DEFAULT 'red'",
                "INSERT INTO items VALUES (3, 'fits', 'blue'), (4, 'is far too long', 'green')",
                "DELETE FROM items WHERE id = 1");
        assertThat(definition.advise()).extracting(Problem::code).containsExactly("triggers-outdated");
        drain();
        source.execute("INSERT INTO items VALUES (5, 'is long and whole', 'grey')");
        drain();

        assertThat(changes().stream().map(change -> String.valueOf(change.after())))
                .containsExactly(
                        "('2', 'whole', ABSENT)",
                        "('3', 'fits', ABSENT)",
                        "('4', ABSENT, ABSENT)",
                        "null",
                        "('5', 'is long and whole', 'grey')");
        assertEqual("SELECT id, note, colour FROM items ORDER BY id");
        assertThat(source.rows("SHOW TABLES")).as("the old images are dropped").hasSize(kind == Server.MARIADB ? 5 : 4);

        definition.remove();
        assertThat(source.rows("SHOW TABLES")).containsExactly("items");
        assertThat(source.rows("SHOW TRIGGERS")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void recordsEachWriteOnceWhileItsTriggersAreReplaced(Server kind) throws Exception {
        begin(kind, ITEMS);
        source.execute("ALTER TABLE items ADD colour varchar(9)");
        AtomicBoolean writing = new AtomicBoolean(true);
        FutureTask<Integer> writer = new FutureTask<>(() -> {
            int written = 0;
            try (Connection connection = source.connect();
                    Statement statement = connection.createStatement()) {
                do {
                    statement.execute("INSERT INTO items (id) VALUES (" + ++written + ")");
                } while (writing.get());
            }
            return written;
        });
        new Thread(writer).start();
        try {
            drain();
        } finally {
            writing.set(false);
        }
        int written = writer.get();
        drain();

        assertThat(changes().size()).isEqualTo(written);
        assertEqual("SELECT count(*) FROM items");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void recordsEachWriteOnceAfterReplacingItsTriggersWasCutOff(Server kind) throws Exception {
        begin(kind, ITEMS, OLD);
        source.execute("ALTER TABLE items ADD colour varchar(9)");
        List<String> plan = definition.plan();
        int secondDrop = plan.indexOf(
                plan.stream().filter(sql -> sql.startsWith("DROP")).toList().get(1));
        source.execute(plan.subList(0, secondDrop).toArray(String[]::new));

        source.execute(
                "INSERT INTO items (id) VALUES (2)", "UPDATE items SET amount = 5", "DELETE FROM items WHERE id = 1");
        drain();

        assertThat(changes().stream().map(change -> change.operation().label()))
                .containsExactly("insert", "update", "update", "delete");
        assertThat(definition.plan()).isEmpty();
        assertEqual("SELECT * FROM items");
    }

    @Test
    void noticesATruncateThatFiredNoTrigger() throws Exception {
        begin(Server.MARIADB, ITEMS, OLD);
        source.execute("TRUNCATE items", "INSERT INTO items VALUES (2, 'new', 2)");
        drain();

        assertThat(target.rows("SELECT * FROM items")).containsExactly("2|new|2");
    }

    @Test
    void namesMariaDbsMissingRightsAndRefusesATableThatAForeignKeyChanges() throws Exception {
        create(
                Server.MARIADB,
                ITEMS,
                "CREATE TABLE parts (id int PRIMARY KEY, item int, FOREIGN KEY (item) REFERENCES items (id) ON DELETE CASCADE)",
                "CREATE USER poller IDENTIFIED BY 'poller'",
                "GRANT SELECT ON * TO poller");
        define("trigger", "*", "poll: 20ms");
        assertThat(definition.check()).extracting(Problem::code).containsExactly("unfit-for-triggers");

        definition = new Configs(home, new DatabaseConnection(source.url(), "poller", new Secret("poller")))
                .source("shop", "trigger", "tables: [items]");
        List<Problem> problems = definition.check();
        assertThat(problems).extracting(Problem::code).containsOnly("missing-right");
        source.execute(problems.stream().map(Problem::fix).toArray(String[]::new));
        assertThat(definition.check()).isEmpty();
        drain();
        source.execute(OLD);
        drain();
        assertEqual("SELECT * FROM items");
        assertThat(definition.remove()).isNotEmpty();
    }

    @Test
    void sqliteTellsAReplacedRowAndOneThatAnotherTriggerChanged() throws Exception {
        begin(Server.SQLITE, ITEMS, OLD);
        source.execute(
                "INSERT OR REPLACE INTO items VALUES (1, 'new', 1), (2, 'b', 2)",
                "INSERT OR IGNORE INTO items VALUES (1, 'no', 0)",
                "CREATE TRIGGER bump AFTER UPDATE OF note ON items BEGIN UPDATE items SET amount = 9 WHERE id = NEW.id; END",
                "UPDATE items SET note = 'c' WHERE id = 2");
        delivered.clear();
        drain();

        assertThat(changes().stream().map(change -> change.operation().label()))
                .containsExactly("update", "insert", "update", "update");
        assertThat(delivered).noneMatch(LoadBegin.class::isInstance);
        assertEqual("SELECT * FROM items ORDER BY id");

        source.execute(
                "ALTER TABLE items ADD colour text DEFAULT 'red'", "INSERT INTO items VALUES (3, 'd', 3, 'blue')");
        drain();
        assertEqual("SELECT * FROM items ORDER BY id");
        definition.remove();
        assertThat(source.rows("SELECT name FROM sqlite_schema WHERE name LIKE 'millrace%'"))
                .isEmpty();
    }

    private void begin(Server kind, String... statements) throws Exception {
        create(kind, statements);
        define("trigger", "items", "poll: 20ms");
        drain();
    }
}
