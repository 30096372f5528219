package io.millrace.jdbc.apply;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Input;
import io.millrace.jdbc.mode.Mode;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.mode.Owning;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Works out the tables for each source table, and holds the config to those that are being delivered. */
final class Courses {

    private final Session session;
    private final Bookkeeping books;
    private final HeldTables held;
    private final Placements placements;
    private final TargetRole role;
    private final Claims claims;

    Courses(Session session, Bookkeeping books, HeldTables held, Placements placements, TargetRole role, Claims claims)
            throws SQLException {
        this.session = session;
        this.books = books;
        this.held = held;
        this.placements = placements;
        this.role = role;
        this.claims = claims;
        claims.release(role);
        for (TableName source : held.sources()) {
            if (held.of(source).get(0).settings().equals(shaping(source))) {
                for (Placement placement : placements.of(source)) {
                    for (TableName name : names(placement)) {
                        claims.hold(name, placement);
                    }
                }
            }
        }
    }

    /** One for each target table; none if the table is skipped. Changes nothing. */
    List<Course> of(Table source) throws SQLException {
        List<Course> courses = new ArrayList<>();
        Set<TableName> taken = new HashSet<>();
        for (Placement placement : placements.of(source.name())) {
            List<TableName> names = names(placement);
            for (TableName name : names) {
                claims.claim(name, placement);
                if (!taken.add(name)) {
                    throw Problem.lasting(
                                    "same-target-table",
                                    "table " + source.name() + " would go to " + name + " twice",
                                    "Give one of them another name under the target's tables.")
                            .exception();
                }
            }
            courses.add(course(source, placement, names.get(0), names.get(names.size() - 1)));
        }
        return courses;
    }

    List<Slot> slots(Table source) throws SQLException {
        return of(source).stream().flatMap(course -> course.slots().stream()).toList();
    }

    Map<String, String> shaping(TableName source) {
        return placements.shaping(source);
    }

    /** Whether the table is being delivered under the present config. */
    boolean isSettled(TableName source) {
        return held.of(source).stream().anyMatch(table -> table.settings().equals(shaping(source)));
    }

    /** Throws if the config has changed for a table that is held. */
    void verify() {
        ProblemException.throwIfAny(held.sources().stream()
                .flatMap(source -> edits(source).stream())
                .toList());
    }

    /** Accepts the present config for every table. */
    void release() throws SQLException {
        for (HeldTable table : held.all()) {
            held.put(table.released());
        }
        claims.release(role);
    }

    List<Problem> edits(TableName source) {
        Map<String, String> was =
                held.of(source).stream().map(HeldTable::settings).findFirst().orElse(Map.of());
        Map<String, String> now = shaping(source);
        if (was.isEmpty() || was.equals(now)) {
            return List.of();
        }
        Set<String> settings = new TreeSet<>(Set.of(Placement.NAME));
        if (Objects.equals(was.get(Placement.NAME), now.get(Placement.NAME))) {
            settings.addAll(was.keySet());
            settings.addAll(now.keySet());
        }
        return settings.stream()
                .filter(setting -> !Objects.equals(was.get(setting), now.get(setting)))
                .map(setting -> Problem.lasting(
                        "config-changed",
                        "the " + setting + " for table " + source + " was " + was.getOrDefault(setting, "not set")
                                + " and is now " + now.getOrDefault(setting, "not set")
                                + "\nThe rows delivered so far would be left wrong.",
                        "Put the setting back, or reload with 'millrace refresh --target " + role.target() + "'."))
                .toList();
    }

    /** The table that readers see, and then its active twin if it has one. */
    private List<TableName> names(Placement placement) throws SQLException {
        TableName name = session.catalog().resolve(placement.name());
        return placement.flip().isEmpty()
                ? List.of(name)
                : List.of(name, session.catalog().resolve(new TableName(name.schema(), placement.activeName())));
    }

    private Course course(Table source, Placement placement, TableName name, TableName written) {
        Projection projection = new Projection(source, placement);
        Input input = projection.input(role);
        Mode mode = Modes.of(placement, input);
        String id = HeldTable.id(source.name(), name.toString());

        HeldTable.Part part =
                placement.ownsColumns() ? part(placement, input, books.tableFor(Owning.WORKING, id)) : null;
        List<Slot> slots = new ArrayList<>();
        for (Design design : mode.designs()) {
            slots.add(
                    design.isUsers()
                            ? new Slot(source, placement, input, design, written, false, part)
                            : new Slot(
                                    source, placement, input, design, books.tableFor(design.part(), id), false, null));
        }
        if (placement.flip().isPresent()) {
            slots.add(new Slot(source, placement, input, mode.designs().get(0), name, true, null));
        }
        DimensionColumns.verify(slots.get(0), placements);
        return new Course(projection, mode, slots);
    }

    private static HeldTable.Part part(Placement placement, Input input, TableName working) {
        Table shape = input.shape();
        if (input.role().exactSource() && !input.loadsExactly()) {
            throw Problem.lasting(
                            "needs-load",
                            "table " + shape.name() + " owns columns of " + placement.name()
                                    + ", but its rows are not loaded",
                            "Let the source start with a load, and leave 'load: none' out.")
                    .exception();
        }
        return new HeldTable.Part(
                working.toString(),
                shape.key(),
                Names.all(shape).stream()
                        .filter(name -> !shape.key().contains(name))
                        .toList(),
                placement.looksUp(),
                placement.stamp().map(Design.Mark::value).orElse(null));
    }
}
