package io.millrace.listener;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.files.transport.FileServer;
import io.millrace.files.transport.Transport;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Things happen between the last look at a file and its first rename, as they may while a process is frozen. */
class FrozenOwnerTest extends DropTest {
    private interface Hook {
        void at(String path) throws Exception;
    }

    @ParameterizedTest
    @CsvSource({"archive, immediate", "delete, immediate", "archive, trigger", "delete, trigger"})
    void readsFileThatTookTheNameThoughTheProcessEndsRightAfterTheRename(String discard, String pickup)
            throws IOException {
        in.with("connection: server, watch: 0s, discard: " + discard + ", pickup: " + pickup);
        drop(pickup, "id\n1\n");
        crashAfterRenameOfData(() -> drop(pickup, "id\n2\n"));
        drop(pickup, "id\n3\n");
        in.run();
        in.run();
        assertThat(in.changes()).containsExactly("insert 1", "insert 2", "insert 3");
        assertThat(in.files()).allMatch(name -> name.startsWith("archive/"));
    }

    @Test
    void readsGoodFileThatTookTheNameOfOneBeingRejected() throws IOException {
        in.with("connection: server, types: {id: int32}").put("a.csv", "id\nx\n");
        aroundRenames(once(() -> in.put("a.csv", "id\n2\n")), path -> {});
        in.run();
        in.run();
        assertThat(in.changes()).containsExactly("insert 2");
        assertThat(in.files()).containsExactly("archive/a.csv", "rejected/a.csv.report.txt");
    }

    @Test
    void finishesRenamedFileAndLeavesTheNextOneItsTrigger() throws IOException {
        in.with("connection: server, pickup: trigger");
        drop("trigger", "id\n1\n");
        crashAfterRenameOfData(() -> null);
        drop("trigger", "id\n2\n");
        assertThat(in.run()).containsExactly("insert 2");
        assertThat(in.files()).hasSize(4).allMatch(name -> name.startsWith("archive/"));
    }

    @Test
    void finishesRejectionThatWasCutOffAndLeavesTheCorrectedFileItsTrigger() throws IOException {
        in.with("connection: server, pickup: trigger, types: {id: int32}");
        drop("trigger", "id\nx\n");
        crashAfterRename(() -> null, path -> path.contains("a.csv.trg.millrace-"));
        drop("trigger", "id\n2\n");
        in.run();
        in.run();
        assertThat(in.changes()).containsExactly("insert 2");
        assertThat(in.files()).contains("rejected/a.csv.trg").allMatch(name -> name.contains("/"));
    }

    @Test
    void discardsWhereEachRenameGivesANewTime() throws IOException {
        in.with("connection: server").put("a.csv", "id\n1\n");
        aroundRenames(path -> Files.setLastModifiedTime(Path.of(path), FileTime.fromMillis(1000)), path -> {});
        assertThat(in.run()).containsExactly("insert 1");
        assertThat(in.files()).containsExactly("archive/a.csv");
    }

    @Test
    void leavesFileWhoseNameHasNoRoomForThePrivateEnding() throws IOException {
        in.put("a".repeat(232) + ".csv", "id\n1\n");
        in.put("b".repeat(233) + ".csv", "id\n2\n");
        assertThat(in.run()).containsExactly("insert 1");
        assertThat(in.codes()).containsExactly("file-left");
    }

    private Path drop(String pickup, String content) throws IOException {
        Path file = in.put("a.csv", content);
        return pickup.equals("trigger") ? in.put("a.csv.trg", "") : file;
    }

    private void crashAfterRenameOfData(Callable<?> beforeFirstRename) {
        crashAfterRename(beforeFirstRename, path -> path.endsWith("a.csv"));
    }

    private void crashAfterRename(Callable<?> beforeFirstRename, Predicate<String> last) {
        aroundRenames(once(beforeFirstRename), path -> {
            if (last.test(path)) {
                throw new FailingServer.Crash();
            }
        });
        assertThatThrownBy(() -> {
                    try (var source = in.open()) {
                        while (true) {
                            in.catchUp(source, true);
                        }
                    }
                })
                .hasCauseInstanceOf(FailingServer.Crash.class);
        in.connections.put("server", FileServer.LOCAL);
    }

    private static Hook once(Callable<?> work) {
        AtomicBoolean done = new AtomicBoolean();
        return path -> {
            if (!done.getAndSet(true)) {
                work.call();
            }
        };
    }

    private void aroundRenames(Hook before, Hook after) {
        Transport real = FileServer.LOCAL.connect();
        Transport hooked = (Transport) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Transport.class}, (proxy, method, arguments) -> {
                    if (!method.getName().equals("rename")) {
                        return method.invoke(real, arguments);
                    }
                    before.at((String) arguments[0]);
                    real.rename((String) arguments[0], (String) arguments[1]);
                    after.at((String) arguments[0]);
                    return null;
                });
        in.connections.put("server", new FileServer() {
            @Override
            public Transport connect() {
                return hooked;
            }

            @Override
            public String describe() {
                return "";
            }
        });
    }
}
