package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.compare.CompareOrder;
import io.millrace.compare.Comparison;
import io.millrace.compare.TableResult;
import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.configfile.Pipeline;
import io.millrace.engine.CatchUp;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import io.millrace.engine.LegReport;
import io.millrace.engine.RefreshOrder;
import io.millrace.host.Host;
import io.millrace.jdbc.local.ScratchDatabase;
import io.millrace.leg.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A config with one pipeline, which runs inside the test's own process when it is asked to. */
final class Hosted implements AutoCloseable {
    private final Config config;
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final List<AutoCloseable> started = new ArrayList<>();
    private Engine engine;

    /** @param connections those besides the databases' */
    Hosted(Path directory, Map<String, ? extends ScratchDatabase> databases, String connections, String pipeline)
            throws IOException {
        StringBuilder text = new StringBuilder("connections:\n").append(connections.indent(2));
        databases.forEach((name, database) -> text.append("  %s: {url: \"%s\", user: %s, password: \"%s\"}\n"
                .formatted(name, database.url(), database.user(), database.password())));
        text.append("pipelines:\n  p").append(Ids.next()).append(":\n").append(pipeline.indent(4));
        this.config = ConfigFile.read(Files.writeString(directory.resolve("millrace.yaml"), text), Map.of());
    }

    Pipeline pipeline() {
        return config.pipelines().get(0);
    }

    Config config() {
        return config;
    }

    Engine engine() {
        return engine;
    }

    List<String> notes() {
        return notes;
    }

    /** Returns once the targets have what the source holds. */
    Hosted start() {
        engine = new Engine(
                config,
                config.pipelines().stream()
                        .flatMap(each -> LegIds.all(each).stream())
                        .collect(Collectors.toSet()));
        started.add(new Host(engine));
        catchUp();
        return this;
    }

    void catchUp() {
        CatchUp catchUp = engine.catchUp(Instant.now());
        await().atMost(Workspace.PATIENCE).pollInterval(Duration.ofMillis(20)).until(catchUp::finished);
        assertThat(engine.reports()).allMatch(LegReport::healthy);
    }

    /** Runs the statements over and over, until {@link #stop}. */
    void keepWriting(ScratchDatabase database, String... statements) {
        started.add(0, new Writer(database, statements));
    }

    /** A line for each table of each target: its name, its verdict, and the rows that differ. */
    List<String> compare(boolean repair, String... tables) throws InterruptedException {
        return results(repair, tables).stream().map(Hosted::line).toList();
    }

    List<TableResult> results(boolean repair, String... tables) throws InterruptedException {
        return results(repair, false, tables);
    }

    /** As {@link #compare}, for a cut-over that repairs. */
    List<String> cutOver() throws InterruptedException {
        return results(true, true).stream().map(Hosted::line).toList();
    }

    private List<TableResult> results(boolean repair, boolean atRest, String... tables) throws InterruptedException {
        List<TableResult> results = new ArrayList<>();
        new Comparison(
                        config,
                        engine,
                        new CompareOrder(pipeline().name(), List.of(), List.of(tables), repair, atRest, 0, 0),
                        event -> Optional.ofNullable(event.result()).ifPresent(results::add),
                        notes::add)
                .run();
        return results;
    }

    void refresh(String where, String... tables) throws InterruptedException {
        engine.refresh(
                new RefreshOrder(pipeline().name(), List.of(), List.of(tables), false, where, List.of()), notes::add);
    }

    void stop() throws Exception {
        for (AutoCloseable part : started) {
            part.close();
        }
        started.clear();
        engine = null;
    }

    @Override
    public void close() throws Exception {
        stop();
        config.broker().close();
    }

    static String line(TableResult result) {
        String table = result.targetTable() == null ? result.target() : result.targetTable();
        return table.substring(table.indexOf('.') + 1) + " " + result.verdict().label()
                + result.differences().stream()
                        .map(difference -> "; " + difference.kind().name().toLowerCase(Locale.ROOT) + " "
                                + difference.key().values()
                                + (difference.columns().isEmpty() ? "" : " " + difference.columns()))
                        .collect(Collectors.joining())
                + (result.problem() == null ? "" : "; " + result.problem());
    }
}
