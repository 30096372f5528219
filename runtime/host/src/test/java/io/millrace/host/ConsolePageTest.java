package io.millrace.host;

import static io.millrace.host.Running.DROP;
import static io.millrace.host.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

class ConsolePageTest {
    private static final String MARKUP = "<img src=x><b>bold</b>";
    private static Browser browser;

    @TempDir
    Path directory;

    @BeforeAll
    static void openBrowser() {
        browser = new Browser();
    }

    @AfterAll
    static void closeBrowser() {
        browser.close();
    }

    @AfterEach
    void leavePage() {
        browser.driver.get("about:blank");
    }

    @Test
    void opensOnlyWithItsLinkAndSaysWhenItHasLostTheProcess() throws Exception {
        try (Running running = new Running(directory, DROP)) {
            browser.driver.get(running.link().resolve("/").toString());
            browser.awaitText("#page", "needs its link");

            browser.driver.get(running.link().toString());
            browser.awaitText("main", "1 pipeline", "jdbc:sqlite", "running");
            assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");

            browser.driver.navigate().refresh();
            browser.awaitText("main", "1 pipeline");
        }
        browser.awaitText(".banner", "Millrace does not answer");
    }

    @Test
    void letsInWhoeverLogsIn() throws Exception {
        try (Running running = new Running(directory, DROP + "console: {user: ops, password: mühlenrad}")) {
            browser.driver.get(running.link().toString());
            browser.type("user", "ops");
            browser.type("password", "wrong\n");
            browser.awaitText(".refusal", "wrong");
            browser.type("password", "mühlenrad\n");
            browser.awaitText("main", "1 pipeline");

            browser.click("aside", "Log out");
            browser.awaitText("#page", "Password");
        }
    }

    @Test
    void showsRowsAndReportsAsTextAndReplaysARejectedFile() throws Exception {
        try (Running running = open(DROP)) {
            browser.click(".tabs", "Live tail");
            browser.awaitText(".panel", "Waiting for changes");
            running.drop("good.csv", "id,note\n1," + MARKUP + "\n");
            running.drop("bad.csv", "id,note\n<img src=x>,two\n");
            browser.awaitText(".panel", "insert", MARKUP);
            assertThat(browser.driver.findElements(By.cssSelector("main img"))).isEmpty();

            browser.click(".tabs", "Rejected files");
            browser.awaitText(".panel", "bad.csv", "line 2");
            Files.writeString(directory.resolve("in/rejected/bad.csv"), "id,note\n2,two\n");
            browser.click(".panel", "Replay");
            browser.click("dialog", "Replay");

            browser.awaitText(".panel", "No rejected files");
            awaitNotes(MARKUP + ",two");
        }
    }

    @Test
    void replaysAndDiscardsParkedTransactions() throws Exception {
        query("CREATE TABLE notes (id INTEGER PRIMARY KEY, note TEXT)");
        query("CREATE UNIQUE INDEX one_each ON notes (note)");
        try (Running running = open(DROP.replace("via: direct", "via: direct, on-error: park"))) {
            running.drop("1.csv", "id,note\n1,same\n");
            awaitNotes("same");
            running.drop("2.csv", "id,note\n2,same\n");
            running.drop("3.csv", "id,note\n3,same\n");
            eventually(
                    () -> assertThat(running.engine.reports().get(0).parked()).isEqualTo(2));
            browser.click(".tabs", "Parked");
            browser.awaitText(".panel", "2 transactions", "id=2", "id=3");

            browser.click(".panel", "Discard");
            browser.click("dialog", "Discard");
            browser.awaitText(".tasks", "1 transaction discarded");
            query("DROP INDEX one_each");
            browser.click(".panel", "Replay all");

            browser.awaitText(".panel", "Nothing is parked");
            awaitNotes("same,same");
        }
    }

    @Test
    void pausesAndResumes() throws Exception {
        try (Running running = open(DROP)) {
            browser.click("header", "Pause");
            browser.click("dialog", "Pause");
            browser.awaitText(".lane", "paused");
            assertThat(running.get("/health/ready").statusCode()).isEqualTo(200);
            running.drop("1.csv", "id,note\n1,late\n");

            browser.click(".lane", "Resume");
            awaitNotes("late");
        }
    }

    @Test
    void findsADifferenceAndMendsItWithARefresh() throws Exception {
        TestDatabase shop = SharedPostgres.freshDatabase();
        shop.execute(
                "CREATE TABLE notes (id int PRIMARY KEY, note text)", "INSERT INTO notes VALUES (1, 'a'), (2, 'b')");
        String config = """
                connections:
                  shop: {url: "%s", user: %s, password: "%s"}
                  db: {url: "jdbc:sqlite:notes.db"}
                pipelines:
                  notes:
                    source: {type: log, connection: shop, tables: ["public.*"]}
                    targets: {db: {type: database, connection: db, via: direct}}
                """.formatted(shop.url(), shop.user(), shop.password());
        try (Running unused = open(config)) {
            awaitNotes("a,b");
            eventually(() -> query("UPDATE notes SET note = 'x'"));
            browser.click("header", "Compare");
            browser.click("dialog", "Compare");
            browser.awaitText(".tasks", "differences", "id=2 in note");

            browser.click("header", "Refresh");
            browser.type("where", "row.id == 2");
            browser.click("dialog", "Refresh");
            browser.awaitText(".tasks", "Refresh notes", "done");
            awaitNotes("x,b");
        }
    }

    private Running open(String config) throws IOException {
        Running running = new Running(directory, config);
        browser.driver.get(running.link().toString());
        browser.click("aside nav", "notes");
        return running;
    }

    private void awaitNotes(String expected) {
        eventually(
                () -> assertThat(query("SELECT group_concat(note) FROM notes")).isEqualTo(expected));
    }

    private String query(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("notes.db"));
                Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? statement.getResultSet().getString(1) : "";
        }
    }
}
