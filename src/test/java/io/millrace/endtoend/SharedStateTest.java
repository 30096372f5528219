package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Dialects;
import io.millrace.jdbc.ownership.Leases;
import io.millrace.jdbc.state.DatabaseState;
import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.SharedMySql;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import io.millrace.state.SharedState;
import io.millrace.state.State;
import io.millrace.state.StateStore;
import io.millrace.state.Vault;
import io.millrace.statestore.StateDatabase;
import io.millrace.statestore.StateFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A leg's state as it moves between two machines, each with a directory of its own. */
class SharedStateTest {
    private static final String LEG = "orders/dw";
    private static final byte[] KEY = {1};

    @TempDir
    Path directory;

    static List<DatabaseConnection> databases() throws SQLException {
        return List.of(
                SharedPostgres.freshDatabase().connection(),
                SharedMySql.freshDatabase(Flavor.MARIADB).connection());
    }

    @ParameterizedTest
    @MethodSource("databases")
    void everyOwnerFindsTheStateThatTheBookmarkNames(DatabaseConnection database) {
        SharedState shared = database.sharedState().orElseThrow();
        assertThat(shared.check()).isEmpty();
        Random random = new Random(1);
        Map<Integer, byte[]> expected = new HashMap<>();
        String bookmark = null;
        for (String machine : List.of("a", "b", "b", "a")) {
            try (StateFile state = open(machine, shared, bookmark)) {
                State.Space space = state.space("rows");
                assertThat(space.scan(new byte[0], null, 1000)).hasSize(expected.size());
                expected.forEach((key, value) -> assertThat(space.get(key(key))).isEqualTo(value));
                for (int commit = 0; commit < 3; commit++) {
                    int key = random.nextInt(8);
                    byte[] value = new byte[commit == 1 ? 1_200_000 : 10];
                    random.nextBytes(value);
                    space.put(key(key), value);
                    expected.put(key, value);
                    space.remove(key(key + 1));
                    expected.remove(key + 1);
                    bookmark = state.seal();
                    state.confirm();
                }
                // The target never commits this one.
                space.put(key(100), KEY);
                state.seal();
            }
        }
        assertThat(new StateFile(directory.resolve("a"), LEG, shared).delete()).hasSize(2);
        String last = bookmark;
        assertThatThrownBy(() -> open("d", shared, last)).hasMessageContaining(StateStore.LOST_CODE);
    }

    @ParameterizedTest
    @MethodSource("databases")
    void anOwnerIsReplacedOnlyOnceItHasFrozenAndThenWritesNoMore(DatabaseConnection database) {
        Duration silence = Duration.ofSeconds(1);
        Dialect dialect = Dialects.of(database).orElseThrow();
        Freezer freezer = new Freezer(dialect.locks(database).orElseThrow());
        SharedState other = database.sharedState().orElseThrow();
        try (StateFile first = open("a", new DatabaseState(dialect, database, new Leases(freezer, silence)), null)) {
            first.space("rows").put(KEY, key(1));
            String bookmark = first.seal();
            await().during(silence.plusMillis(300))
                    .pollInterval(Duration.ofMillis(500))
                    .untilAsserted(() ->
                            assertThatThrownBy(() -> open("b", other, bookmark)).hasMessageContaining("(standby)"));

            freezer.freeze();
            try (StateFile second = await().ignoreExceptionsInstanceOf(ProblemException.class)
                    .until(() -> open("b", other, bookmark), opened -> true)) {
                freezer.thaw();
                first.space("rows").put(KEY, key(2));
                assertThat(catchThrowableOfType(ProblemException.class, first::seal)
                                .lasting())
                        .isFalse();
                assertThat(second.space("rows").get(KEY)).isEqualTo(key(1));
            } finally {
                freezer.thaw();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("databases")
    void everyProcessSeesTheSameBoard(DatabaseConnection database) {
        Board one = database.sharedState().orElseThrow().board();
        Board other = database.sharedState().orElseThrow().board();
        other.delete("pauses/orders");
        assertThat(other.read("pauses/orders")).isEmpty();
        one.write("pauses/orders", "first");
        other.write("pauses/orders", "zweite Pause ☕");
        assertThat(one.read("pauses/orders")).contains("zweite Pause ☕");
        one.delete("pauses/orders");
        assertThat(other.read("pauses/orders")).isEmpty();
    }

    @Test
    void stateFromBeforeItWasSharedIsTakenUpByItsOwnerAndByNoOther() throws SQLException {
        SharedState shared =
                SharedPostgres.freshDatabase().connection().sharedState().orElseThrow();
        String bookmark;
        try (StateFile state = open("a", null, null)) {
            state.space("rows").put(KEY, key(1));
            bookmark = state.seal();
        }
        assertThatThrownBy(() -> open("b", shared, bookmark)).hasMessageContaining(StateStore.LOST_CODE);
        open("a", shared, bookmark).close();
        try (StateFile state = open("b", shared, bookmark)) {
            assertThat(state.space("rows").get(KEY)).isEqualTo(key(1));
        }
    }

    @Test
    void whatWasKeptWhileStateWasNotSharedOutlivesTheOlderCopy() throws SQLException {
        SharedState shared =
                SharedPostgres.freshDatabase().connection().sharedState().orElseThrow();
        String bookmark = null;
        int value = 0;
        for (SharedState setting : Arrays.asList(shared, shared, null, shared)) {
            try (StateFile state = open("a", setting, bookmark)) {
                state.space("rows").put(KEY, key(++value));
                bookmark = state.seal();
            }
        }
        try (StateFile state = open("b", shared, bookmark)) {
            assertThat(state.space("rows").get(KEY)).isEqualTo(key(value));
        }
    }

    @Test
    void filesThatAnOwnerStillHasOpenAreNotReplacedUnderIt() throws SQLException, IOException {
        SharedState shared =
                SharedPostgres.freshDatabase().connection().sharedState().orElseThrow();
        Vault lost = shared.claim("vault");
        try (StateDatabase frozen = database(lost)) {
            frozen.write("INSERT INTO notes VALUES (1)");
            frozen.commit();
            // As if it had frozen just after the vault's commit, and lost its lease.
            Files.delete(directory.resolve("notes.db-head"));
            lost.close();

            assertThatThrownBy(() -> database(shared.claim("vault"))).hasMessageContaining("(standby)");
        }
        try (StateDatabase next = database(shared.claim("vault"))) {
            assertThat(next.read("SELECT n FROM notes")).containsExactly("1");
        }
    }

    @Test
    void aVaultCannotNameAFileOutsideTheDirectory() throws SQLException, IOException {
        SharedState shared =
                SharedPostgres.freshDatabase().connection().sharedState().orElseThrow();
        try (StateDatabase first = database(shared.claim("vault"))) {
            first.commit();
        }
        Path outside = Files.createDirectory(directory.resolve("outside")).resolve("x.txt");
        try (Vault vault = shared.claim("vault")) {
            vault.append(outside.toString(), new ByteArrayInputStream(KEY));
            vault.commit();
        }
        Files.delete(directory.resolve("notes.db"));

        database(shared.claim("vault")).close();

        assertThat(outside).doesNotExist();
    }

    private StateDatabase database(Vault vault) {
        return new StateDatabase(
                directory.resolve("notes.db"),
                "notes",
                1,
                List.of("CREATE TABLE notes (n)"),
                "",
                vault,
                name -> name.endsWith(".txt"));
    }

    private StateFile open(String machine, SharedState shared, String stamp) {
        StateFile state = new StateFile(directory.resolve(machine), LEG, shared);
        try {
            state.lock();
            state.resume(stamp);
            return state;
        } catch (RuntimeException e) {
            state.close();
            throw e;
        }
    }

    private static byte[] key(int number) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    }
}
