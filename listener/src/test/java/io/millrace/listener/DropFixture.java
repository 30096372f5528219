package io.millrace.listener;

import static org.awaitility.Awaitility.await;

import io.millrace.config.Broker;
import io.millrace.config.FileQuota;
import io.millrace.config.SourceDefinition;
import io.millrace.config.Surroundings;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.YamlFile;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Position;
import io.millrace.model.Row;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.stored.spool.Spool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A drop directory, and a sink in memory that a source is run against. */
final class DropFixture {
    final Path home;
    final Path drop;
    final List<Transaction> transactions = new ArrayList<>();
    final Map<String, Object> connections = new HashMap<>();
    List<Problem> problems = List.of();

    @Nullable
    Position bookmark;

    private String keys = "";
    private Consumer<FileQuota> limits = quota -> {};
    private long clock = System.currentTimeMillis() - 100_000_000;

    DropFixture(Path home) throws IOException {
        this.home = home;
        this.drop = Files.createDirectories(home.resolve("in"));
    }

    /** Sets the source's keys, as they stand inside braces. Files settle at once unless the keys say otherwise. */
    DropFixture with(String more) {
        keys = more;
        return this;
    }

    DropFixture allowing(@Nullable Long files, @Nullable Long rows) {
        limits = quota -> quota.allow(files, rows);
        return this;
    }

    SourceDefinition define() {
        String yaml = "{<<: {directory: '" + drop + "', settle: 0s, poll: 20ms}, " + keys + "}";
        return new FilesSourceType().define(bind(yaml, FilesSettings.class), "orders", surroundings());
    }

    <T> T bind(String yaml, Class<T> type) {
        Path file = home.resolve("millrace.yaml");
        Findings findings = new Findings(file);
        Binder binder = new Binder(file, Map.of(), findings);
        T settings = findings.attempt(() -> binder.variant(binder.keys(YamlFile.parse(yaml, findings)), type));
        findings.throwIfAny();
        return settings;
    }

    Surroundings surroundings() {
        return new Surroundings() {
            @Override
            public <C> C connection(String name, Class<C> kind) {
                return kind.cast(connections.get(name));
            }

            @Override
            public Broker broker() {
                throw new UnsupportedOperationException();
            }

            @Override
            public Path configDirectory() {
                return home;
            }

            @Override
            public Path stateDirectory() {
                return home.resolve("state");
            }

            @Override
            public ProblemException invalid(String key, String cause, String fix) {
                return Problem.lasting("invalid-value", cause, fix).at(key).exception();
            }
        };
    }

    /** Drops a file that is newer than those dropped before it. */
    Path put(String name, String content) throws IOException {
        Path file = drop.resolve(name);
        Files.createDirectories(file.getParent());
        Path written = Files.writeString(home.resolve("incoming"), content);
        Files.setLastModifiedTime(written, FileTime.fromMillis(clock += 1000));
        return Files.move(written, file, StandardCopyOption.REPLACE_EXISTING);
    }

    void append(String name, String content) throws IOException {
        Files.writeString(drop.resolve(name), content, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    Source open() {
        SourceDefinition definition = define();
        definition.fileQuota().ifPresent(limits);
        Source source = definition.source();
        source.open(Start.at(bookmark));
        return source;
    }

    /** Runs as {@code --until-idle} does, and returns the changes of this run. */
    List<String> run() {
        try (Source source = open()) {
            return catchUp(source, true);
        }
    }

    List<String> catchUp(Source source, boolean acknowledging) {
        int before = changes().size();
        Instant now = Instant.now();
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30))
                .until(() -> step(source, acknowledging)
                        .map(Batch::caughtUpTo)
                        .filter(time -> !time.isBefore(now))
                        .isPresent());
        List<String> all = changes();
        return all.subList(before, all.size());
    }

    void commit(Batch batch) {
        batch.entries().forEach(entry -> transactions.add((Transaction) entry));
        bookmark = batch.position();
    }

    Optional<Batch> step(Source source, boolean acknowledging) {
        Optional<Batch> batch = source.poll(Duration.ofMillis(20));
        batch.ifPresent(next -> {
            commit(next);
            if (acknowledging) {
                source.acknowledge(bookmark);
            }
        });
        problems = source.report().problems();
        return batch;
    }

    /** Each change as its operation and values, as in {@code insert 1,a}. */
    List<String> changes() {
        return transactions.stream()
                .flatMap(next -> next.changes().stream())
                .map(DropFixture::shown)
                .toList();
    }

    /** The files below the drop directory. */
    List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(drop)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> drop.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    List<String> codes() {
        return problems.stream().map(Problem::code).toList();
    }

    private static String shown(Change change) {
        Row row = Spool.row(change);
        return change.operation().label() + " "
                + IntStream.range(0, row.size())
                        .mapToObj(field -> row.isAbsent(field) ? "-" : row.text(field))
                        .collect(Collectors.joining(","));
    }
}
