package io.millrace.salesforce.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.leg.Ids;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.LoadScope;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.model.Row;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads a source as a leg would, into tables in memory. It is as tolerant as a target of an inexact source. */
final class Warehouse implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    final List<Entry> entries = new ArrayList<>();
    final List<Problem> interruptions = new ArrayList<>();
    private final Map<String, Map<String, Map<String, String>>> tables = new HashMap<>();
    private final Map<String, Set<String>> seen = new HashMap<>();
    private final List<LoadRequest> loads = new ArrayList<>();
    private final Predicate<Position> complete;
    private Supplier<Source> sources;
    private Source source;
    private Position position;

    Warehouse(Supplier<Source> sources, Predicate<Position> complete) {
        this.complete = complete;
        this.sources = sources;
    }

    void reconfigure(Supplier<Source> other) {
        close();
        sources = other;
    }

    Warehouse requestLoad(LoadScope... scopes) {
        close();
        loads.add(new LoadRequest(Ids.next(), Reason.INITIAL, Audience.of("dw"), List.of(), List.of(scopes)));
        return this;
    }

    Warehouse catchUp() {
        Instant now = Instant.now();
        return readUntil(batch ->
                batch.caughtUpTo() != null && !batch.caughtUpTo().isBefore(now) && complete.test(batch.position()));
    }

    /** Reconnects after passing problems. */
    Warehouse readUntil(Predicate<Batch> enough) {
        for (Instant deadline = Instant.now().plus(PATIENCE); Instant.now().isBefore(deadline); ) {
            try {
                if (source == null) {
                    source = sources.get();
                    source.open(new Start(position, loads, Audience.of("dw"), Audience.of("dw", "billing")));
                }
                Optional<Batch> batch = source.poll(Duration.ofMillis(20));
                batch.ifPresent(this::apply);
                if (batch.filter(enough).isPresent()) {
                    return this;
                }
            } catch (ProblemException e) {
                close();
                if (e.lasting()) {
                    throw e;
                }
                interruptions.add(e.problem());
            }
        }
        throw new AssertionError("the source did not get there; it met " + new LinkedHashSet<>(interruptions));
    }

    /** As {@link io.millrace.salesforce.standin.Records#rows} writes them. */
    List<String> rows(String table, String... columns) {
        return tables.getOrDefault(table, Map.of()).values().stream()
                .map(row -> Arrays.stream(columns)
                        .map(column -> String.valueOf(row.get(column)))
                        .collect(Collectors.joining("|")))
                .sorted()
                .toList();
    }

    /** Those since the last call. */
    List<Change> takeChanges() {
        List<Change> changes = all(Transaction.class).stream()
                .flatMap(transaction -> transaction.changes().stream())
                .toList();
        entries.clear();
        return changes;
    }

    <E extends Entry> List<E> all(Class<E> kind) {
        return entries.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** As a kill would. The next read resumes. */
    @Override
    public void close() {
        if (source != null) {
            source.close();
            source = null;
        }
    }

    private void apply(Batch batch) {
        assertThat(batch.changeCount()).isLessThanOrEqualTo(Source.BATCH_CHANGES);
        position = batch.position();
        entries.addAll(batch.entries());
        for (Entry entry : batch.entries()) {
            if (!entry.audience().includes("dw")) {
                continue;
            }
            if (entry instanceof LoadBegin begin) {
                loads.removeIf(load -> load.id().equals(begin.id()));
                begin.tables().forEach(table -> seen.put(table.name().name(), new HashSet<>()));
            } else if (entry instanceof LoadEnd end) {
                end.tables().forEach(table -> table(table.name()).keySet().retainAll(seen.remove(table.name())));
                assertThat(seen).as("loads that the end mark leaves out").isEmpty();
            } else if (entry instanceof Transaction transaction) {
                transaction.changes().forEach(this::apply);
            }
        }
    }

    private void apply(Change change) {
        String name = change.table().name().name();
        Row after = change.after();
        if (after == null) {
            table(name).remove(change.before().text(0));
            return;
        }
        assertThat(seen.containsKey(name) || !(change instanceof Change.Load))
                .as("a loaded row lies inside a load")
                .isTrue();
        if (seen.containsKey(name)) {
            if (change instanceof Change.Update
                    && after.hasAbsent()
                    && !seen.get(name).contains(after.text(0))) {
                return;
            }
            seen.get(name).add(after.text(0));
        }
        Map<String, String> row = table(name).computeIfAbsent(after.text(0), id -> new HashMap<>());
        for (int field = 0; field < after.size(); field++) {
            if (!after.isAbsent(field)) {
                row.put(change.table().columns().get(field).name(), after.text(field));
            }
        }
    }

    private Map<String, Map<String, String>> table(String name) {
        return tables.computeIfAbsent(name, unused -> new HashMap<>());
    }
}
