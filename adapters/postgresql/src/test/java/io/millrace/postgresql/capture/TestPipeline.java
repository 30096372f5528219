package io.millrace.postgresql.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.SourceDefinition;
import io.millrace.jdbc.log.Cascades;
import io.millrace.jdbc.log.DrivenSource;
import io.millrace.jdbc.log.LogCapture;
import io.millrace.jdbc.log.TableSelection;
import io.millrace.jdbc.ownership.LeasePool;
import io.millrace.leg.Source;
import io.millrace.model.TableName;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Captures one PostgreSQL database. */
final class TestPipeline extends DrivenSource {
    static final Pace QUICK = new Pace(Duration.ofMillis(40), Duration.ZERO, Duration.ofSeconds(30));

    private static final AtomicInteger NAMES = new AtomicInteger();

    final TestDatabase database;
    final String name = "pipe-" + NAMES.incrementAndGet();
    final String slot = Slot.nameFor(name);
    List<String> tables = List.of("public.*");
    Pace pace = QUICK;
    LeasePool leases = new LeasePool();

    TestPipeline(TestDatabase database) {
        super(database);
        this.database = database;
    }

    @Override
    protected Source newSource() {
        return new PostgresSource(capture(), pace);
    }

    LogCapture capture() {
        return new LogCapture(
                name,
                connection,
                TableSelection.parse(tables, exclude),
                starts,
                Cascades.REFUSE,
                Path.of("unused"),
                null,
                leases);
    }

    SourceDefinition definition() {
        return new PostgresLogAdapter().define(capture());
    }

    /** For tables whose values the server writes as Millrace does. */
    void assertEqual(String... names) throws SQLException {
        for (String table : names) {
            String from = Sql.table(TableName.parse(table));
            boolean partitioned = database.rows(
                            "SELECT relkind FROM pg_class WHERE oid = " + Sql.literal(from) + "::regclass")
                    .contains("p");
            List<String> expected =
                    new ArrayList<>(database.rows("SELECT * FROM " + (partitioned ? "" : "ONLY ") + from));
            List<String> actual = mirror.rows(table);
            Collections.sort(expected);
            assertThat(actual).as(table).hasSameSizeAs(expected);
            assertThat(IntStream.range(0, actual.size())
                            .filter(index -> !actual.get(index).equals(expected.get(index)))
                            .limit(3)
                            .mapToObj(index -> actual.get(index) + " is not " + expected.get(index)))
                    .as(table)
                    .isEmpty();
        }
    }

    @Override
    public void close() {
        stop();
        execute(
                "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE NOT active AND slot_name = '"
                        + slot + "'");
    }
}
