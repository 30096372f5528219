package io.millrace.polling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.config.LoadMode;
import io.millrace.config.Origin;
import io.millrace.config.SourceDefinition;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.local.ScratchDatabase;
import io.millrace.leg.Ids;
import io.millrace.leg.Leg;
import io.millrace.leg.LegDefinition;
import io.millrace.leg.LegState;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Request;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Reason;
import io.millrace.model.Transaction;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.problem.Problem;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A source, and a leg from it to a mirror in PostgreSQL. */
abstract class PipelineTestBase {
    final List<Entry> delivered = new CopyOnWriteArrayList<>();

    @TempDir
    Path home;

    Server server;
    ScratchDatabase source;
    ScratchDatabase target;
    SourceDefinition definition;
    Leg leg;

    /** Is asked before and after each commit whether the leg is to lose its connections. */
    volatile BooleanSupplier drops = () -> false;

    private @Nullable Thread thread;

    void create(Server kind, String... statements) throws SQLException {
        server = kind;
        source = kind.fresh(home);
        target = SharedPostgres.freshDatabase();
        source.execute(statements);
    }

    /** @param tables one name or pattern, with no schema */
    void define(String type, String tables, String more) {
        definition = new Configs(home, source.connection()).source("shop", type, "tables: ['" + tables + "'], " + more);
    }

    TargetRole role() {
        return new TargetRole(
                "shop", "dw", LoadMode.INITIAL, definition.exact(), definition.unordered(), Origin.only("shop"));
    }

    void start() {
        TargetDefinition mirror = new Configs(home, target.connection()).target(role());
        Leg started = new Leg(
                new LegDefinition(
                        "shop",
                        definition::source,
                        mirror::sink,
                        () -> {},
                        Map.of(),
                        Set.of("dw"),
                        Set.of("dw"),
                        1 << 20),
                Clock.systemUTC());
        leg = started;
        thread = new Thread(() -> started.run(batch -> {
            dropIfAsked();
            started.commit(batch);
            delivered.addAll(batch.entries());
            dropIfAsked();
        }));
        thread.start();
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (thread != null) {
            leg.stop();
            thread.join();
            thread = null;
        }
    }

    /** As {@code run --until-idle}. */
    void drain() throws InterruptedException {
        startAndCatchUp();
        stop();
    }

    void startAndCatchUp() {
        Instant now = Instant.now();
        start();
        awaitCaughtUpTo(now);
    }

    void awaitCaughtUpTo(Instant time) {
        whileRunning()
                .untilAsserted(() -> assertThat(leg.status().caughtUpTo(time))
                        .as(() -> leg.status().toString())
                        .isTrue());
    }

    void refresh() throws Exception {
        LoadRequest load = new LoadRequest(Ids.next(), Reason.REFRESH, Audience.of("dw"), List.of());
        awaitCaughtUpTo(
                leg.request(new Request.Refresh(List.of(), List.of(load))).get());
    }

    /** Starts the leg, and returns what stops it. */
    Problem startAndFail() {
        start();
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> leg.status().state() == LegState.STOPPED);
        return leg.status().problems().get(0);
    }

    void assertEqual(String query) throws SQLException {
        assertThat(target.rows(query)).isEqualTo(source.rows(query));
    }

    void awaitEqual(String query) {
        whileRunning().ignoreExceptionsInstanceOf(SQLException.class).untilAsserted(() -> assertEqual(query));
    }

    ConditionFactory whileRunning() {
        return await().atMost(Duration.ofSeconds(40))
                .pollInterval(Duration.ofMillis(20))
                .failFast(() -> assertThat(leg.status().state())
                        .as(() -> leg.status().problems().toString())
                        .isNotEqualTo(LegState.STOPPED));
    }

    /** The transactions that were delivered, other than those of loads. */
    List<Transaction> transactions() {
        return delivered.stream()
                .filter(Transaction.class::isInstance)
                .map(Transaction.class::cast)
                .filter(transaction -> !transaction.id().equals("load"))
                .toList();
    }

    List<Change> changes() {
        return transactions().stream()
                .flatMap(transaction -> transaction.changes().stream())
                .toList();
    }

    /** A transaction that has run the statements and stays open. */
    Connection hold(String... statements) throws SQLException {
        Connection connection = source.connect();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return connection;
    }

    private void dropIfAsked() {
        if (drops.getAsBoolean()) {
            throw Problem.passing("dropped", "the test dropped the leg", "Nothing.")
                    .exception();
        }
    }
}
