package io.millrace.jdbc.apply;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.bookkeeping.Counters;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.shape.Alteration;
import io.millrace.jdbc.shape.Columns;
import io.millrace.jdbc.shape.Evolution;
import io.millrace.jdbc.shape.Rekeying;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives each slot a target table that suits it, and remembers the pairing. */
final class TableKeeper {
    private final Session session;
    private final HeldTables held;
    private final Courses courses;
    private final TargetRole role;
    private final Sharing sharing;
    private final Alterations alterations;
    private final TableChecks checks;

    TableKeeper(Session session, HeldTables held, Courses courses, TargetRole role, Sharing sharing) {
        this.sharing = sharing;
        this.session = session;
        this.held = held;
        this.courses = courses;
        this.role = role;
        this.alterations = new Alterations(session, held, role);
        this.checks = new TableChecks(session, held, courses, alterations, role);
    }

    HeldTables held() {
        return held;
    }

    Courses courses() {
        return courses;
    }

    TableChecks checks() {
        return checks;
    }

    List<String> plan(Table source) throws SQLException {
        List<String> statements = new ArrayList<>(missingTypes(source));
        for (Slot slot : courses.slots(source)) {
            Optional<TargetTable> found = session.catalog().describe(slot.name());
            if (found.isPresent() && held.get(slot.id()).isEmpty()) {
                // A line break in the name would end the comment.
                statements.add("-- " + slot.name().toString().replaceAll("\\R", " ") + " exists and is used as it is"
                        + (found.get().foreignKeys().isEmpty() ? "" : ", with its foreign keys checked"));
            }
            statements.addAll(alterations.of(slot, found, false).statements());
        }
        return statements;
    }

    List<String> missingTypes(Table source) throws SQLException {
        if (source.userTypes().isEmpty() || !session.statements().speaks(source)) {
            return List.of();
        }
        List<Slot> slots = courses.slots(source);
        boolean usersOwn = true;
        for (Slot slot : slots) {
            usersOwn &= session.catalog().describe(slot.name()).isPresent()
                    && held.get(slot.id()).map(slot::hasColumnsOf).orElse(true);
        }
        return slots.isEmpty() ? List.of() : session.catalog().missingTypes(source, usersOwn);
    }

    /** Forgets the source's other tables, and drops what a mode keeps for a table that is gone. */
    void keepOnly(TableName source, List<Course> placed) throws SQLException {
        List<HeldTable> before = held.of(source);
        Set<String> kept = new HashSet<>();
        for (Course course : placed) {
            Slot main = course.main();
            kept.add(main.id());
            if (course.slots().size() > 1
                    && held.get(main.id())
                            .filter(table ->
                                    table.form().mode().equals(main.form().mode()))
                            .isPresent()
                    && session.catalog().describe(main.name()).isPresent()) {
                course.slots().forEach(slot -> kept.add(slot.id()));
            }
        }
        if (placed.isEmpty()) {
            HeldTable skipping = HeldTable.skipping(source, courses.shaping(source));
            held.put(skipping);
            kept.add(skipping.id());
        }
        for (HeldTable table : before) {
            if (!kept.contains(table.id())) {
                held.forget(table);
            }
        }
    }

    /**
     * Makes or alters the target table, or throws.
     *
     * @param loadBegins whether every row is about to be loaded again
     */
    Layout follow(Slot slot, boolean loadBegins) throws SQLException {
        Table shape = slot.shape();
        Optional<HeldTable> before = held.get(slot.id());
        if (before.isEmpty() && slot.form().working()) {
            session.reuseTable(slot.name());
        }
        Optional<TargetTable> found = session.catalog().describe(slot.name());
        if (before.isPresent() && found.isEmpty() && !loadBegins && role.exactSource()) {
            throw dropped(slot);
        }
        ProblemException.throwIfAny(LookedUpColumns.clashes(held, slot));
        boolean joins = before.isEmpty() && found.isPresent() && alterations.joins(slot);
        if (slot.still() && before.isEmpty()) {
            ProblemException.throwIfAny(checks.foreignRows(slot).stream().toList());
        }
        Alteration alteration = alterations.of(slot, found, loadBegins);
        alteration.carryOut(session);
        TargetTable target =
                (alteration.statements().isEmpty() ? found : session.catalog().describe(slot.name())).orElseThrow();
        if (!alteration.statements().isEmpty() && (joins || slot.shared())) {
            sharing.altered();
        }
        if (joins && shape.hasKey() && target.primaryKey().isEmpty() && Queries.isEmpty(session, target)) {
            target = new Rekeying(session, target).replace(Columns.key(shape, target), column -> true);
        }
        boolean made = found.isEmpty()
                || joins
                || (before.isPresent() ? before.get().made() : session.catalog().madeByMillrace(slot.name()));
        if (before.isPresent() && made) {
            target = followKey(before.get(), slot, target, loadBegins);
        }
        ProblemException.throwIfAny(checks.unsuitability(slot, target, made));
        held.put(new HeldTable(
                HeldTable.Source.of(slot.source()),
                slot.name().toString(),
                courses.shaping(slot.source().name()),
                slot.form(),
                shape.columns(),
                Columns.key(shape, target),
                made,
                before.map(table -> Evolution.dropped(table, shape)).orElse(List.of()),
                loadBegins || (before.isPresent() ? before.get().ours() : slot.hasNoRows(session, target)),
                before.map(HeldTable::load).orElse(HeldTable.Load.NONE),
                before.map(HeldTable::counters).orElse(Counters.NONE)));
        return Columns.layout(shape, target);
    }

    /** The slot's table, which has been made. */
    TargetTable require(Slot slot) throws SQLException {
        return session.catalog().describe(slot.name()).orElseThrow(() -> dropped(slot));
    }

    private static ProblemException dropped(Slot slot) {
        return Problem.lasting(
                        "target-drifted",
                        "table " + slot.name() + " has been dropped from the target",
                        "Reload it with 'millrace refresh'.")
                .exception();
    }

    /** A primary key of the user's own choice stays. */
    private TargetTable followKey(HeldTable before, Slot slot, TargetTable target, boolean loadBegins)
            throws SQLException {
        Table shape = slot.shape();
        List<String> key = Columns.key(shape, target);
        if (Rekeying.hasKey(target, key) || !Rekeying.hasKey(target, before.targetKey())) {
            return target;
        }
        boolean disposable = (loadBegins || before.wholeLoad() != HeldTable.Load.NONE)
                && slot.reloadable()
                && !slot.merges()
                && !slot.shared()
                && target.referrers().isEmpty()
                && held.othersWriting(target.name()).isEmpty();
        Rekeying rekeying = new Rekeying(session, target);
        if (disposable) {
            rekeying.dropUnfitRows(key);
        } else {
            rekeying.requireFitRows(key);
        }
        return rekeying.replace(
                key,
                column -> shape.indexOf(column) < 0
                        || shape.columns().get(shape.indexOf(column)).nullable());
    }
}
