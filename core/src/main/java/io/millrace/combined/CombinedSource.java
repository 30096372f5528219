package io.millrace.combined;

import io.millrace.leg.Source;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Position;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Yields its sources' batches in turn, changing sources only between transactions. Their loads end in one mark. */
final class CombinedSource implements Source {
    private final List<Part> parts;
    private final Owners owners = new Owners();
    private final Set<String> unanswered = new HashSet<>();
    private final List<LoadEnd> ended = new ArrayList<>();
    private final Deque<Given> given = new ArrayDeque<>();
    private @Nullable Part inside;
    private Instant caughtUpTo = Instant.MIN;
    private int turn;
    private boolean busy;

    private record Given(Position position, Part part, Position own) {}

    CombinedSource(List<Part> parts) {
        this.parts = parts;
    }

    @Override
    public void requireFirstRun() {
        parts.forEach(part -> part.run(part.source::requireFirstRun));
    }

    @Override
    public void open(Start start) {
        CombinedPosition at = start.position() == null ? CombinedPosition.FIRST : CombinedPosition.of(start.position());
        start.loads().forEach(load -> unanswered.add(load.id()));
        ended.addAll(at.ended());
        for (Part part : parts) {
            part.call(part.definition::tables).forEach(table -> owners.claim(table.name(), part.name));
            inside = part.name.equals(at.inside()) ? part : inside;
        }
        parts.forEach(part -> part.open(at.sources().getOrDefault(part.name, CombinedPosition.Standing.FIRST), start));
    }

    @Override
    public Optional<Batch> poll(Duration timeout) {
        Part unfinished = inside;
        if (unfinished != null) {
            parts.stream().filter(part -> !part.equals(unfinished)).forEach(part -> part.run(part.source::keepAlive));
            return unfinished.poll(timeout).map(batch -> pass(unfinished, batch));
        }
        // While one source has a backlog, no time is spent waiting for another.
        Duration share = busy ? Duration.ZERO : timeout.dividedBy(parts.size());
        busy = false;
        for (int asked = 0; asked < parts.size(); asked++) {
            turn = (turn + 1) % parts.size();
            Part part = parts.get(turn);
            Optional<Batch> batch = part.poll(share);
            if (batch.isPresent()) {
                busy = true;
                return Optional.of(pass(part, batch.get()));
            }
        }
        return Optional.empty();
    }

    @Override
    public void keepAlive() {
        parts.forEach(part -> part.run(part.source::keepAlive));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The very object comes back.
    public void acknowledge(Position position) {
        if (given.stream().anyMatch(next -> next.position == position)) {
            Map<Part, Position> safe = new LinkedHashMap<>();
            Given next;
            do {
                next = given.remove();
                safe.put(next.part, next.own);
            } while (next.position != position);
            safe.forEach((part, own) -> part.run(() -> part.source.acknowledge(own)));
        }
    }

    @Override
    public SourceReport report() {
        List<Problem> problems = new ArrayList<>();
        List<SourceReport.TableLoad> loads = new ArrayList<>();
        for (Part part : parts) {
            SourceReport report = part.source.report();
            report.problems().forEach(problem -> problems.add(Part.place(problem, part.name)));
            loads.addAll(report.loads());
        }
        return new SourceReport(problems, loads);
    }

    @Override
    public void close() {
        parts.forEach(part -> part.source.close());
    }

    private Batch pass(Part part, Batch batch) {
        List<Entry> entries = new ArrayList<>(batch.entries().size());
        batch.entries().forEach(entry -> add(part, entry, entries));
        part.gave(batch);
        // An empty batch that is caught up says that the rest of the transaction is not coming.
        if (!batch.entries().isEmpty() || batch.caughtUpTo() != null) {
            inside = batch.endsInsideTransaction() ? part : null;
        }
        if (inside == null) {
            endLoadsIfAllHave(entries);
        }
        Map<String, CombinedPosition.Standing> standings = new TreeMap<>();
        parts.forEach(each -> standings.put(each.name, each.standing()));
        Position position = new CombinedPosition(standings, inside == null ? null : inside.name, ended).write();
        given.add(new Given(position, part, batch.position()));
        return new Batch(entries, position, advance());
    }

    private void add(Part part, Entry entry, List<Entry> entries) {
        if (entry instanceof Transaction segment) {
            claim(part, segment.changes());
            // Two sources may have the same position.
            entries.add(new Transaction(
                    segment.id(),
                    segment.committed(),
                    part.name + ":" + segment.position(),
                    segment.offset(),
                    segment.last(),
                    segment.changes(),
                    segment.audience()));
        } else if (entry instanceof LoadBegin begin) {
            begin(part, begin, entries);
        } else if (entry instanceof LoadEnd end) {
            part.endsLoad();
            ended.add(end);
            endLoadsIfAllHave(entries);
        } else {
            if (entry instanceof Reshape reshape) {
                owners.claim(reshape.table().name(), part.name);
            }
            entries.add(entry);
        }
    }

    private void begin(Part part, LoadBegin begin, List<Entry> entries) {
        List<TableName> tables = begin.tables().stream().map(Table::name).toList();
        tables.forEach(table -> owners.claim(table, part.name));
        if (ended.stream().anyMatch(end -> !Collections.disjoint(end.tables(), tables))) {
            endLoads(entries);
        }
        part.begins(begin);
        if (unanswered.remove(begin.id()) || !tables.isEmpty()) {
            entries.add(begin);
        }
    }

    private void endLoadsIfAllHave(List<Entry> entries) {
        if (!ended.isEmpty() && parts.stream().noneMatch(Part::loads)) {
            endLoads(entries);
        }
    }

    private void endLoads(List<Entry> entries) {
        Map<Audience, List<TableName>> tables = new LinkedHashMap<>();
        ended.forEach(end -> tables.computeIfAbsent(end.audience(), first -> new ArrayList<>())
                .addAll(end.tables()));
        tables.forEach((audience, names) -> entries.add(new LoadEnd(names, audience)));
        ended.clear();
    }

    @SuppressWarnings("ReferenceEquality")
    private void claim(Part part, List<Change> changes) {
        Table last = null;
        for (Change change : changes) {
            if (change.table() != last) {
                last = change.table();
                owners.claim(last.name(), part.name);
            }
        }
    }

    /** The time that the slowest source has caught up to, if that has moved. */
    private @Nullable Instant advance() {
        Instant slowest = Collections.min(parts.stream().map(Part::caughtUpTo).toList());
        if (!slowest.isAfter(caughtUpTo)) {
            return null;
        }
        caughtUpTo = slowest;
        return slowest;
    }
}
