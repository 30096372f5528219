package io.millrace.polling;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.jdbc.dialect.Dialects;
import io.millrace.jdbc.local.ScratchDatabase;
import io.millrace.jdbc.log.TableSelection;
import io.millrace.polling.database.CatalogVersion;
import io.millrace.polling.database.SourceDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogVersionTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL", "SQLITE"})
    void changesWithEachAlterationButNotWithRows(Server kind, @TempDir Path home) throws SQLException {
        ScratchDatabase source = kind.fresh(home);
        source.execute("CREATE TABLE items (id int NOT NULL)");
        TableSelection all = TableSelection.parse(List.of("*"), List.of()).within(source.connection());
        List<String> alterations = new ArrayList<>(List.of(
                "ALTER TABLE items ADD a int",
                "ALTER TABLE items RENAME COLUMN a TO b",
                "CREATE TABLE others (id int)",
                "DROP TABLE others"));
        if (kind != Server.SQLITE) {
            alterations.add("ALTER TABLE items ADD PRIMARY KEY (id)");
        }
        try (SourceDatabase database =
                SourceDatabase.connect(Dialects.of(source.connection()).orElseThrow(), source.connection())) {
            String version = CatalogVersion.of(database, all).orElseThrow();
            source.execute("INSERT INTO items VALUES (1)");
            assertThat(CatalogVersion.of(database, all)).contains(version);

            for (String alteration : alterations) {
                source.execute(alteration);
                String next = CatalogVersion.of(database, all).orElseThrow();
                assertThat(next).as(alteration).isNotEqualTo(version);
                version = next;
            }
        }
    }
}
