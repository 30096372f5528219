package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.endtoend.Workspace;
import io.millrace.files.transport.SftpConnection;
import io.millrace.files.transport.TestServer;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainframeUnloadTest {
    private static final String POLICIES =
            "SELECT * FROM policy LEFT JOIN coverage USING (pol_no) ORDER BY pol_no, seq";

    @Test
    void takesEachUnloadOnceItsTriggerHasComeAndAppliesTheDifferences(@TempDir Path directory, @TempDir Path home)
            throws Exception {
        try (TestServer server = new TestServer(TestServer.Protocol.SFTP, home);
                Example example = new Example("mainframe-unload", directory)) {
            Workspace workspace = example.workspace();
            Path unloads = Files.createDirectory(directory.resolve("unloads"));
            SftpConnection login = (SftpConnection) server.connection();
            workspace.export("GATEWAY_URL", login.url());
            workspace.export("GATEWAY_USER", login.user());
            workspace.export("GATEWAY_KEY", login.privateKey().toString());
            workspace.export("GATEWAY_PASSPHRASE", login.passphrase().reveal());
            workspace.export("GATEWAY_KNOWN_HOSTS", login.knownHosts().toString());
            workspace.export("GATEWAY_DIRECTORY", unloads.toString());
            TestDatabase warehouse = example.postgres("WAREHOUSE");
            example.script(warehouse, "warehouse.sql");
            for (String unload : example.names(".", "POLICY.*")) {
                Files.copy(directory.resolve(unload), unloads.resolve(unload));
            }

            Files.createFile(unloads.resolve("POLICY.D270104.OK"));
            workspace.drain();
            assertThat(warehouse.rows(POLICIES))
                    .containsExactly(
                            "P0000001|HARBOUR TOOLS|2026-02-01|1250.00|1|FIRE|500000",
                            "P0000001|HARBOUR TOOLS|2026-02-01|1250.00|2|THFT|25000",
                            "P0000002|MILL LANE BAKERY|2025-07-19|75.25|1|LIAB|1000000",
                            "P0000003|CAFÉ DU PONT|2024-12-31|-42.10|null|null|null",
                            "P0000004|NORTH FERRIES|null|0.00|1|HULL|9000000");

            Files.createFile(unloads.resolve("POLICY.D270105.OK"));
            workspace.drain();
            assertThat(warehouse.rows(POLICIES))
                    .containsExactly(
                            "P0000001|HARBOUR TOOLS|2026-02-01|980.50|1|FIRE|500000",
                            "P0000003|CAFÉ DU PONT|2024-12-31|-42.10|null|null|null",
                            "P0000004|NORTH FERRIES|null|0.00|1|HULL|9000000",
                            "P0000005|VALLEY DAIRY|2027-01-05|310.00|1|FIRE|120000",
                            "P0000005|VALLEY DAIRY|2027-01-05|310.00|2|LIAB|2000000");
            assertThat(example.names("unloads", "POLICY.*")).isEmpty();
            assertThat(example.names("unloads/archive", "*"))
                    .containsExactly("POLICY.D270104", "POLICY.D270104.OK", "POLICY.D270105", "POLICY.D270105.OK");
        }
    }
}
