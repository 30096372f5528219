package io.millrace.postgresql.capture;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.log.BatchBuilder;
import io.millrace.jdbc.log.Loads;
import io.millrace.jdbc.log.TableSelection;
import io.millrace.jdbc.log.Thresholds;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.Member;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares the catalog with what targets have been told, and makes up the difference with loads and marks. */
final class TableFollower {
    private final SourceDatabase database;
    private final BatchBuilder batch;
    private final Loads loads;
    private final KnownTables known;
    private final PublishedTables published;
    private final Audience loadAudience;
    private final Audience everyone;
    private final Set<TableName> suspects = new HashSet<>();
    private final Map<TableName, DueShape> dueShapes = new TreeMap<>();
    private List<LoadRequest> requests;
    private TableSelection selection;
    // With no position, only what is asked for is loaded.
    private boolean startsAnew;
    private int settledGeneration;
    private int revision;
    private long catalogCovers;

    /** A shape that the catalog has, to be told once the log has passed the place where it was seen. */
    private static final class DueShape {
        final CatalogTable table;
        long place = Long.MAX_VALUE;

        DueShape(CatalogTable table) {
            this.table = table;
        }
    }

    TableFollower(SourceDatabase database, LogPosition position, Start start, BatchBuilder batch) throws SQLException {
        this.database = database;
        this.batch = batch;
        this.known = new KnownTables(position.known());
        this.selection = TableSelection.parse(position.tables(), position.exclude());
        this.requests = start.loads();
        this.startsAnew = start.position() == null;
        this.loadAudience = start.loadAudience();
        this.everyone = start.targets();
        this.published = new PublishedTables(
                database,
                position.publication(),
                name -> known.get(name).filter(KnownTable::captured).isPresent());
        refresh();
        this.loads = new Loads(batch, position.loads(), database.catalog().names());
    }

    /** Reads the catalog, and acts on it at once unless a transaction is partly given out. */
    void look() throws SQLException {
        refresh();
        settle();
    }

    /** Whether the last look came after the transaction that commits at this place. */
    boolean covers(long commit) {
        return commit < catalogCovers;
    }

    /** Notes that the log tells of a past of this table that the catalog no longer shows. */
    void suspect(TableName table) {
        suspects.add(table);
    }

    /** Gives out the begin marks that the last look and the start call for, as soon as marks may come. */
    void settle() throws SQLException {
        if (batch.isSplit() || (settledGeneration == published.generation() && suspects.isEmpty())) {
            return;
        }
        settledGeneration = published.generation();
        revision++;
        Set<TableName> captured =
                published.captured().stream().map(CatalogTable::name).collect(Collectors.toSet());
        known.retain(captured);
        loads.retain(captured);
        dueShapes.keySet().retainAll(captured);
        followTables();
        suspects.clear();
        startsAnew = false;
        if (!published.waiting()) {
            selection = database.capture().selection();
        }
    }

    /** Says that every alteration seen so far lies before this place. */
    void seenBy(long place) {
        dueShapes.values().forEach(due -> due.place = Math.min(due.place, place));
    }

    /** Tells of quiet tables' new shapes, once no change in an older shape can follow. */
    void passed(long place) {
        if (dueShapes.isEmpty() || batch.isSplit()) {
            return;
        }
        for (Iterator<DueShape> shapes = dueShapes.values().iterator(); shapes.hasNext(); ) {
            DueShape due = shapes.next();
            if (due.place <= place) {
                loads.reached(due.table.shape());
                batch.add(new Reshape(due.table.shape(), Audience.EVERYONE));
                known.put(due.table.name(), KnownTable.of(due.table, KnownTable.hash(due.table.shape())));
                shapes.remove();
            }
        }
    }

    /** Whether everything that the last look found has been acted on. */
    boolean settled() {
        return settledGeneration == published.generation() && !published.waiting();
    }

    /** Changes whenever the catalog or the known tables may have. */
    int revision() {
        return revision + published.generation();
    }

    /** A table whose changes are to be given out. */
    Optional<KnownTable> followed(TableName name) {
        return known.get(name).filter(table -> database.capture().selection().matches(name));
    }

    Loads loads() {
        return loads;
    }

    List<Problem> problems() {
        return published.problems();
    }

    LogPosition position(
            String server, long place, LogPosition.Commit last, long messages, List<Thresholds.Stored> thresholds) {
        return new LogPosition(
                server,
                SourceDatabase.lsn(place),
                last,
                messages,
                batch.offset(),
                selection.tables().stream().map(TablePattern::toString).toList(),
                selection.exclude().stream().map(TablePattern::toString).toList(),
                known.packed(),
                published.version(),
                thresholds,
                loads.stored());
    }

    private void refresh() throws SQLException {
        catalogCovers = database.flushedLog();
        published.refresh();
    }

    private record Cause(Reason reason, Audience audience) {}

    private void followTables() throws SQLException {
        Map<Cause, List<Table>> toLoad = new LinkedHashMap<>();
        List<Table> newcomers = new ArrayList<>();
        for (CatalogTable table : published.captured()) {
            KnownTable before = known.get(table.name()).orElse(null);
            Optional<Cause> cause = causeToLoad(table, before);
            int shape = KnownTable.hash(table.shape());
            int announced = before == null ? shape : before.announced();
            KnownTable next = KnownTable.of(table, announced);
            // Alterations that are harmless one by one may not be so to targets that hear of them together.
            boolean untold = before != null && cause.isEmpty() && announced != shape;
            known.put(table.name(), untold ? requireNonNull(before).withPartitionsOf(next) : next);
            if (cause.isPresent() && announced == shape) {
                toLoad.computeIfAbsent(cause.get(), first -> new ArrayList<>()).add(table.shape());
            } else if (cause.isPresent()) {
                loads.beginInLogOrder(cause.get().reason, cause.get().audience, table.name());
            }
            if (before == null
                    && cause.filter(found -> found.audience.equals(everyone)).isEmpty()) {
                newcomers.add(table.shape());
            }
            DueShape earlier = dueShapes.remove(table.name());
            if (announced != shape) {
                dueShapes.put(
                        table.name(), earlier != null && earlier.table.equals(table) ? earlier : new DueShape(table));
            }
        }
        toLoad.forEach((cause, tables) -> loads.begin(cause.reason, cause.audience, tables));
        answerRequests();
        newcomers.forEach(table -> batch.add(new Reshape(table, Audience.EVERYONE)));
    }

    private Optional<Cause> causeToLoad(CatalogTable table, @Nullable KnownTable before) throws SQLException {
        if (startsAnew) {
            return Optional.empty();
        }
        // Under an unchanged config, rows that the log lacks are new changes, which every target must get.
        boolean selectedBefore = selection.matches(table.name());
        if (before == null) {
            return Optional.of(new Cause(
                    Reason.INITIAL,
                    selectedBefore ? everyone : database.capture().starts().whenAdded(table.name(), loadAudience)));
        }
        if (before.hasGapTo(table)) {
            return Optional.of(new Cause(Reason.REFRESH, selectedBefore ? everyone : loadAudience));
        }
        boolean differs =
                suspects.contains(table.name()) || before.rowsDifferIn(table) || !allEmpty(before.attachedTo(table));
        return differs ? Optional.of(new Cause(Reason.REFRESH, loadAudience)) : Optional.empty();
    }

    // One whose file has been replaced may have had rows, and been truncated.
    private boolean allEmpty(List<Member> partitions) throws SQLException {
        for (Member partition : partitions) {
            if (partition.file() != partition.oid()
                    || !"0".equals(database.text("SELECT coalesce(pg_relation_size(" + partition.oid() + "), 1)"))) {
                return false;
            }
        }
        return true;
    }

    private void answerRequests() {
        for (LoadRequest request : requests) {
            List<Table> shapes = new ArrayList<>();
            for (CatalogTable table : published.captured()) {
                if (!database.capture().starts().answers(request, table.name())) {
                    continue;
                }
                if (dueShapes.containsKey(table.name())) {
                    loads.beginInLogOrder(request.reason(), request.audience(), table.name());
                } else {
                    shapes.add(table.shape());
                }
            }
            loads.begin(request, shapes);
        }
        requests = List.of();
    }
}
