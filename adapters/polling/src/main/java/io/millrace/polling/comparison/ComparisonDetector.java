package io.millrace.polling.comparison;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.log.BatchBuilder;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.polling.database.Condition;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.polling.source.Detector;
import io.millrace.polling.source.Mark;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Each look compares either whole tables, which finds everything, or the rows with a recent stamp, which finds most
 * changes sooner. The first look after opening is a whole one, so nothing that the stamps depend on need be stored.
 */
final class ComparisonDetector implements Detector {
    private final SourceDatabase database;
    private final ComparisonMethod method;
    private final Stamps stamps;
    private final Ledger ledger;
    private final Map<TableName, ComparedTable> tables = new LinkedHashMap<>();
    private final Set<TableName> unsure = new HashSet<>();
    private @Nullable Differences found;
    private long sweepDue = System.nanoTime();

    ComparisonDetector(SourceDatabase database, ComparisonMethod method) throws SQLException {
        this.database = database;
        this.method = method;
        this.stamps = new Stamps(database, method);
        try (Session.Watch unused = database.workAlone()) {
            this.ledger = new Ledger(method.capture());
        }
    }

    @Override
    public void open(@Nullable Mark mark) {
        if (mark == null) {
            ledger.startAnew();
        } else if (!ledger.returnTo(mark)) {
            throw Mark.gone("the ledger " + Ledger.in(method.capture())
                            + " is missing, or is not the one that the bookmark belongs to")
                    .exception();
        }
    }

    @Override
    public void follow(List<SourceTable> now, Function<SourceTable, Standing> standings) throws SQLException {
        try (Session.Watch unused = database.workAlone()) {
            ledger.retain(now.stream()
                    .filter(table -> Set.of(Standing.SAME, Standing.ALTERED).contains(standings.apply(table)))
                    .map(table -> table.name().toString())
                    .collect(Collectors.toSet()));
        }
        tables.clear();
        for (SourceTable table : now) {
            tables.put(table.name(), new ComparedTable(database, table, ledger, method.flag(table.shape())));
            if (standings.apply(table) != Standing.SAME) {
                unsure.add(table.name());
                stamps.forget(table.name());
            }
        }
        unsure.retainAll(tables.keySet());
        stamps.follow(tables.values());
    }

    @Override
    public boolean mustLook() {
        return !unsure.isEmpty();
    }

    @Override
    public boolean look(@Nullable String unfinished) throws SQLException, IOException {
        boolean sweeps = System.nanoTime() - sweepDue >= 0;
        stamps.beginLook();
        database.beginSnapshot();
        Differences differences = new Differences(method.capture());
        found = differences;
        Deque<Map.Entry<ComparedTable, Slots>> swept = new ArrayDeque<>();
        for (ComparedTable table : tables.values()) {
            Stamps.Look look =
                    stamps.look(table, sweeps || unsure.contains(table.source().name()));
            if (!table.isInLedger()) {
                table.enter(look::note);
                try (Session.Watch unused = database.workAlone()) {
                    ledger.commit();
                }
            } else {
                Slots met = table.compare(look.condition(), look::note, differences.written, differences.deleted);
                if (look.condition().equals(Condition.ALWAYS)) {
                    swept.push(Map.entry(table, met));
                }
            }
        }
        try (Session.Watch unused = database.workAlone()) {
            // Children go before their parents.
            for (Map.Entry<ComparedTable, Slots> table : swept) {
                table.getKey().findGone(table.getValue(), differences.deleted);
            }
        }
        stamps.endLook();
        unsure.clear();
        if (sweeps) {
            sweepDue = System.nanoTime() + method.sweepInterval().toNanos();
        }
        return true;
    }

    @Override
    public boolean give(BatchBuilder batch) throws IOException {
        Differences differences = requireNonNull(found);
        boolean all = differences.give(batch, change -> compared(change.table()).given(change));
        if (all) {
            found = null;
            differences.close();
        }
        return all;
    }

    @Override
    public boolean exists(Table table, Row row) {
        return compared(table).exists(row);
    }

    @Override
    public void loadBegins(Table table) {
        compared(table).loadBegins();
    }

    @Override
    public @Nullable Change loading(Table table, Row row) {
        return compared(table).loading(row);
    }

    @Override
    public void loadEnds(Table table) {
        try (Session.Watch unused = database.workAlone()) {
            if (compared(table).loadEnds()) {
                unsure.add(table.name());
            }
        }
    }

    @Override
    public Mark mark() {
        return ledger.seal();
    }

    @Override
    public void acknowledge(Mark mark) {
        ledger.settle(mark);
    }

    @Override
    public void close() throws IOException {
        try (ledger) {
            if (found != null) {
                found.close();
            }
        }
    }

    private ComparedTable compared(Table table) {
        return requireNonNull(tables.get(table.name()));
    }
}
