package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Input;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a source table's shape and changes the columns, names and key of one placement. */
final class Projection {
    private static final ColumnType SOURCE_NAME = new ColumnType(Kind.TEXT, 200, null);

    private final Table source;
    private final Table shape;
    private final int[] fields;
    private final Map<String, String> names;
    private final boolean keyIsSources;
    private final @Nullable Row stamp;
    private final RowBuilder row = new RowBuilder();

    Projection(Table source, Placement placement) {
        this.source = source;
        this.names = names(source, placement);
        if (placement.ownsColumns()) {
            keepOwned(names, placement);
        }
        // An expression is right only among the very columns that it was written for.
        boolean verbatim = placement.mode() == DatabaseSettings.Mode.MIRROR
                && !placement.shares()
                && List.copyOf(names.values()).equals(Names.all(source));
        if (!verbatim) {
            names.keySet()
                    .removeIf(name ->
                            column(name).generated() != null && !source.key().contains(name));
        }
        List<Column> columns = new ArrayList<>();
        names.forEach((name, placed) -> columns.add(verbatim ? column(name) : stored(column(name), placed)));
        Design.Mark mark = placement.stamp().orElse(null);
        if (mark != null) {
            columns.add(0, new Column(mark.column(), SOURCE_NAME, false, null, null, null));
        }
        requireSome(columns);
        Table unkeyed = withKey(columns, List.of());
        List<String> configured = placement.looksUp()
                ? List.copyOf(placement.map(TableSettings::match).keySet())
                : placement.list(TableSettings::key);
        List<String> key = new ArrayList<>(
                configured.isEmpty()
                        ? source.key().stream()
                                .map(name -> keyColumn(names, name))
                                .toList()
                        : configured.stream()
                                .map(name -> Names.require(unkeyed, name, "key"))
                                .toList());
        key.removeIf(name -> mark != null && name.equals(mark.column()));
        this.keyIsSources = source.key().stream().map(names::get).toList().containsAll(key);
        if (mark != null) {
            // Another source may lack the column, or have NULLs in it.
            columns.replaceAll(
                    column -> key.contains(column.name()) || column.name().equals(mark.column())
                            ? column
                            : new Column(column.name(), column.type(), true, column.nativeType(), null, column.fill()));
            key.addAll(0, key.isEmpty() ? List.of() : List.of(mark.column()));
        }
        this.shape = withKey(columns, key);
        this.stamp = mark == null ? null : Row.of(mark.value());
        this.fields = names.keySet().stream().mapToInt(source::indexOf).toArray();
    }

    /** Leaves the owned columns and those that find their rows, under the names that the table has for them. */
    private void keepOwned(Map<String, String> names, Placement placement) {
        Table renamed = renamed(source, placement);
        Map<String, String> kept = new HashMap<>();
        List<String> key = placement.list(TableSettings::key);
        if (placement.looksUp()) {
            placement
                    .map(TableSettings::match)
                    .forEach((column, name) -> kept.put(Names.require(renamed, name, "match"), column));
        } else if (key.isEmpty()) {
            Shapes.requireKey(source, "'owns'");
            source.key().forEach(name -> kept.put(keyColumn(names, name), keyColumn(names, name)));
        }
        key.stream().map(name -> Names.require(renamed, name, "key")).forEach(name -> kept.put(name, name));
        placement.list(TableSettings::owns).stream()
                .map(name -> Names.require(renamed, name, "owns"))
                .forEach(name -> kept.putIfAbsent(name, name));
        names.values().retainAll(kept.keySet());
        names.replaceAll((name, placed) -> kept.getOrDefault(placed, placed));
    }

    /** The target's name for each column that it gets, by the source's and in its order. */
    private static Map<String, String> names(Table source, Placement placement) {
        Map<String, String> names = new LinkedHashMap<>();
        Names.all(source).forEach(name -> names.put(name, name));
        placement
                .map(TableSettings::rename)
                .forEach((name, placed) -> Names.find(source, name).ifPresent(found -> names.put(found, placed)));
        placement.value(TableSettings::columns).ifPresent(choice -> {
            if (choice.keep().isEmpty()) {
                names.keySet().removeAll(Names.found(source, choice.drop()));
            } else {
                names.keySet().retainAll(Names.found(source, choice.keep()));
            }
        });
        return names;
    }

    /** The columns that the target gets, whether or not they make a sound table. */
    static Table renamed(Table source, Placement placement) {
        return new Table(
                source.name(),
                names(source, placement).values().stream()
                        .distinct()
                        .map(name -> Column.of(name, Kind.TEXT))
                        .toList(),
                List.of());
    }

    Input input(TargetRole role) {
        // A source sends an old image when its own key changes, and says nothing when another column does.
        return new Input(shape, role, role.exactSource() && !keyIsSources, stamp);
    }

    Table shape() {
        return shape;
    }

    /** The source's name for each column that has one. */
    Map<String, String> origins() {
        return names.keySet().stream().collect(Collectors.toMap(names::get, name -> name));
    }

    LoadScope apply(LoadScope scope) {
        return scope.renamed(column -> Optional.ofNullable(names.get(column)));
    }

    Change apply(Change change) {
        if (stamp != null) {
            return Shapes.map(change, shape, this::stamped);
        }
        return fields.length == source.columns().size() ? change : Shapes.narrow(change, shape, fields);
    }

    private Row stamped(Row image) {
        row.add(requireNonNull(stamp), 0);
        for (int field : fields) {
            row.add(image, field);
        }
        return row.build();
    }

    private Table withKey(List<Column> columns, List<String> key) {
        return new Table(source.name(), columns, key, source.dialect(), source.userTypes());
    }

    private Column column(String name) {
        return source.columns().get(source.indexOf(name));
    }

    private static Column stored(Column column, String name) {
        return new Column(name, column.type(), column.nullable(), column.nativeType(), null, column.fill());
    }

    private void requireSome(List<Column> columns) {
        if (columns.isEmpty()) {
            throw Problem.lasting(
                            "no-such-column",
                            "the target's choice of columns leaves none of table " + source.name(),
                            "Keep a column, or leave the table out with 'skip: true'.")
                    .exception();
        }
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            if (!seen.add(column.name())) {
                throw Problem.lasting(
                                "column-clash",
                                "table " + source.name() + " would have two columns named " + column.name(),
                                "Give one of them another name under the table's 'rename'.")
                        .exception();
            }
        }
    }

    private String keyColumn(Map<String, String> names, String name) {
        String placed = names.get(name);
        if (placed == null) {
            throw Problem.lasting(
                            "no-such-column",
                            "the target leaves out column " + name + ", which is in the key of table " + source.name(),
                            "Keep the column, or name another 'key' for the table.")
                    .exception();
        }
        return placed;
    }
}
