package io.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.contracts.MemoryLog;
import io.millrace.contracts.MemoryStore;
import io.millrace.leg.Leg;
import io.millrace.leg.LegDefinition;
import io.millrace.leg.LegState;
import io.millrace.leg.LegStatus;
import io.millrace.leg.Request;
import io.millrace.leg.Steerable;
import io.millrace.problem.Problem;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OwnedLegTest {
    private static final String ID = "orders/files";

    private record Elsewhere(String id, LegStatus status) implements Steerable {
        @Override
        public CompletableFuture<Instant> request(Request request) {
            return CompletableFuture.completedFuture(Instant.EPOCH);
        }
    }

    @Test
    void aSpareThatHasStoppedIsNotTakenForAnOwnerThatWaitsForItsTarget() throws InterruptedException {
        Runnable refusal = () -> {
            throw Problem.lasting("directory-taken", "another has it", "Nothing.")
                    .exception();
        };
        Leg spare = new Leg(
                new LegDefinition(
                        ID,
                        new MemoryLog()::source,
                        new MemoryStore()::sink,
                        refusal,
                        Map.of(),
                        Set.of(),
                        Set.of(),
                        1 << 20),
                Clock.systemUTC());
        Thread thread = new Thread(() -> spare.run(spare::commit));
        thread.start();
        try {
            await().until(() -> spare.status().state() == LegState.STOPPED);
            for (LegState state : List.of(LegState.RUNNING, LegState.STALLED, LegState.RETRYING)) {
                Steerable owner = new Elsewhere(ID, new Sighting(state, List.of(), 0, null).status(ID));

                assertThat(new OwnedLeg(spare, owner).status().state()).isEqualTo(state);
            }
        } finally {
            spare.stop();
            thread.join();
        }
    }
}
