package io.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.Footprint;
import io.millrace.config.LoadMode;
import io.millrace.config.OnError;
import io.millrace.config.Origin;
import io.millrace.config.Size;
import io.millrace.config.SourceDefinition;
import io.millrace.config.TargetDefinition;
import io.millrace.configfile.Config;
import io.millrace.configfile.Pipeline;
import io.millrace.configfile.Target;
import io.millrace.configfile.Via;
import io.millrace.configfile.operations.Operations;
import io.millrace.contracts.MemoryStore;
import io.millrace.leg.Leg;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.leg.Standby;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.step.Steps;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RefreshTest {
    @Test
    @Timeout(60)
    void givesUpOnCaptureThatAnotherProcessTakesOverAfterTheRequestIsStored(@TempDir Path directory)
            throws InterruptedException {
        MemoryStore store = new MemoryStore();
        Target target = new Target(
                "dw", Steps.NONE, new InMemory(store), Via.DIRECT, LoadMode.INITIAL, null, OnError.STOP, new Size(0));
        Pipeline pipeline = new Pipeline(Origin.only("orders"), new Taken(), Steps.NONE, List.of(target));
        Config config = new Config(
                directory, directory, null, null, null, List.of(pipeline), new Operations(List.of(), List.of()));
        Engine engine = new Engine(config, Set.of("orders/dw"), new Racing());
        Leg leg = engine.leg("orders/dw");
        Thread thread = new Thread(() -> leg.run(leg::commit));
        thread.start();
        try {
            assertThatThrownBy(
                            () -> engine.refresh(new RefreshOrder("orders", List.of(), List.of(), false), note -> {}))
                    .hasMessageContainingAll("another process has taken it over (standby)", "Give the refresh again");
            assertThat(store.bookmark().orElseThrow().loads())
                    .extracting(LoadRequest::reason)
                    .contains(Reason.REFRESH);
        } finally {
            leg.stop();
            thread.join();
        }
    }

    private abstract static class Bare implements Footprint {
        @Override
        public String describe() {
            return "memory";
        }

        @Override
        public List<String> remove() {
            return List.of();
        }
    }

    /** Only the source has one owner, and that is another process. */
    private static final class Taken extends Bare implements SourceDefinition, Source {
        @Override
        public Source source() {
            return this;
        }

        @Override
        public void open(Start start) {
            throw Standby.because("another process has the slot").exception();
        }

        @Override
        public Optional<Batch> poll(Duration timeout) {
            return Optional.empty();
        }

        @Override
        public void acknowledge(Position position) {}

        @Override
        public void close() {}

        @Override
        public boolean exact() {
            return true;
        }

        @Override
        public boolean canLoad() {
            return true;
        }

        @Override
        public List<Table> tables() {
            return List.of();
        }

        @Override
        public List<Problem> check() {
            return List.of();
        }

        @Override
        public List<String> plan() {
            return List.of();
        }
    }

    private static final class InMemory extends Bare implements TargetDefinition {
        private final MemoryStore store;

        InMemory(MemoryStore store) {
            this.store = store;
        }

        @Override
        public Sink sink() {
            return store.sink();
        }

        @Override
        public List<Problem> check(List<Table> tables) {
            return List.of();
        }

        @Override
        public List<String> plan(List<Table> tables) {
            return List.of();
        }
    }

    /** Ten seconds pass between any two looks. */
    private static final class Racing extends Clock {
        private final AtomicLong seconds = new AtomicLong();

        @Override
        public Instant instant() {
            return Instant.ofEpochSecond(seconds.addAndGet(10));
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }
}
