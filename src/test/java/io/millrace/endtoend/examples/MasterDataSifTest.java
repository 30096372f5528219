package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MasterDataSifTest {
    @Test
    void writesEveryPartyOnceAndThenOnlyEachRowsLastChange(@TempDir Path directory) throws Exception {
        try (Example example = new Example("master-data-sif", directory)) {
            TestDatabase registry = example.postgres("REGISTRY");
            example.script(registry, "registry.sql");
            example.workspace().drain();
            example.script(registry, "day.sql");
            example.workspace().drain();

            assertThat(example.names("out", "[!.]*"))
                    .containsExactly(
                            "addresses.0000000001.sif",
                            "addresses.0000000002.sif",
                            "organizations.0000000001.sif",
                            "organizations.0000000002.sif");
            assertEach(example.lines("out", "organizations.*1.sif"), "P|O|I|REGISTRY|#|Company #|5555550100");
            assertEach(example.lines("out", "addresses.*1.sif"), "P|A|I|REGISTRY|#|billing|# Mill Lane|Leeds");
            assertThat(example.lines("out", "organizations.*2.sif"))
                    .containsExactly(
                            "P|O|U|REGISTRY|7|Seven \\| Partners|5555550107",
                            "P|O|I|REGISTRY|25001|Harbour Tools|",
                            "P|O|D|REGISTRY|9||");
            assertThat(example.lines("out", "addresses.*2.sif"))
                    .containsExactly("P|A|U|REGISTRY|25001|billing|2 Quay Street|Hull", "P|A|D|REGISTRY|9|billing||");
        }
    }

    private static void assertEach(List<String> lines, String form) {
        assertThat(lines.stream().sorted().toList())
                .isEqualTo(IntStream.rangeClosed(1, 25_000)
                        .mapToObj(id -> form.replace("#", Integer.toString(id)))
                        .sorted()
                        .toList());
    }
}
