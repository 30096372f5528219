package io.millrace.statestore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.contracts.MemoryState;
import io.millrace.state.State;
import io.millrace.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFileTest {
    private static final byte[] KEY = {1};

    @TempDir
    Path directory;

    @Test
    void equalsTheStateAtTheBookmarkWhereverItIsCutOff() {
        Random random = new Random(1);
        MemoryState memory = new MemoryState();
        String fileStamp = null;
        String modelStamp = null;
        for (int life = 0; life < 60; life++) {
            try (StateStore file = open(fileStamp);
                    StateStore model = memory.store()) {
                model.resume(modelStamp);
                do {
                    for (int step = random.nextInt(12); step > 0; step--) {
                        long seed = random.nextLong();
                        assertThat(act(file, new Random(seed))).isEqualTo(act(model, new Random(seed)));
                    }
                    String nextFile = file.seal();
                    String nextModel = model.seal();
                    assertThat(nextFile == null).isEqualTo(nextModel == null);
                    if (random.nextBoolean()) {
                        fileStamp = nextFile;
                        modelStamp = nextModel;
                        file.confirm();
                    }
                } while (random.nextInt(3) > 0);
                file.space("a").put(KEY, KEY);
            }
        }
    }

    @Test
    void readsWritesAndUndoesManyKeysAtOnce() {
        List<byte[]> keys = IntStream.range(0, 2000)
                .mapToObj(key -> new byte[] {(byte) (key >> 8), (byte) key})
                .toList();
        List<State.Pair> pairs =
                keys.stream().map(key -> new State.Pair(key, key)).toList();
        String stamp;
        try (StateStore store = open(null)) {
            store.space("a").putAll(pairs.subList(0, 1500));
            stamp = store.seal();
            store.confirm();
            store.space("a").removeAll(keys.subList(0, 700));
            store.space("a")
                    .putAll(keys.subList(1000, 2000).stream()
                            .map(key -> new State.Pair(key, KEY))
                            .toList());
            store.seal();
            List<byte[]> values = store.space("a").getAll(keys);
            assertThat(values.subList(0, 700)).containsOnlyNulls();
            assertThat(values.subList(700, 1000)).containsExactlyElementsOf(keys.subList(700, 1000));
            assertThat(values.subList(1000, 2000))
                    .allSatisfy(value -> assertThat(value).isEqualTo(KEY));
        }
        try (StateStore store = open(stamp)) {
            List<byte[]> values = store.space("a").getAll(keys);
            assertThat(values.subList(0, 1500)).containsExactlyElementsOf(keys.subList(0, 1500));
            assertThat(values.subList(1500, 2000)).containsOnlyNulls();
        }
    }

    @Test
    void keepsItsLogShortAndStillGoesBackToTheBookmark() throws IOException {
        String stamp = null;
        try (StateStore store = open(null)) {
            for (int round = 1; round <= 40; round++) {
                store.space("a").put(KEY, new byte[(3 << 20) + round]);
                stamp = store.seal();
                store.confirm();
            }
            store.space("a").put(KEY, new byte[40 << 20]);
            store.seal();
        }
        assertThat(Files.size(directory.resolve("legs/orders.dw.db-log"))).isLessThan(80 << 20);
        try (StateStore store = open(stamp)) {
            assertThat(store.space("a").get(KEY)).hasSize((3 << 20) + 40);
        }
    }

    @Test
    void makesNoFileUntilSomethingIsWritten() {
        try (StateStore store = open(null)) {
            store.space("a").remove(KEY);
            assertThat(store.space("a").get(KEY)).isNull();
            assertThat(store.seal()).isNull();
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void refusesAnOlderFileAndAMissingOne() throws IOException {
        Path file = directory.resolve("legs/orders.dw.db");
        String first = write(null);
        byte[] backup = Files.readAllBytes(file);
        String second = write(first);

        Files.write(file, backup);
        assertThatThrownBy(() -> write(second)).hasMessageContaining("state-lost");
        Files.delete(file);
        assertThatThrownBy(() -> write(second)).hasMessageContaining("state-lost");
    }

    @Test
    void keepsASecondProcessOut() {
        try (StateStore unused = open(write(null))) {
            assertThatThrownBy(() -> open(null)).hasMessageContaining("(standby)");
        }
    }

    private String write(String stamp) {
        try (StateStore store = new StateFile(directory, "orders/dw")) {
            store.resume(stamp);
            store.space("a").put(KEY, KEY);
            return store.seal();
        }
    }

    private StateStore open(String stamp) {
        StateStore store = new StateFile(directory, "orders/dw");
        store.lock();
        store.resume(stamp);
        return store;
    }

    /** Writes something, and tells what reads then find. */
    private static List<String> act(State state, Random random) {
        State.Space space = state.space(random.nextBoolean() ? "a" : "b");
        int choice = random.nextInt(20);
        if (choice == 0) {
            space.clear();
        } else if (choice < 7) {
            space.remove(bytes(random));
        } else {
            space.put(bytes(random), bytes(random));
        }
        List<State.Pair> pairs = new ArrayList<>(space.scan(new byte[0], null, 100));
        pairs.addAll(space.scan(bytes(random), random.nextBoolean() ? null : bytes(random), 2));
        return Stream.concat(
                        pairs.stream().flatMap(pair -> Stream.of(pair.key(), pair.value())),
                        space.getAll(List.of(bytes(random), bytes(random))).stream())
                .map(Arrays::toString)
                .toList();
    }

    private static byte[] bytes(Random random) {
        byte[] bytes = new byte[random.nextInt(3)];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) (random.nextInt(3) - 1);
        }
        return bytes;
    }
}
