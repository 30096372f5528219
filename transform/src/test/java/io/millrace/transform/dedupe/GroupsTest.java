package io.millrace.transform.dedupe;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.MemoryState;
import io.millrace.model.Row;
import io.millrace.state.State;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GroupsTest {
    private static final BigDecimal SHARE = new BigDecimal("0.7");

    @Test
    void joinsTheOldestSimilarFounderThatWasNotTakenBack() {
        State state = new MemoryState().store();
        Map<String, State.Space> spaces = new HashMap<>();
        Groups groups = new Groups(
                Map.of(
                        "name",
                        new DedupeType.Agreement(new DedupeType.Share(SHARE)),
                        "zip",
                        new DedupeType.Agreement(null)),
                name -> spaces.computeIfAbsent(name, state::space));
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
            spaces.values().forEach(State.Space::clear);
        }
    }
}
