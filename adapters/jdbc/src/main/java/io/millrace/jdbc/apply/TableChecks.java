package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.shape.Indexes;
import io.millrace.jdbc.shape.Suitability;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what stands in the way of writing a source's tables. Changes nothing. */
record TableChecks(Session session, HeldTables held, Courses courses, Alterations alterations, TargetRole role) {
    List<Problem> check(Table source) throws SQLException {
        List<Problem> problems = new ArrayList<>(courses.edits(source.name()));
        for (Slot slot : courses.slots(source)) {
            problems.addAll(check(slot));
            problems.addAll(Mishaps.problems(slot));
            problems.addAll(LookedUpColumns.clashes(held, slot));
        }
        return problems;
    }

    /** The refusals of a first load into tables that hold someone else's rows. */
    List<Problem> foreignRows(Table source) throws SQLException {
        List<Problem> problems = new ArrayList<>();
        for (Course course : courses.of(source)) {
            for (Slot slot : course.slots()) {
                if (slot.design().isUsers()) {
                    foreignRows(slot).ifPresent(problems::add);
                }
            }
        }
        return problems;
    }

    Optional<Problem> foreignRows(Slot slot) throws SQLException {
        // A flip makes readers' table equal to the active one, whatever 'load' says.
        boolean replaced = slot.still() && !slot.is(Design.Keeping.LOG);
        boolean losesHistory = replaced && slot.is(Design.Keeping.HISTORY);
        if ((role.load() == LoadMode.REPLACE && !losesHistory)
                || (!replaced && (role.load() == LoadMode.MERGE || slot.still()))
                || slot.is(Design.Keeping.SHARED)
                || held.get(slot.id()).map(HeldTable::ours).orElse(false)) {
            return Optional.empty();
        }
        Optional<TargetTable> target = session.catalog().describe(slot.name());
        if (target.isEmpty() || slot.hasNoRows(session, target.get())) {
            return Optional.empty();
        }
        if (role.origin().twoWay() != null) {
            return Optional.of(Problem.lasting(
                    "target-not-empty",
                    "table " + slot.name() + " already holds rows",
                    "Copy those that matter to the side of 'load-from', and set 'load: replace'. Do not empty the table"
                            + " once either pipeline has run: that would reach the other side."));
        }
        return Optional.of(Problem.lasting(
                "target-not-empty",
                "table " + slot.name() + " already holds rows",
                losesHistory
                        ? "A flip would replace that history. To carry it on, rename the table to "
                                + slot.placement().activeName() + " and use 'load: replace'. Otherwise empty it."
                        : replaced
                                ? "Empty it, or give up its rows with 'load: replace'."
                                : "Empty it, or tell the target what to do with them: 'load: replace' makes the table equal to the"
                                        + " source, 'load: merge' keeps the rows that the source lacks, and 'load: none' applies only"
                                        + " new changes."));
    }

    List<Problem> unsuitability(Slot slot, TargetTable target, boolean made) throws SQLException {
        List<Problem> problems = new ArrayList<>(Suitability.problems(
                session, slot.shape(), target, role, !slot.placement().looksUp()));
        if (!made) {
            Indexes.missing(session.statements(), slot.shape(), slot.design().index(), target)
                    .ifPresent(problems::add);
        }
        return problems;
    }

    private List<Problem> check(Slot slot) throws SQLException {
        TargetTable target = session.catalog().describe(slot.name()).orElse(null);
        if (target == null) {
            return Stream.concat(
                            alterations.creation(slot).problems().stream(),
                            session.catalog().obstaclesToTypes(slot.shape()).stream())
                    .toList();
        }
        List<Problem> problems = new ArrayList<>();
        Optional<HeldTable> before = held.get(slot.id());
        // A shape that has yet to be followed is judged when its turn comes in the stream.
        boolean followed = before.map(table -> slot.hasColumnsOf(table)
                        && (!table.made()
                                || table.source().key().equals(slot.source().key())))
                .orElse(true);
        followed &= !alterations.joins(slot);
        List<Problem> obstacles = session.catalog().obstaclesToWriting(target);
        problems.addAll(
                followed
                        ? unsuitability(
                                slot, target, before.map(HeldTable::made).orElse(false))
                        : obstacles);
        if (before.isPresent()) {
            problems.addAll(
                    FormChange.problems(session, before.get(), slot, target, () -> Queries.isEmpty(session, target)));
        } else if (obstacles.isEmpty() && (role.load() == LoadMode.INITIAL || slot.still())) {
            foreignRows(slot).ifPresent(problems::add);
        }
        return problems;
    }
}
