package io.millrace.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.combined.CombinedDefinition;
import io.millrace.config.Rejected;
import io.millrace.config.SourceDefinition;
import io.millrace.contracts.Changes;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A join of the tables of two sources, through the one stream that is made of them. */
class CombinedJoinTest {
    private static final Table PARTNERS = Changes.table("partners", Orders.TABLE.columns());
    private static final LoadRequest LOAD = new LoadRequest("first", Reason.INITIAL, Audience.EVERYONE, List.of());
    private static final Problem DROPPED = Problem.passing("dropped", "the connection is gone", "Wait.");

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({"wait, JOIN", "nulls, LEFT JOIN"})
    void targetEqualsTheQueryThroughKills(String missing, String join) throws Exception {
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed * 7919L + missing.length());
            Orders.Images partnerImages = Orders.Images.values()[seed % 3];
            Orders orders = new Orders(random.nextLong(), Orders.Images.KEYS);
            Orders partners = new Orders(PARTNERS, random.nextLong(), partnerImages);
            Path directory = Files.createDirectory(root.resolve("seed" + seed));
            Path shop = directory.resolve("shop.db");
            Rig.execute(shop, orders.statements());
            Rig.execute(shop, partners.statements());
            SourceDefinition both = new CombinedDefinition(
                    Map.of(
                            "shop", new Played(Orders.TABLE, orders.log, random),
                            "crm", new Played(PARTNERS, partners.log, random)),
                    Map.of());
            String step = "{join: {from: orders, to: partners, match: {zip: id}, take: [body], rename: {body: b},"
                    + " into: joined, missing: " + missing + "}}";
            try (Rig rig = new Rig(
                    directory,
                    partnerImages != Orders.Images.UPSERTS,
                    "targets: {dw: {TARGET, steps: [" + step + "]}}",
                    Orders.TABLE,
                    PARTNERS)) {
                play(both, rig, random);

                assertThat(rig.store.entries())
                        .filteredOn(LoadEnd.class::isInstance)
                        .hasSize(1);
                assertThat(rig.delivered("joined"))
                        .as("seed %d", seed)
                        .isEqualTo(Rig.rows(
                                shop, "SELECT o.*, p.body FROM orders o " + join + " partners p ON p.id = o.zip"));
            }
        }
    }

    @Test
    void refusesTwoTablesOfOneName() {
        Played one = new Played(PARTNERS, List.of(), new Random(0));
        assertThatThrownBy(new CombinedDefinition(Map.of("a", one, "b", one), Map.of())::tables)
                .hasMessageContaining("sources a and b both have a table public.partners");
    }

    @Test
    void replaysARejectedFileInTheSourceThatRejectedIt() {
        Played one = new Played(PARTNERS, List.of(), new Random(0));
        Played other = new Played(Orders.TABLE, List.of(), new Random(0));
        SourceDefinition both = new CombinedDefinition(Map.of("a", one, "b", other), Map.of());

        both.replayRejected(both.rejected().get(1).id(), false);

        assertThat(one.rejected()).hasSize(1);
        assertThat(other.rejected()).isEmpty();
    }

    /** Does a leg's work. The rig's bookmark is the number of a start. */
    private static void play(SourceDefinition definition, Rig rig, Random random) {
        Runnable sometimes = () -> {
            if (random.nextInt(6) == 0) {
                throw DROPPED.exception();
            }
        };
        rig.store.beforeCommit(sometimes);
        rig.store.afterCommit(sometimes);
        List<Start> starts =
                new ArrayList<>(List.of(new Start(null, List.of(LOAD), Audience.EVERYONE, Audience.EVERYONE)));
        while (true) {
            Start at = starts.get(rig.reopen());
            try (Source source = definition.source()) {
                source.open(at);
                Batch batch = null;
                while (batch == null || batch.caughtUpTo() == null) {
                    batch = source.poll(Duration.ZERO).orElse(null);
                    if (batch != null) {
                        boolean begun = batch.entries().stream().anyMatch(LoadBegin.class::isInstance);
                        at = new Start(
                                batch.position(), begun ? List.of() : at.loads(), Audience.EVERYONE, Audience.EVERYONE);
                        starts.add(at);
                        rig.commit(batch.entries(), starts.size() - 1);
                        source.acknowledge(batch.position());
                    }
                }
                return;
            } catch (ProblemException e) {
                assertThat(e.problem()).isEqualTo(DROPPED);
            }
        }
    }

    /** A log that begins with a load, gives that only on request, and forgets what is acknowledged. */
    private static final class Played implements SourceDefinition, Source {
        private final Table table;
        private final List<Entry> log;
        private final Random random;
        private final List<Rejected> rejected =
                new ArrayList<>(List.of(new Rejected("10:15.csv", "a.csv", Rejected.Extent.FILE, 0, "", "")));
        private int next;
        private int forgotten;

        Played(Table table, List<Entry> log, Random random) {
            this.table = table;
            this.log = log;
            this.random = random;
        }

        @Override
        public void open(Start start) {
            next = start.position() == null
                    ? 0
                    : Integer.parseInt(start.position().text());
            assertThat(next).isGreaterThanOrEqualTo(forgotten);
            assertThat(start.loads()).isEqualTo(next == 0 ? List.of(LOAD) : List.of());
        }

        @Override
        public Optional<Batch> poll(Duration timeout) {
            if (random.nextInt(3) == 0) {
                return Optional.empty();
            }
            int from = next;
            next = Math.min(log.size(), next + random.nextInt(4));
            List<Entry> entries = new ArrayList<>(log.subList(from, next));
            entries.replaceAll(entry -> entry instanceof LoadBegin
                    ? new LoadBegin(LOAD.id(), LOAD.reason(), List.of(table), LOAD.audience())
                    : entry);
            return Optional.of(new Batch(
                    entries, new Position(Integer.toString(next)), next == log.size() ? Instant.EPOCH : null));
        }

        @Override
        public void acknowledge(Position position) {
            forgotten = Integer.parseInt(position.text());
        }

        @Override
        public void close() {}

        @Override
        public Source source() {
            return this;
        }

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
            return List.of(table);
        }

        @Override
        public List<Problem> check() {
            return List.of();
        }

        @Override
        public List<Rejected> rejected() {
            return rejected;
        }

        @Override
        public void replayRejected(String id, boolean confirmDeletes) {
            rejected.removeIf(file -> file.id().equals(id));
        }

        @Override
        public List<String> plan() {
            return List.of();
        }

        @Override
        public String describe() {
            return table.name().toString();
        }

        @Override
        public List<String> remove() {
            return List.of();
        }
    }
}
