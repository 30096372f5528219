package io.millrace.polling.source;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.log.BatchBuilder;
import io.millrace.jdbc.log.Loads;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.polling.database.CatalogVersion;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Keeps up with the tables that come, go and are altered, and tells the targets of them. */
final class Follower {
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(5);

    private final SourceDatabase database;
    private final Capture capture;
    private final Method method;
    private final Detector detector;
    private final Start start;
    private final Chore chore = new Chore(LEAST_PAUSE);
    private final Map<TableName, SourceTable> tables = new LinkedHashMap<>();
    private KnownTables known;
    private List<Problem> leftOut = List.of();
    private Optional<String> surveyed = Optional.empty();
    private boolean begun;

    Follower(SourceDatabase database, Capture capture, Method method, Detector detector, Start start, String known) {
        this.database = database;
        this.capture = capture;
        this.method = method;
        this.detector = detector;
        this.start = start;
        this.known = new KnownTables(known);
    }

    /** Takes up only the tables that the targets know, as no mark can come before a transaction has ended. */
    void resume() throws SQLException {
        take(survey().tables().stream().filter(table -> known.has(table.name())).toList());
    }

    /** Whether the requested loads have been begun. */
    boolean hasBegun() {
        return begun;
    }

    boolean isDue() {
        return !begun || (method.interval() != null && chore.isDue());
    }

    /** Reads the tables, and writes the marks for the requested loads and for whatever has changed. */
    void follow(BatchBuilder batch, Loads loads) throws SQLException {
        chore.begin();
        List<SourceTable> now = present();
        take(now);
        loads.retain(tables.keySet());
        boolean anew = !begun && start.position() == null;
        if (!begun) {
            for (LoadRequest request : start.loads()) {
                loads.begin(request, loadable(now, table -> request.includes(table.name())));
            }
        }
        Set<TableName> unread = new HashSet<>();
        loads.remainders().forEach(remainder -> unread.add(remainder.table()));
        if (!anew) {
            loads.begin(
                    Reason.INITIAL,
                    start.loadAudience(),
                    loadable(now, table -> known.standing(table) == Detector.Standing.NEW));
            reload(loads, loadable(now, table -> isStale(table, unread.contains(table.name()))));
        }
        reshape(batch, loads, now);
        known = KnownTables.of(now);
        begun = true;
        chore.end();
    }

    void reload(Loads loads, List<Table> shapes) {
        loads.begin(Reason.REFRESH, start.loadAudience(), shapes);
    }

    /** Throws in passing if a failure may be due to a table's having been altered or dropped since it was read. */
    void requireUnaltered() throws SQLException {
        Map<TableName, Table> now = new HashMap<>();
        survey().tables().forEach(table -> now.put(table.name(), table.shape()));
        for (SourceTable table : tables.values()) {
            if (!table.shape().equals(now.get(table.name()))) {
                throw SourceDatabase.altered(table.name()).exception();
            }
        }
    }

    SourceTable table(TableName name) {
        return requireNonNull(tables.get(name));
    }

    String known() {
        return known.text();
    }

    List<Problem> leftOut() {
        return leftOut;
    }

    // A table that was left out may have been mended by a grant, which the catalog's version need not show.
    private List<SourceTable> present() throws SQLException {
        Optional<String> version = CatalogVersion.of(database, capture.selection());
        boolean same = version.isPresent() && version.equals(surveyed) && leftOut.isEmpty();
        surveyed = version;
        return same ? List.copyOf(tables.values()) : survey().tables();
    }

    /** A table that appears later and cannot be captured is left out; the rest flows. */
    private Survey survey() throws SQLException {
        Survey survey =
                Survey.of(database, capture, method, table -> begun && known.standing(table) == Detector.Standing.SAME);
        if (!begun && start.position() == null) {
            ProblemException.throwIfAny(survey.problems());
        }
        survey.refused().forEach((name, problems) -> {
            if (known.has(name)) {
                ProblemException.throwIfAny(problems);
            }
        });
        leftOut = survey.problems();
        return survey;
    }

    private void take(List<SourceTable> now) throws SQLException {
        detector.follow(now, known::standing);
        database.commit();
        tables.clear();
        now.forEach(table -> tables.put(table.name(), table));
    }

    private boolean isStale(SourceTable table, boolean unread) {
        Detector.Standing standing = known.standing(table);
        return (standing == Detector.Standing.REKEYED && method.interval() != null)
                || (standing == Detector.Standing.ALTERED && (unread || detector.tellsHistory()));
    }

    private void reshape(BatchBuilder batch, Loads loads, List<SourceTable> now) {
        Set<TableName> loading = new HashSet<>();
        loads.remainders().forEach(remainder -> loading.add(remainder.table()));
        Audience unloaded = Audience.of(start.targets().targets().stream()
                .filter(target -> !start.loadAudience().includes(target))
                .toList());
        for (SourceTable table : now) {
            Audience audience = loading.contains(table.name()) ? unloaded : Audience.EVERYONE;
            if (known.standing(table) != Detector.Standing.SAME && !audience.nobody() && method.interval() != null) {
                batch.add(new Reshape(table.shape(), audience));
            }
        }
    }

    private static List<Table> loadable(List<SourceTable> tables, Predicate<SourceTable> picked) {
        return tables.stream()
                .filter(SourceTable::loadable)
                .filter(picked)
                .map(SourceTable::shape)
                .toList();
    }
}
