package io.millrace.jdbc.log;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.log.StoredLoads.Group;
import io.millrace.jdbc.log.StoredLoads.Phase;
import io.millrace.jdbc.log.StoredLoads.Progress;
import io.millrace.jdbc.log.StoredLoads.Standing;
import io.millrace.leg.Ids;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.SourceReport;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one load in progress, into which every request is merged: which tables, for whom, and how far each is. It writes
 * the load's marks and rows to the batch, so that what it stores always agrees with what has been given out.
 */
public final class Loads {
    private static final int MOST_MOVED_KEYS = 500;
    private static final Audience NOBODY = Audience.of();

    private final BatchBuilder batch;
    private final Map<TableName, TableLoad> tables = new LinkedHashMap<>();
    private @Nullable List<Group> groups;
    private int restarts;
    private int marks;

    /**
     * What is left to read of a table.
     *
     * @param cursor the last key given out; empty before the first
     * @param moved keys to read again, as rows may have moved there from beyond the cursor
     * @param scan false if only the moved keys are left
     * @param whole true if the rows count only when one snapshot gives them all; so do those of a table with no key
     */
    public record Remainder(
            TableName table,
            List<String> cursor,
            List<List<String>> moved,
            boolean scan,
            boolean whole,
            List<LoadScope> scopes) {
        /** The keys that a scan may confine itself to; none if it must read every row. */
        public List<List<String>> only(Table shape) {
            return scopes.stream()
                    .flatMap(scope -> Confinement.keysToRead(scope, shape).stream())
                    .toList();
        }
    }

    /** @param existing the source's tables now; any other table's load is forgotten */
    public Loads(BatchBuilder batch, StoredLoads stored, Collection<TableName> existing) {
        this.batch = batch;
        Map<String, Standing> standings = new HashMap<>();
        for (Group group : stored.groups()) {
            for (int at = 0; at < group.tables().length(); at += TableIds.LENGTH) {
                standings.put(group.tables().substring(at, at + TableIds.LENGTH), group.standing());
            }
        }
        for (TableName name : existing) {
            Standing standing = standings.get(TableIds.of(name));
            if (standing != null) {
                TableLoad load = restored(new TableLoad(name, standing), stored.progress());
                load.confinement = LoadScope.of(name, stored.scopes())
                        .map(Confinement::new)
                        .orElse(null);
                tables.put(name, load);
            }
        }
    }

    public boolean active() {
        return !tables.isEmpty();
    }

    /** Changes whenever a table is begun, which makes every earlier snapshot too old for it. */
    public int restarts() {
        return restarts;
    }

    /** As {@link #restarts}, but it also changes when a table is only marked again, which voids what the log gave of it. */
    public int marks() {
        return restarts + marks;
    }

    /** Answers a request. A table that is loading already may be wanted whole, and so is not confined. */
    public void begin(LoadRequest request, List<Table> shapes) {
        List<LoadScope> scopes = new ArrayList<>();
        for (Table shape : shapes) {
            Optional<LoadScope> scope = LoadScope.of(shape.name(), request.scopes())
                    .filter(wanted -> !tables.containsKey(shape.name())
                            && !request.audience().nobody());
            join(shape.name(), shape, request.reason(), request.audience(), Phase.DUE);
            scope.ifPresent(wanted -> loadOf(shape).confinement = new Confinement(wanted));
            scope.ifPresent(scopes::add);
        }
        batch.add(new LoadBegin(request.id(), request.reason(), shapes, request.audience(), scopes));
    }

    /** Begins a load of the source's own, because rows have come, gone or changed without the log's telling. */
    public void begin(Reason reason, Audience audience, List<Table> shapes) {
        if (!audience.nobody() && !shapes.isEmpty()) {
            batch.add(new LoadBegin(Ids.next(), reason, shapes, audience));
        }
        shapes.forEach(shape -> join(shape.name(), shape, reason, audience, Phase.AGAIN));
    }

    /** The same for a table whose shape has changed, which the log may not have reached yet. Its mark comes later. */
    public void beginInLogOrder(Reason reason, Audience audience, TableName table) {
        join(table, null, reason, audience, Phase.AGAIN);
    }

    /**
     * Notes that the log has reached this shape. If the table's rows have yet to come, targets learn of it by a begin
     * mark, and so need not convert rows that are about to be replaced.
     */
    public void reached(Table shape) {
        TableLoad load = tables.get(shape.name());
        if (load == null || load.rows > 0 || load.phase() == Phase.DONE || batch.isSplit()) {
            return;
        }
        if (load.awaitsMark() || (load.begunAs != null && !load.begunAs.equals(shape))) {
            beginAgain(load, shape);
        }
    }

    /** Gives out the marks that wait for the log, ahead of a transaction between whose segments none can come. */
    public void beginWaiting(Function<TableName, Table> shapes) {
        for (TableLoad load : tables.values()) {
            if (load.awaitsMark()) {
                beginAgain(load, shapes.apply(load.name));
            }
        }
    }

    /** Gives up the other tables. They get no end mark, which would make targets remove their rows. */
    public void retain(Set<TableName> captured) {
        if (tables.keySet().retainAll(captured)) {
            groups = null;
        }
    }

    /** Notes a logged update that a target cannot apply if it lacks the row, and that may move it behind the cursor. */
    public void updated(Table table, Row before, Row after) {
        TableLoad load = tables.isEmpty() || !after.hasAbsent() ? null : tables.get(table.name());
        if (load != null && load.canMissRows() && !table.keyOf(before).equals(table.keyOf(after))) {
            load.moved.add(keyText(table, after));
            if (load.moved.size() > MOST_MOVED_KEYS) {
                load.restart(Phase.WHOLE);
                groups = null;
            }
        }
    }

    public List<Remainder> remainders() {
        return tables.values().stream()
                .filter(load -> load.phase() != Phase.DONE || !load.moved.isEmpty())
                .map(load -> new Remainder(
                        load.name,
                        load.cursor,
                        List.copyOf(load.moved),
                        load.phase() != Phase.DONE,
                        load.phase() == Phase.WHOLE,
                        load.scopes()))
                .toList();
    }

    /** Comes before the first that a snapshot gives of a table. */
    public void reading(Table table) {
        TableLoad load = loadOf(table);
        if (load.phase() == Phase.DONE || (load.phase() == Phase.DUE && table.hasKey())) {
            return;
        }
        if (load.begunAt != batch.transactions() || !table.equals(load.begunAs)) {
            beginAgain(load, table);
        }
        load.restart(load.phase() == Phase.WHOLE || !table.hasKey() ? Phase.WHOLE : Phase.DUE);
        groups = null;
    }

    /**
     * Gives out rows of one table.
     *
     * @param position unique to these rows
     * @param scanned true if they are the next in key order; false if they are those of moved keys
     */
    public void rows(List<Change> rows, Instant read, String position, boolean scanned) {
        Change last = rows.get(rows.size() - 1);
        TableLoad load = loadOf(last.table());
        List<Change> wanted = load.confinement == null ? rows : load.confinement.among(rows);
        if (!wanted.isEmpty()) {
            batch.add(new Transaction("load", read, position, 0, true, wanted, load.standing.audience()));
        }
        load.begunAt = -1;
        if (scanned) {
            load.rows += rows.size();
            if (load.phase() == Phase.DUE) {
                load.cursor = keyText(last.table(), requireNonNull(last.after()));
            }
        }
    }

    public void movedKeysRead(Table table) {
        loadOf(table).moved.clear();
    }

    public void scanned(Table table) {
        TableLoad load = loadOf(table);
        load.standing = load.standing.in(Phase.DONE);
        load.cursor = List.of();
        groups = null;
    }

    /** Ends the load if nothing is left to read. */
    public void endIfComplete() {
        if (!remainders().isEmpty()) {
            return;
        }
        List<TableName> forEveryone = new ArrayList<>();
        Map<String, List<TableName>> byTarget = new TreeMap<>();
        for (TableLoad load : tables.values()) {
            Audience audience = load.standing.audience();
            if (audience.everyone()) {
                forEveryone.add(load.name);
            }
            audience.targets()
                    .forEach(target -> byTarget.computeIfAbsent(target, first -> new ArrayList<>())
                            .add(load.name));
        }
        Map<List<TableName>, Audience> ends = new LinkedHashMap<>();
        byTarget.forEach((target, names) -> ends.merge(names, Audience.of(target), Audience::and));
        if (!forEveryone.isEmpty()) {
            ends.put(forEveryone, Audience.EVERYONE);
        }
        ends.forEach((names, audience) -> batch.add(new LoadEnd(names, audience)));
        tables.clear();
        groups = null;
    }

    public StoredLoads stored() {
        if (tables.isEmpty()) {
            return StoredLoads.NONE;
        }
        if (groups == null) {
            Map<Standing, StringBuilder> ids = new LinkedHashMap<>();
            tables.values()
                    .forEach(load -> ids.computeIfAbsent(load.standing, standing -> new StringBuilder())
                            .append(load.id));
            groups = ids.entrySet().stream()
                    .map(group -> new Group(group.getKey(), group.getValue().toString()))
                    .toList();
        }
        List<Progress> progress = new ArrayList<>();
        List<LoadScope> scopes = new ArrayList<>();
        for (TableLoad load : tables.values()) {
            scopes.addAll(load.scopes());
            if (load.canMissRows()) {
                progress.add(new Progress(load.id, load.rows, load.cursor, List.copyOf(load.moved)));
            }
        }
        return new StoredLoads(groups, progress, scopes);
    }

    public List<SourceReport.TableLoad> report(ToLongFunction<TableName> estimates) {
        return tables.values().stream()
                .map(load -> new SourceReport.TableLoad(
                        load.name.toString(), load.rows, estimates.applyAsLong(load.name), load.phase() == Phase.DONE))
                .toList();
    }

    private void join(TableName name, @Nullable Table begunAs, Reason reason, Audience audience, Phase phase) {
        TableLoad earlier = tables.get(name);
        if (earlier == null && audience.nobody()) {
            return;
        }
        Standing before = earlier == null ? new Standing(NOBODY, NOBODY, phase) : earlier.standing.in(Phase.AGAIN);
        TableLoad load = new TableLoad(
                name,
                reason == Reason.INITIAL
                        ? new Standing(before.initial().and(audience), before.refresh(), before.phase())
                        : new Standing(before.initial(), before.refresh().and(audience), before.phase()));
        load.begunAt = earlier == null ? batch.transactions() : earlier.begunAt;
        load.begunAs = begunAs;
        tables.put(name, load);
        groups = null;
        restarts++;
    }

    private void beginAgain(TableLoad load, Table shape) {
        marks++;
        mark(shape, Reason.INITIAL, load.standing.initial(), List.of());
        mark(shape, Reason.REFRESH, load.standing.refresh(), load.scopes());
        load.begunAt = batch.transactions();
        load.begunAs = shape;
    }

    private void mark(Table table, Reason reason, Audience audience, List<LoadScope> scopes) {
        if (!audience.nobody()) {
            batch.add(new LoadBegin(Ids.next(), reason, List.of(table), audience, scopes));
        }
    }

    private TableLoad loadOf(Table table) {
        return requireNonNull(tables.get(table.name()));
    }

    private static TableLoad restored(TableLoad load, List<Progress> stored) {
        for (Progress progress : stored) {
            if (progress.table().equals(load.id)) {
                load.rows = progress.rows();
                load.cursor = progress.cursor();
                load.moved.addAll(progress.moved());
            }
        }
        return load;
    }

    /** The row's key, as a cursor holds it. */
    public static List<String> keyText(Table table, Row row) {
        Row key = table.keyOf(row);
        return IntStream.range(0, key.size())
                .mapToObj(part -> requireNonNull(key.text(part)))
                .toList();
    }
}
