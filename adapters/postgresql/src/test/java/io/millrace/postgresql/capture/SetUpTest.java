package io.millrace.postgresql.capture;

import static io.millrace.jdbc.log.DrivenSource.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.Secret;
import io.millrace.config.SourceDefinition;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.model.Audience;
import io.millrace.model.Reason;
import io.millrace.postgresql.local.LocalPostgres;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SetUpTest extends CaptureFixture {
    @Test
    void refusesBeforeChangingAnything() throws SQLException {
        pipeline.execute("CREATE TABLE heap (n int); CREATE UNLOGGED TABLE scratch (id int PRIMARY KEY)");
        pipeline.tables = List.of("Missing", "public.*");
        List<Problem> problems = pipeline.definition().check();
        assertThat(problems)
                .extracting(Problem::code)
                .containsExactly("no-such-table", "no-replica-identity", "not-logged");
        assertThat(problems.get(1).fix()).isEqualTo("ALTER TABLE \"public\".\"heap\" REPLICA IDENTITY FULL;");
        assertRefused("no-such-table", pipeline.definition().source()::requireFirstRun);
        assertRefused("no-such-table", pipeline::start);
        assertThat(database.rows("SELECT FROM pg_publication")).isEmpty();
        assertThat(pipeline.definition().retainedLog()).isEmpty();
    }

    @Test
    void refusesAKeylessPartitionOfAFullTable() {
        pipeline.execute("""
                CREATE TABLE parts (n int) PARTITION BY LIST (n); ALTER TABLE parts REPLICA IDENTITY FULL;
                CREATE TABLE rest PARTITION OF parts DEFAULT""");
        assertThat(pipeline.definition().check())
                .extracting(Problem::fix)
                .containsExactly("ALTER TABLE \"public\".\"rest\" REPLICA IDENTITY FULL;");
    }

    @Test
    void namesEveryMissingRightAndRunsOnceAnAdministratorHasPreparedThePublication() throws SQLException {
        createItems(2);
        String user = database.name() + "_reader";
        pipeline.execute("CREATE ROLE " + user + " LOGIN PASSWORD 'word'; ALTER TABLE items ENABLE ROW LEVEL SECURITY");
        pipeline.connection = new DatabaseConnection(database.url(), user, new Secret("word"));
        List<Problem> problems = pipeline.definition().check();
        assertThat(problems)
                .extracting(Problem::code)
                .containsExactly("missing-right", "missing-right", "missing-right", "not-owner");

        pipeline.execute(
                problems.get(0).fix(),
                problems.get(2).fix(),
                pipeline.definition().plan().get(0));
        assertRefused("row-security", pipeline::start);
        pipeline.execute("ALTER ROLE " + user + " BYPASSRLS");
        pipeline.start();
        pipeline.catchUp();
        pipeline.assertEqual("public.items");

        after("CREATE TABLE other (id int PRIMARY KEY); GRANT SELECT ON other TO " + user);
        assertThat(pipeline.problemCodes()).containsExactly("not-owner");

        pipeline.execute("ALTER ROLE " + user + " NOBYPASSRLS");
        pipeline.request(Reason.REFRESH, Audience.EVERYONE);
        pipeline.start();
        assertRefused("missing-right", pipeline::catchUp);
    }

    @Test
    void tellsOnceOfARightThatIsMissingOnManyTables() {
        String user = database.name() + "_newcomer";
        pipeline.execute("CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (id int PRIMARY KEY);"
                + " CREATE ROLE " + user + " LOGIN REPLICATION PASSWORD 'word';"
                + " GRANT CREATE ON DATABASE " + database.name() + " TO " + user);
        pipeline.connection = new DatabaseConnection(database.url(), user, new Secret("word"));
        List<Problem> problems = pipeline.definition().check();
        assertThat(problems).extracting(Problem::code).containsExactly("missing-right", "not-owner");
        assertThat(problems).allSatisfy(problem -> assertThat(problem.cause()).contains("public.a", "public.b"));

        pipeline.execute(problems.get(0).fix());
        assertThat(pipeline.definition().check()).extracting(Problem::code).containsExactly("not-owner");
    }

    @Test
    void namesServerSettings() throws SQLException {
        try (LocalPostgres server = LocalPostgres.create(
                version(), Map.of("wal_level", "replica", "max_replication_slots", "1", "fsync", "off"))) {
            TestPipeline elsewhere = new TestPipeline(SharedPostgres.freshDatabase(server));
            elsewhere.execute("CREATE TABLE items (id int PRIMARY KEY)");
            assertThat(elsewhere.definition().check())
                    .extracting(Problem::code)
                    .containsExactly("wal-level", "max-replication-slots");
            assertThat(elsewhere.definition().advise())
                    .extracting(Problem::code)
                    .containsExactly("unbounded-slot");
        }
    }

    @Test
    void tellsWhyItCannotConnectWithoutShowingThePassword() {
        Map.of(
                        database.url() + "?password=hunter2",
                        "login-refused",
                        database.url().replace("//", "//me:hunter2@"),
                        "bad-url",
                        database.url() + "_none?x=hunter2",
                        "no-database")
                .forEach((url, code) -> {
                    pipeline.connection = new DatabaseConnection(url, database.user(), new Secret(database.password()));
                    List<Problem> problems = pipeline.definition().check();
                    assertThat(problems).extracting(Problem::code).containsExactly(code);
                    assertThat(problems + pipeline.definition().describe()).doesNotContain("hunter2");
                });
    }

    @Test
    void plansWhatItMakesAndRemovesIt() throws SQLException {
        createItems(1);
        SourceDefinition definition = pipeline.definition();
        assertThat(definition.plan()).hasSize(2).allMatch(statement -> statement.contains(pipeline.slot));
        pipeline.catchUp();
        assertThat(definition.check()).isEmpty();
        assertThat(definition.plan()).isEmpty();
        assertThat(definition.retainedLog()).isPresent();
        pipeline.stop();
        assertRefused("earlier-run", definition.source()::requireFirstRun);

        assertThat(definition.remove()).hasSize(2);
        assertThat(definition.remove()).isEmpty();
        definition.source().requireFirstRun();
    }

    @Test
    void leavesAnotherDatabasesSlotOfTheSameNameAlone() throws SQLException {
        createItems(1);
        TestPipeline neighbour = new TestPipeline(SharedPostgres.freshDatabase(version()));
        neighbour.execute("SELECT pg_create_logical_replication_slot('" + pipeline.slot + "', 'pgoutput')");
        assertRefused("slot-taken", pipeline::start);
        assertThat(pipeline.definition().remove()).isEmpty();
    }
}
