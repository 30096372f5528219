package io.millrace.polling.trigger;

import io.millrace.jdbc.log.BatchBuilder;
import io.millrace.model.Table;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.polling.journal.JournalReader;
import io.millrace.polling.source.Detector;
import io.millrace.polling.source.Mark;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the triggers in step with the tables, and reads and prunes the change table. */
final class TriggerDetector implements Detector {
    private static final String JOURNAL = "changes";

    private final SourceDatabase database;
    private final Triggers triggers;
    private final Store store;
    private final ChangeTable changes;
    private JournalReader reader = new JournalReader(Map.of());
    private Mark resumed = Mark.NONE;
    private List<SourceTable> followed = List.of();
    private Tally tally;
    private long id;
    private long settled;

    TriggerDetector(SourceDatabase database, Triggers triggers) {
        this.database = database;
        this.triggers = triggers;
        this.store = new Store(database, triggers.names);
        this.changes = triggers.changeTable();
        this.tally = new Tally(database, Map.of());
    }

    @Override
    public void open(@Nullable Mark mark) throws SQLException {
        if (mark != null) {
            requireStoreOf(mark);
            id = mark.store();
            resumed = mark;
            reader = new JournalReader(mark.delivered());
            tally = new Tally(database, mark.counts());
        }
        reader.follow(Map.of(JOURNAL, changes));
        database.commit();
        acknowledge(resumed);
    }

    @Override
    public void follow(List<SourceTable> tables, Function<SourceTable, Standing> standings) throws SQLException {
        if (id == 0) {
            startAnew();
        }
        Installation installation = new Installation(database, triggers);
        for (SourceTable table : tables) {
            if (standings.apply(table) != Standing.NEW && !installation.isWhole(table)) {
                throw Installation.broken(table).exception();
            }
        }
        for (List<String> step : installation.steps(tables)) {
            installation.carryOut(step);
        }
        installation.dropOldImages(tables);
        if (!tables.equals(followed)) {
            followed = tables;
            changes.follow(tables);
        }
        tally.follow(
                tables.stream()
                        .filter(table -> database.hasSnapshots() && triggers.canGoAstray(table))
                        .toList(),
                table -> standings.apply(table) == Standing.SAME);
    }

    @Override
    public boolean tellsHistory() {
        return true;
    }

    @Override
    public boolean look(@Nullable String unfinished) throws SQLException {
        database.beginSnapshot();
        boolean complete = reader.look(unfinished);
        if (complete) {
            tally.countIfDue();
        }
        return complete;
    }

    @Override
    public boolean give(BatchBuilder batch) throws SQLException {
        return reader.give(batch, tally::note);
    }

    @Override
    public List<Table> astray() {
        return tally.astray();
    }

    @Override
    public Mark mark() {
        return new Mark(id, resumed.generation() + reader.pages(), settled, reader.delivered(), tally.stored());
    }

    @Override
    public void acknowledge(Mark mark) throws SQLException {
        if (reader.prune(mark.delivered())) {
            store.settle(mark.generation());
            database.commit();
            settled = mark.generation();
        }
    }

    private void startAnew() throws SQLException {
        if (store.exists() && database.tables().contains(triggers.names.changes())) {
            JournalReader.discard(changes);
        } else {
            Installation installation = new Installation(database, triggers);
            installation.remove();
            installation.carryOut(triggers.createStore());
        }
        database.commit();
        id = Mark.newStore();
        store.reset(id);
        database.commit();
    }

    private void requireStoreOf(Mark mark) throws SQLException {
        String place = "the change table " + triggers.names.changes();
        if (!store.exists() || !database.tables().contains(triggers.names.changes()) || store.id() != mark.store()) {
            throw Mark.gone(place + " is missing, or is not the one that the bookmark belongs to")
                    .exception();
        }
        settled = store.settled();
        if (settled > mark.generation()) {
            throw Mark.gone("the bookmark is older than changes that have been deleted from " + place)
                    .exception();
        }
        if (settled < mark.settled()) {
            throw Mark.gone(place + " has gone back in time: the source was restored, or is another server")
                    .exception();
        }
    }
}
