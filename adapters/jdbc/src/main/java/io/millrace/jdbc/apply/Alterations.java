package io.millrace.jdbc.apply;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.shape.Alteration;
import io.millrace.jdbc.shape.Columns;
import io.millrace.jdbc.shape.Evolution;
import io.millrace.jdbc.shape.Indexes;
import io.millrace.jdbc.shape.Joining;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out the statements that make a slot's table, or bring it to the slot's shape. Changes nothing. */
record Alterations(Session session, HeldTables held, TargetRole role) {
    /** @param loadBegins whether every row is about to be loaded again */
    Alteration of(Slot slot, Optional<TargetTable> found, boolean loadBegins) throws SQLException {
        return found.isPresent() ? alteration(slot, found.get(), loadBegins) : creation(slot);
    }

    Alteration creation(Slot slot) throws SQLException {
        List<List<String>> indexes = new ArrayList<>(DimensionColumns.indexes(slot));
        indexes.add(slot.design().index());
        return Alteration.creating(session, DimensionColumns.added(slot), slot.name(), indexes)
                .and(
                        slot.design().isOftenRewritten()
                                ? session.statements().leaveRoomForUpdates(slot.name())
                                : List.of());
    }

    /** Whether the slot is new to a table that Millrace made for another source to share. */
    boolean joins(Slot slot) throws SQLException {
        return held.get(slot.id()).isEmpty()
                && (held.writers(slot.name()).stream()
                                .map(HeldTables.Writer::table)
                                .anyMatch(other -> other.made() && (slot.shared() || other.looksUp()))
                        || (slot.shared() && session.catalog().madeByMillrace(slot.name())));
    }

    private Alteration alteration(Slot slot, TargetTable target, boolean loadBegins) throws SQLException {
        return reshaping(slot, target, loadBegins).and(DimensionColumns.missing(session.statements(), slot, target));
    }

    private Alteration reshaping(Slot slot, TargetTable target, boolean loadBegins) throws SQLException {
        HeldTable before = held.get(slot.id()).orElse(null);
        Alteration alteration = new Alteration(List.of(), List.of());
        if (before == null) {
            return joins(slot) ? joining(slot, target) : alteration;
        }
        List<Problem> problems =
                FormChange.problems(session, before, slot, target, () -> Queries.isEmpty(session, target));
        if (!problems.isEmpty() || !before.form().mode().equals(slot.form().mode())) {
            return new Alteration(List.of(), problems);
        }
        if (!slot.hasColumnsOf(before)) {
            alteration = Evolution.of(
                    session.statements(),
                    before,
                    slot.shape(),
                    target,
                    rows(before, slot, target, loadBegins),
                    slot.shared() ? slot.scope(session.statements(), target) : null);
        }
        List<String> index = slot.design().index();
        return before.made()
                        && Indexes.missing(session.statements(), slot.shape(), index, target)
                                .isPresent()
                ? alteration.and(Indexes.creating(session.statements(), slot.name(), index))
                : alteration;
    }

    private Alteration joining(Slot slot, TargetTable target) throws SQLException {
        Statements sql = session.statements();
        List<String> index = slot.design().index();
        List<Problem> problems = new ArrayList<>();
        // A lookup that came first has made the columns that it matches, whether or not anything fills them.
        for (HeldTables.Writer writer :
                slot.part() == null ? held.writers(slot.name()) : List.<HeldTables.Writer>of()) {
            HeldTable.Part part = writer.table().form().part();
            for (String name : part == null ? List.<String>of() : part.key()) {
                if (Names.find(slot.shape(), name).isEmpty()) {
                    problems.add(Names.missing(slot.shape(), name, "match"));
                }
            }
        }
        return new Alteration(
                        Joining.statements(
                                sql, slot.shape(), target, slot.placement().looksUp() ? index : List.of()),
                        problems)
                .and(
                        Indexes.missing(sql, slot.shape(), index, target).isPresent()
                                        && (!slot.placement().looksUp()
                                                || Columns.match(slot.shape(), index.get(0), target)
                                                        .isPresent())
                                ? Indexes.creating(sql, slot.name(), index)
                                : List.of());
    }

    private Evolution.Rows rows(HeldTable before, Slot slot, TargetTable target, boolean loadBegins)
            throws SQLException {
        // No load of this source would bring back the values of the others.
        if (slot.is(Design.Keeping.LOG)
                || (slot.shared() && (loadBegins || before.wholeLoad() != HeldTable.Load.NONE))) {
            return Evolution.Rows.DELIVERED;
        }
        if (!slot.reloadable() && (loadBegins || before.wholeLoad() != HeldTable.Load.NONE)) {
            return Queries.isEmpty(session, target) ? Evolution.Rows.DISPOSABLE : Evolution.Rows.KEPT;
        }
        if ((loadBegins || before.wholeLoad().hasCopy()) && !slot.merges()) {
            return Evolution.Rows.DISPOSABLE;
        }
        if (before.wholeLoad() == HeldTable.Load.IN_PLACE) {
            return Evolution.Rows.LOADING;
        }
        if (role.exactSource()) {
            return Queries.isEmpty(session, target) ? Evolution.Rows.DISPOSABLE : Evolution.Rows.MIRRORED;
        }
        return Evolution.Rows.DELIVERED;
    }
}
