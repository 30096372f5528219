package io.millrace.jdbc.apply;

import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.shape.Columns;
import io.millrace.jdbc.shape.Indexes;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The columns in which a fact table holds its dimensions' surrogate keys. They are no part of the shape that is written. */
final class DimensionColumns {
    private static final Set<Kind> TIMES = Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);

    private DimensionColumns() {}

    /** The shape in which the slot's table is made. */
    static Table added(Slot slot) {
        Table shape = slot.shape();
        List<Column> columns = new ArrayList<>(shape.columns());
        slot.dimensions().keySet().forEach(name -> columns.add(Column.of(name, Kind.INT64)));
        return new Table(shape.name(), columns, shape.key(), shape.dialect(), shape.userTypes());
    }

    /** The columns by which a new version finds its facts. */
    static List<List<String>> indexes(Slot slot) {
        return slot.dimensions().values().stream()
                .map(dimension ->
                        Names.found(slot.shape(), List.copyOf(dimension.match().keySet())))
                .distinct()
                .toList();
    }

    /** Gives a table that exists the columns and indexes that it lacks. */
    static List<String> missing(Statements sql, Slot slot, TargetTable target) {
        Table shape = added(slot);
        List<String> statements = new ArrayList<>();
        for (String name : slot.dimensions().keySet()) {
            if (Columns.match(shape, name, target).isEmpty()) {
                String definition = sql.definition(shape, shape.columns().get(shape.indexOf(name)));
                statements.addAll(sql.addColumn(target.name(), definition, name, null));
            }
        }
        for (List<String> index : indexes(slot)) {
            if (Indexes.missing(sql, shape, index, target).isPresent()) {
                statements.addAll(Indexes.creating(sql, target.name(), Columns.names(shape, index, target)));
            }
        }
        return statements;
    }

    /** Throws if the settings do not suit the slot, as a fact or as a dimension. */
    static void verify(Slot slot, Placements placements) {
        Table shape = slot.shape();
        slot.dimensions().forEach((name, dimension) -> {
            new Shapes(shape).name(name, name);
            placements.dimension(dimension.table());
            dimension.match().keySet().forEach(column -> Names.require(shape, column, "match"));
            Column time = shape.columns().get(shape.indexOf(Names.require(shape, dimension.at(), "at")));
            if (!TIMES.contains(time.type().kind())) {
                throw wrong(
                        "column " + time.name() + " of " + shape.name()
                                + " is no date or timestamp, so it cannot pick a version of " + dimension.table(),
                        "Name another column as 'at', or convert this one with a 'cast' step.");
            }
        });
        for (DimensionSettings dimension : slot.lookedUpBy()) {
            List<String> key = slot.ownKey();
            List<String> matched =
                    Names.found(shape, List.copyOf(dimension.match().values()));
            if (dimension.match().size() != key.size() || !matched.containsAll(key)) {
                throw wrong(
                        "the dimension " + shape.name() + " is matched by "
                                + dimension.match().values() + ", but its key is " + key,
                        "Write 'match' as {COLUMN_OF_THE_FACT: " + key.get(0) + "}, with each column of the key.");
            }
        }
    }

    static ProblemException wrong(String cause, String fix) {
        return Problem.lasting("wrong-dimension", cause, fix).exception();
    }
}
