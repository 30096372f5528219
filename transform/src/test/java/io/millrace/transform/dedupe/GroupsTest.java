package io.millrace.transform.dedupe;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Row;
import io.millrace.state.State;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class GroupsTest {
    private static final BigDecimal SHARE = new BigDecimal("0.7");

    @Test
    void joinsTheOldestSimilarFounderThatWasNotTakenBack() {
        Map<String, Memory> spaces = new HashMap<>();
        Groups groups = new Groups(
                Map.of(
                        "name",
                        new DedupeType.Agreement(new DedupeType.Share(SHARE)),
                        "zip",
                        new DedupeType.Agreement(null)),
                name -> spaces.computeIfAbsent(name, unused -> new Memory()));
        Random random = new Random(1);
        for (int round = 0; round < 3; round++) {
            List<String> founders = new ArrayList<>();
            Map<String, String> ids = new HashMap<>();
            for (int count = 0; count < 300; count++) {
                String name = Integer.toString(random.nextInt(20_000), 7);
                String id = groups.idOf(Row.of(name, "7"));
                String founder = founders.stream()
                        .filter(other -> Likeness.reaches(name, other, SHARE))
                        .findFirst()
                        .orElse(null);
                if (founder == null) {
                    assertThat(ids.values()).doesNotContain(id);
                    founders.add(name);
                    ids.put(name, id);
                } else {
                    assertThat(id).isEqualTo(ids.get(founder));
                }
            }
            spaces.values().forEach(Memory::clear);
        }
    }

    /** For one block only, so it ignores prefixes. */
    private static final class Memory implements State.Space {
        private final TreeMap<byte[], byte[]> pairs = new TreeMap<>(Arrays::compareUnsigned);

        @Override
        public byte @Nullable [] get(byte[] key) {
            return pairs.get(key);
        }

        @Override
        public void put(byte[] key, byte[] value) {
            pairs.put(key, value);
        }

        @Override
        public void remove(byte[] key) {
            pairs.remove(key);
        }

        @Override
        public List<State.Pair> scan(byte[] prefix, byte @Nullable [] after, int limit) {
            return pairs.tailMap(after == null ? prefix : after, false).entrySet().stream()
                    .limit(limit)
                    .map(pair -> new State.Pair(pair.getKey(), pair.getValue()))
                    .toList();
        }

        @Override
        public void clear() {
            pairs.clear();
        }
    }
}
