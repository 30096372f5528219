package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.SourceDefinition;
import io.millrace.configfile.ConfigFile;
import io.millrace.configfile.Pipeline;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.leg.Standby;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one process keeps another from, and what not. Each reading of the config stands for a process. */
class OwnershipTest {
    private static final String COMPARED = "{type: compare, connection: db, tables: [public.parts]}";
    private static final String TWO_SOURCES = "sources: {east: %1$s, west: %1$s}".formatted(COMPARED);

    @TempDir
    Path directory;

    private TestDatabase database;

    @BeforeEach
    void createTable() throws SQLException {
        database = SharedPostgres.freshDatabase();
        database.execute("CREATE TABLE parts (id int PRIMARY KEY)");
    }

    @Test
    void sourcesThatShareTablesAreDeliveredByOneProcess() throws IOException {
        List<Pipeline> first = process("a", TWO_SOURCES, "source-column: shop");
        List<Pipeline> second = process("b", TWO_SOURCES, "source-column: shop");
        try (Sink east = sink(first.get(0))) {
            east.own();
            own(first.get(1));

            assertThatThrownBy(() -> own(second.get(1))).hasMessageContaining("(standby)");
        }
        own(second.get(1));
    }

    @Test
    void sourcesWithTablesOfTheirOwnMayBeDivided() throws IOException {
        String apart = "tables: {'*': {name: '{source}_{table}'}}";
        List<Pipeline> second = process("b", TWO_SOURCES, apart);
        try (Sink east = sink(process("a", TWO_SOURCES, apart).get(0))) {
            east.own();

            assertThatCode(() -> own(second.get(1))).doesNotThrowAnyException();
        }
    }

    @Test
    void installationsThatOnlyReadADatabaseMayHaveTheSamePipelineName() throws IOException {
        try (Source production = source("a", COMPARED).source();
                Source staging = source("b", COMPARED).source()) {
            production.open(Start.at(null));

            assertThatCode(() -> staging.open(Start.at(null))).doesNotThrowAnyException();
        }
    }

    @Test
    void aFirstStartThatWasOvertakenLeavesTheSlotAlone() throws IOException, SQLException {
        SourceDefinition log = source("a", "{type: log, connection: db, tables: [public.parts]}");
        String query = "SELECT restart_lsn FROM pg_replication_slots WHERE database = current_database()";
        Start overtaken = new Start(null, List.of(), Audience.EVERYONE, Audience.EVERYONE, () -> {
            throw Standby.because("the bookmark has moved").exception();
        });
        try (Source first = log.source()) {
            first.open(Start.at(null));
        }
        List<String> slot = database.rows(query);

        try (Source late = log.source()) {
            assertThatThrownBy(() -> late.open(overtaken)).hasMessageContaining("the bookmark has moved");
        }

        assertThat(database.rows(query)).hasSize(1).isEqualTo(slot);
        log.remove();
    }

    private static void own(Pipeline pipeline) {
        try (Sink sink = sink(pipeline)) {
            sink.own();
        }
    }

    private static Sink sink(Pipeline pipeline) {
        return pipeline.targets().get(0).definition().sink();
    }

    private SourceDefinition source(String machine, String source) throws IOException {
        return process(machine, "source: " + source, "schema: copy").get(0).source();
    }

    private List<Pipeline> process(String machine, String sources, String target) throws IOException {
        Path file = Files.writeString(directory.resolve("millrace.yaml"), """
                connections:
                  db: {url: "%s", user: %s, password: "%s"}
                state-directory: %s
                pipelines:
                  %s:
                    %s
                    targets:
                      dw: {type: database, connection: db, %s}
                """.formatted(
                database.url(), database.user(), database.password(), machine, database.name(), sources, target));
        return ConfigFile.read(file, Map.of()).pipelines();
    }
}
