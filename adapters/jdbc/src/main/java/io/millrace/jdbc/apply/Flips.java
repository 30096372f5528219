package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.Counters;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.timetable.Timetable;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Brings readers' tables up to one source's rows in their active ones, on schedule and all in one transaction. */
final class Flips {
    private final Session session;
    private final Statements sql;
    private final TableKeeper keeper;
    private final LoadCopies copies;
    private final List<Timetable> schedules;
    private final Set<String> unchanged = new HashSet<>();
    private List<Instant> upcoming = List.of();
    private long surveyed = -1;
    private boolean anyNeverFlipped;
    private boolean anyLoading;

    Flips(Session session, TableKeeper keeper, Bookkeeping books, List<Timetable> schedules) {
        this.session = session;
        this.sql = session.statements();
        this.keeper = keeper;
        this.copies = new LoadCopies(session, books);
        this.schedules = schedules;
    }

    /** Takes note that the source has written. */
    void written() {
        unchanged.clear();
    }

    /** Asks no server. A table that is half loaded is shown to nobody, and the others wait so as to agree with it. */
    boolean due(Instant now, boolean stopping) {
        if (schedules.isEmpty()) {
            return false;
        }
        if (surveyed != keeper.held().revision()) {
            survey();
        }
        return !anyLoading && (stopping || anyNeverFlipped || !upcoming(now).equals(upcoming));
    }

    void run(Instant now, boolean stopping) throws SQLException {
        for (HeldTable held : keeper.held().all()) {
            for (Course course : mayFlip(held) ? courses(held) : List.<Course>of()) {
                if (stopping || isBehind(held, course, now)) {
                    keeper.held()
                            .put(held.counting(new Counters(0, ChronoUnit.MICROS.between(Instant.EPOCH, now), false)));
                    if (unchanged.add(held.id())) {
                        flip(course);
                    }
                }
            }
        }
        copies.finish();
        upcoming = upcoming(now);
        survey();
    }

    private void survey() {
        List<HeldTable> tables = keeper.held().all();
        anyNeverFlipped = tables.stream()
                .anyMatch(table -> mayFlip(table) && table.counters().equals(Counters.NONE));
        anyLoading = tables.stream().anyMatch(table -> table.load() != HeldTable.Load.NONE);
        surveyed = keeper.held().revision();
    }

    // A reset may have given up a load halfway.
    private static boolean mayFlip(HeldTable held) {
        return held.form().still() && !held.awaitsRefresh();
    }

    private static boolean isBehind(HeldTable held, Course course, Instant now) {
        Timetable flip = course.main().placement().flip().orElseThrow();
        return held.counters().equals(Counters.NONE)
                || !flip.next(Instant.EPOCH.plus(held.counters().clock(), ChronoUnit.MICROS))
                        .equals(flip.next(now));
    }

    private List<Course> courses(HeldTable held) throws SQLException {
        return keeper.courses().of(held.source().shape()).stream()
                .filter(course -> course.still()
                        .filter(still -> still.id().equals(held.id()))
                        .isPresent())
                .toList();
    }

    private void flip(Course course) throws SQLException {
        Slot still = course.still().orElseThrow();
        TargetTable active = keeper.require(course.main());
        Layout readers = everyColumn(still, active);
        if (still.is(Design.Keeping.LOG)) {
            attach(readers, active.name());
        } else if (still.shared()) {
            // Another source may be halfway through a load, and readers' table may hold rows from elsewhere.
            copies.copyRows(still.id(), readers, active, course.main().scope(sql, active));
            copies.end(still.id(), readers, false, still.scope(sql, readers.target()));
        } else {
            copies.makeEqual(readers, active.name());
        }
    }

    /** Rows may have values in columns that only other sources have, or that this one has dropped since. */
    private Layout everyColumn(Slot still, TargetTable active) throws SQLException {
        TargetTable readers = keeper.require(still);
        Table shape = still.shape();
        List<Column> columns = new ArrayList<>(shape.columns());
        for (TargetColumn column : active.columns()) {
            if (Names.find(shape, column.name()).isEmpty()
                    && readers.column(column.name()).isPresent()) {
                columns.add(Column.of(column.name(), column.type()));
            }
        }
        return Columns.layout(new Table(shape.name(), columns, shape.key(), shape.dialect(), List.of()), readers);
    }

    /** Takes every source's rows, so that none arrives below a number that a reader has seen. */
    private void attach(Layout readers, TableName active) throws SQLException {
        String columns = sql.identifiers(readers.names(readers.written()));
        String shown = sql.table(readers.target().name());
        String key = sql.identifier(readers.key().get(0));
        session.execute("INSERT INTO " + shown + " (" + columns + ") SELECT " + columns + " FROM " + sql.table(active));
        // Not a row that another process has added since.
        session.execute("DELETE FROM " + sql.table(active) + " WHERE EXISTS (SELECT 1 FROM " + shown + " s WHERE s."
                + key + " = " + sql.identifier(active.name()) + "." + key + ")");
    }

    private List<Instant> upcoming(Instant now) {
        return schedules.stream().map(flip -> flip.next(now)).toList();
    }
}
