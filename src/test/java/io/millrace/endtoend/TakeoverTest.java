package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import io.millrace.rig.Fault;
import io.millrace.rig.Rig;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class TakeoverTest {
    @Test
    @Timeout(600)
    void killingOrFreezingAnyOfTheFourProcessesLosesAndRepeatsNothing(@TempDir Path directory) throws Exception {
        TestDatabase source = SharedPostgres.freshDatabase();
        String command = System.getProperty("millrace.command");
        try (Rig rig = new Rig(directory, command, source.name(), source, SharedPostgres.freshDatabase())) {
            rig.start();
            for (Fault fault : Fault.values()) {
                rig.suffer(fault);
            }
            assertThat(rig.verify()).isPositive();
        }
    }
}
