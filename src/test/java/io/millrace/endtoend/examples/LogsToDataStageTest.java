package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsToDataStageTest {
    private static final String TIME_AND_TRANSACTION = "^\"\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\",\"[^\"]+\",";

    @Test
    void writesEachCommittedChangeOfTheShippedLogsOnce(@TempDir Path directory) throws Exception {
        LocalDatabase claims = SharedMySql.server(Flavor.MYSQL).createDatabase("claims");
        try (Example example = new Example("logs-to-datastage", directory)) {
            Path shipped = Files.createDirectory(directory.resolve("shipped"));
            claims.execute("FLUSH BINARY LOGS");
            for (String script : List.of("claims.sql", "day.sql")) {
                List<String> logs = claims.rows("SHOW BINARY LOGS");
                String log = logs.get(logs.size() - 1).replaceFirst("\\|.*", "");
                example.script(claims, script);
                claims.execute("FLUSH BINARY LOGS");
                Files.copy(claims.server().dataDirectory().resolve(log), shipped.resolve(log));
                example.workspace().drain();
            }

            assertThat(example.names("out", "claims.D???????.T?????????")).hasSize(2);
            assertThat(records(example, "claims.*")).isEqualTo("""
                    "I",,,,,,"1","open","1200.00","Hail, ""golf ball"" size"
                    "I",,,,,,"2","open",,""
                    "U",,"1","open","1200.00","Hail, ""golf ball"" size","1","paid","1200.00","Hail, ""golf ball"" size"
                    "D",,"2","open",,"",,,,
                    """);
            assertThat(records(example, "payments.*")).isEqualTo("\"I\",,,,,\"10\",\"1\",\"2027-01-05\"\n");
        }
    }

    private static String records(Example example, String glob) throws IOException {
        return example.lines("out", glob).stream()
                .map(line -> line.replaceFirst(TIME_AND_TRANSACTION, "") + "\n")
                .collect(Collectors.joining());
    }
}
