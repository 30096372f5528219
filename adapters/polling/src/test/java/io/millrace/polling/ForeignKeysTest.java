package io.millrace.polling;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.Secret;
import io.millrace.config.TargetDefinition;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.problem.Problem;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(90)
class ForeignKeysTest extends PipelineTestBase {
    private static final String[] FAMILY = {
        "CREATE TABLE teams (id int NOT NULL PRIMARY KEY)",
        "CREATE TABLE people (id int NOT NULL PRIMARY KEY, team int, FOREIGN KEY (team) REFERENCES teams (id) ON DELETE CASCADE)",
        "CREATE TABLE phones (id int NOT NULL PRIMARY KEY, person int, FOREIGN KEY (person) REFERENCES people (id) ON DELETE CASCADE)"
    };

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "MARIADB"})
    void keepsTheRowsOfAChildThatLeftItsParentBeforeThatWasDeleted(Server kind) throws Exception {
        create(Server.SQLITE, FAMILY);
        target = kind.fresh(Files.createDirectory(home.resolve("target")));
        target.execute(FAMILY);
        source.execute(
                "INSERT INTO teams VALUES (1), (2)",
                "INSERT INTO people VALUES (1, 1)",
                "INSERT INTO phones VALUES (1, 1)");
        define("compare", "*", "poll: 1h");
        drain();

        source.execute("UPDATE people SET team = 2", "DELETE FROM teams WHERE id = 1");
        drain();

        assertEqual("SELECT * FROM people");
        assertEqual("SELECT * FROM phones");
    }

    @Test
    void refusesACascadeThatTheTargetsUserCannotBypass() throws Exception {
        create(Server.SQLITE, FAMILY);
        target.execute(FAMILY);
        target.execute(
                "CREATE ROLE unprivileged LOGIN PASSWORD 'word'",
                "GRANT ALL ON SCHEMA public TO unprivileged",
                "GRANT ALL ON ALL TABLES IN SCHEMA public TO unprivileged");
        define("compare", "*", "poll: 1h");
        TargetDefinition mirror = new Configs(
                        home, new DatabaseConnection(target.url(), "unprivileged", new Secret("word")))
                .target(role());

        assertThat(mirror.check(definition.tables()))
                .extracting(Problem::code)
                .containsExactly("target-cascade", "target-cascade");
    }
}
