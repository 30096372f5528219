package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.endtoend.Workspace;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DivisionAuditTest {
    private static final List<String> DIVISIONS = List.of("east", "north", "west");
    private static final String TRAIL =
            "SELECT division, entry_type, id, status, amount FROM %s ORDER BY division, change_sequence";

    @Test
    void handsOverEveryChangeOfTheDayAndGoesOnInClearedTables(@TempDir Path directory) throws Exception {
        try (Example example = new Example("division-audit", directory)) {
            Workspace workspace = example.workspace();
            TestDatabase office = example.postgres("OFFICE");
            example.export("DIVISIONS", office);
            example.script(office, "office.sql");
            List<TestDatabase> divisions = new ArrayList<>();
            for (String name : DIVISIONS) {
                divisions.add(example.postgres(name.toUpperCase(Locale.ROOT)));
            }
            divisions.forEach(division -> example.script(division, "division.sql"));
            Workspace.Command running = workspace.start("run");
            DIVISIONS.forEach(name -> running.awaitText("divisions-" + name + ": running"));

            divisions.forEach(division -> example.script(division, "day.sql"));
            example.shell(office, "nightly.sh", "monday");
            divisions.get(0).execute("UPDATE invoices SET amount = 90");

            List<String> tables = divisions.get(0).rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
            assertThat(tables).hasSize(22);
            for (String table : tables) {
                List<String> trail = table.equals("invoices")
                        ? List.of("PT|2|open|250.00", "UB|1|open|100.00", "UP|1|paid|100.00", "DL|2|open|250.00")
                        : List.of("PT|2|open|250.00");
                assertThat(office.rows(TRAIL.formatted("monday." + table)))
                        .as(table)
                        .isEqualTo(DIVISIONS.stream()
                                .flatMap(name -> trail.stream().map(row -> name + "|" + row))
                                .toList());
            }
            Example.awaitRows(
                    running,
                    office,
                    TRAIL.formatted("staging.invoices"),
                    "east|UB|1|paid|100.00",
                    "east|UP|1|paid|90.00");
            assertThat(office.rows(TRAIL.formatted("staging.orders"))).isEmpty();
        }
    }
}
