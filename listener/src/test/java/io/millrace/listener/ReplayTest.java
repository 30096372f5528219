package io.millrace.listener;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.Rejected;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private DropFixture in;

    @BeforeEach
    void makeDrop(@TempDir Path home) throws IOException {
        in = new DropFixture(home);
    }

    @Test
    void replaysARejectedFileUnderTheNameThatItCameWith() throws IOException {
        in.with("types: {id: int32}, subdirectories: true, file-name-column: file");
        assertThat(in.define().rejected()).isEmpty();
        for (String content : List.of("id\nx\n", "id\ny\n")) {
            in.put("east/a.csv", content);
            in.run();
        }
        Rejected second = in.define().rejected().stream()
                .filter(rejected -> !rejected.id().equals("east/a.csv"))
                .findFirst()
                .orElseThrow();
        assertThat(second.report()).contains("line 2");

        Files.writeString(Path.of(second.place()), "id\n1\n");
        in.define().replayRejected(second.id(), false);

        assertThat(in.run()).singleElement().asString().startsWith("insert").contains("1", "a.csv");
        assertThat(in.define().rejected()).extracting(Rejected::id).containsExactly("east/a.csv");
    }

    @Test
    void replaysACorrectedChangeFileBeforeThoseThatWaitForIt() throws IOException {
        in.with("types: {id: int32}, key: [id], operation: op").put("1.csv", "op,id\nU,x\n");
        in.put("2.csv", "op,id\nD,2\n");
        in.run();
        in.define().replayRejected("1.csv", false);
        assertThat(in.run()).isEmpty();

        Rejected again = in.define().rejected().get(0);
        Files.writeString(Path.of(again.place()), "op,id\nU,2\n");
        in.define().replayRejected(again.id(), false);

        assertThat(in.run()).containsExactly("update 2", "delete 2");
        assertThat(in.define().rejected()).isEmpty();
    }

    @Test
    void letsAHeldDumpThroughOnlyWhenConfirmed() throws IOException {
        in.with("key: [id], contents: full-dump, pickup: trigger");
        for (String content : List.of("id\n1\n2\n3\n", "id\n1\n")) {
            in.put("dump.csv", content);
            in.put("dump.trg", "");
            in.run();
        }
        assertThat(in.define().rejected()).extracting(Rejected::extent).containsExactly(Rejected.Extent.HELD);
        in.define().replayRejected("dump.csv", false);
        assertThat(in.run()).isEmpty();

        in.define().replayRejected(in.define().rejected().get(0).id(), true);

        assertThat(in.run()).containsExactlyInAnyOrder("delete 2", "delete 3");
    }

    @Test
    void movesNothingButWholeRejectedFiles() throws IOException {
        in.with("types: {id: int32}, reject: record").put("a.csv", "id\n1\nx\n");
        in.run();
        assertThat(in.define().rejected()).extracting(Rejected::extent).containsExactly(Rejected.Extent.RECORDS);

        for (String id : List.of("a.csv", "../archive/a.csv")) {
            assertThatThrownBy(() -> in.define().replayRejected(id, false)).hasMessageContaining("not-rejected");
        }
    }
}
