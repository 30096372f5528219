package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.bookkeeping.Counters;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Layout;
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
import io.millrace.jdbc.shape.Rekeying;
import io.millrace.jdbc.shape.Suitability;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives each slot a target table that suits it, and remembers the pairing. */
final class TableKeeper {
    private final Session session;
    private final HeldTables held;
    private final Courses courses;
    private final TargetRole role;
    private final Sharing sharing;

    TableKeeper(Session session, HeldTables held, Courses courses, TargetRole role, Sharing sharing) {
        this.sharing = sharing;
        this.session = session;
        this.held = held;
        this.courses = courses;
        this.role = role;
    }

    HeldTables held() {
        return held;
    }

    Courses courses() {
        return courses;
    }

    List<Problem> check(Table source) throws SQLException {
        List<Problem> problems = new ArrayList<>(courses.edits(source.name()));
        for (Slot slot : slots(source)) {
            problems.addAll(check(slot));
            problems.addAll(Mishaps.problems(slot));
            problems.addAll(LookedUpColumns.clashes(held, slot));
        }
        return problems;
    }

    List<String> plan(Table source) throws SQLException {
        List<String> statements = new ArrayList<>(missingTypes(source));
        for (Slot slot : slots(source)) {
            Optional<TargetTable> found = session.catalog().describe(slot.name());
            if (found.isPresent() && held.get(slot.id()).isEmpty()) {
                // A line break in the name would end the comment.
                statements.add("-- " + slot.name().toString().replaceAll("\\R", " ") + " exists and is used as it is"
                        + (found.get().foreignKeys().isEmpty() ? "" : ", with its foreign keys checked"));
            }
            statements.addAll((found.isPresent() ? alteration(slot, found.get(), false) : creation(slot)).statements());
        }
        return statements;
    }

    List<String> missingTypes(Table source) throws SQLException {
        if (source.userTypes().isEmpty() || !session.statements().speaks(source)) {
            return List.of();
        }
        List<Slot> slots = slots(source);
        boolean usersOwn = true;
        for (Slot slot : slots) {
            usersOwn &= session.catalog().describe(slot.name()).isPresent()
                    && held.get(slot.id()).map(table -> hasColumns(table, slot)).orElse(true);
        }
        return slots.isEmpty() ? List.of() : session.catalog().missingTypes(source, usersOwn);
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
        boolean joins = before.isEmpty() && found.isPresent() && joins(slot);
        if (slot.still() && before.isEmpty()) {
            ProblemException.throwIfAny(foreignRows(slot).stream().toList());
        }
        Alteration alteration = found.isPresent() ? alteration(slot, found.get(), loadBegins) : creation(slot);
        alteration.carryOut(session);
        TargetTable target =
                (alteration.statements().isEmpty() ? found : session.catalog().describe(slot.name())).orElseThrow();
        if (!alteration.statements().isEmpty() && (joins || slot.shared())) {
            sharing.altered();
        }
        if (joins && shape.hasKey() && target.primaryKey().isEmpty() && isEmpty(target)) {
            target = new Rekeying(session, target).replace(Columns.key(shape, target), column -> true);
        }
        boolean made = found.isEmpty()
                || joins
                || (before.isPresent() ? before.get().made() : session.catalog().madeByMillrace(slot.name()));
        if (before.isPresent() && made) {
            target = followKey(before.get(), slot, target, loadBegins);
        }
        ProblemException.throwIfAny(unsuitability(slot, target, made));
        held.put(new HeldTable(
                HeldTable.Source.of(slot.source()),
                slot.name().toString(),
                courses.shaping(slot.source().name()),
                slot.form(),
                shape.columns(),
                Columns.key(shape, target),
                made,
                before.map(table -> Evolution.dropped(table, shape)).orElse(List.of()),
                loadBegins || (before.isPresent() ? before.get().ours() : hasNoRows(slot, target)),
                before.map(HeldTable::load).orElse(HeldTable.Load.NONE),
                before.map(HeldTable::counters).orElse(Counters.NONE)));
        return Columns.layout(shape, target);
    }

    /** The slot's table, which has been made. */
    TargetTable require(Slot slot) throws SQLException {
        return session.catalog().describe(slot.name()).orElseThrow(() -> dropped(slot));
    }

    /** Whether the table has no row of the slot's source. */
    boolean hasNoRows(Slot slot, TargetTable table) throws SQLException {
        return isEmpty(table, slot.scope(session.statements(), table));
    }

    boolean isEmpty(TargetTable table) throws SQLException {
        return isEmpty(table, Slot.ALL_ROWS);
    }

    private static ProblemException dropped(Slot slot) {
        return Problem.lasting(
                        "target-drifted",
                        "table " + slot.name() + " has been dropped from the target",
                        "Reload it with 'millrace refresh'.")
                .exception();
    }

    /** Whether the slot is new to a table that Millrace made for another source to share. */
    private boolean joins(Slot slot) throws SQLException {
        return held.get(slot.id()).isEmpty()
                && (held.writers(slot.name()).stream()
                                .map(HeldTables.Writer::table)
                                .anyMatch(other -> other.made() && (slot.shared() || other.looksUp()))
                        || (slot.shared() && session.catalog().madeByMillrace(slot.name())));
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

    private boolean isEmpty(TargetTable table, String condition) throws SQLException {
        try (Statement query = session.connection().createStatement()) {
            query.setMaxRows(1);
            return !query.executeQuery("SELECT 1 FROM " + session.statements().rowsOf(table) + " WHERE " + condition)
                    .next();
        }
    }

    private List<Slot> slots(Table source) throws SQLException {
        return courses.of(source).stream()
                .flatMap(course -> course.slots().stream())
                .toList();
    }

    private List<Problem> check(Slot slot) throws SQLException {
        TargetTable target = session.catalog().describe(slot.name()).orElse(null);
        if (target == null) {
            return Stream.concat(
                            creation(slot).problems().stream(),
                            session.catalog().obstaclesToTypes(slot.shape()).stream())
                    .toList();
        }
        List<Problem> problems = new ArrayList<>();
        Optional<HeldTable> before = held.get(slot.id());
        // A shape that has yet to be followed is judged when its turn comes in the stream.
        boolean followed = before.map(table -> hasColumns(table, slot)
                        && (!table.made()
                                || table.source().key().equals(slot.source().key())))
                .orElse(true);
        followed &= !joins(slot);
        List<Problem> obstacles = session.catalog().obstaclesToWriting(target);
        problems.addAll(
                followed
                        ? unsuitability(
                                slot, target, before.map(HeldTable::made).orElse(false))
                        : obstacles);
        if (before.isPresent()) {
            problems.addAll(FormChange.problems(session, before.get(), slot, target, () -> isEmpty(target)));
        } else if (obstacles.isEmpty() && (role.load() == LoadMode.INITIAL || slot.still())) {
            foreignRows(slot).ifPresent(problems::add);
        }
        return problems;
    }

    private Optional<Problem> foreignRows(Slot slot) throws SQLException {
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
        if (target.isEmpty() || hasNoRows(slot, target.get())) {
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

    private List<Problem> unsuitability(Slot slot, TargetTable target, boolean made) throws SQLException {
        List<Problem> problems = new ArrayList<>(Suitability.problems(
                session,
                slot.shape(),
                target,
                role.exactSource(),
                !slot.placement().looksUp()));
        if (!made) {
            Indexes.missing(session.statements(), slot.shape(), slot.design().index(), target)
                    .ifPresent(problems::add);
        }
        return problems;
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

    private Alteration creation(Slot slot) throws SQLException {
        List<List<String>> indexes = new ArrayList<>(DimensionColumns.indexes(slot));
        indexes.add(slot.design().index());
        return Alteration.creating(session, DimensionColumns.added(slot), slot.name(), indexes);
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
        List<Problem> problems = FormChange.problems(session, before, slot, target, () -> isEmpty(target));
        if (!problems.isEmpty() || !before.form().mode().equals(slot.form().mode())) {
            return new Alteration(List.of(), problems);
        }
        if (!hasColumns(before, slot)) {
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

    private Evolution.Rows rows(HeldTable before, Slot slot, TargetTable target, boolean loadBegins)
            throws SQLException {
        // No load of this source would bring back the values of the others.
        if (slot.is(Design.Keeping.LOG)
                || (slot.shared() && (loadBegins || before.wholeLoad() != HeldTable.Load.NONE))) {
            return Evolution.Rows.DELIVERED;
        }
        if (!slot.reloadable() && (loadBegins || before.wholeLoad() != HeldTable.Load.NONE)) {
            return isEmpty(target) ? Evolution.Rows.DISPOSABLE : Evolution.Rows.KEPT;
        }
        if ((loadBegins || before.wholeLoad().hasCopy()) && !slot.merges()) {
            return Evolution.Rows.DISPOSABLE;
        }
        if (before.wholeLoad() == HeldTable.Load.IN_PLACE) {
            return Evolution.Rows.LOADING;
        }
        if (role.exactSource()) {
            return isEmpty(target) ? Evolution.Rows.DISPOSABLE : Evolution.Rows.MIRRORED;
        }
        return Evolution.Rows.DELIVERED;
    }

    private static boolean hasColumns(HeldTable table, Slot slot) {
        return table.columns().equals(slot.shape().columns());
    }
}
