package io.millrace.jdbc.mode;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds a mode's table from the source's columns and its own. */
public final class Shapes {
    public static final ColumnType INSTANT = new ColumnType(Kind.TIMESTAMPTZ, 6, null);

    private static final String ASIDE = "millrace_";

    private final Table source;
    private final List<Column> columns = new ArrayList<>();
    private final List<String> own = new ArrayList<>();
    private final Set<String> taken = new HashSet<>();

    /** @param reserved the source's columns that the table will have */
    public Shapes(Table source, Collection<String> reserved) {
        this.source = source;
        reserved.forEach(name -> taken.add(name.toLowerCase(Locale.ROOT)));
    }

    public Shapes(Table source) {
        this(source, Names.all(source));
    }

    /** Adds a column that the mode has whatever the source's are, and returns its name. */
    public String own(@Nullable String chosen, String usual, ColumnType type, boolean nullable) {
        String name = name(chosen, usual);
        own.add(name);
        add(new Column(name, type, nullable, null, null, null));
        return name;
    }

    /** Claims the chosen name or else the usual one, which steps aside for a source column. */
    public String name(@Nullable String chosen, String usual) {
        String name = chosen != null ? chosen : taken.contains(usual.toLowerCase(Locale.ROOT)) ? ASIDE + usual : usual;
        if (!taken.add(name.toLowerCase(Locale.ROOT))) {
            throw Problem.lasting(
                            "column-clash",
                            "the target's table for " + source.name() + " would have two columns named " + name,
                            "Choose another name in the table's settings, or give the source's column one with 'rename'.")
                    .exception();
        }
        return name;
    }

    /** What {@link #name} has given in a table that exists. */
    public static String ownName(TargetTable table, @Nullable String chosen, String usual) {
        boolean aside =
                table.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(ASIDE + usual));
        return chosen != null ? chosen : aside ? ASIDE + usual : usual;
    }

    public void add(Column column) {
        columns.add(column);
    }

    public List<String> own() {
        return List.copyOf(own);
    }

    public Table keyedBy(List<String> key) {
        return new Table(source.name(), columns, key, source.dialect(), source.userTypes());
    }

    /** A column of the same type that may be NULL, and in which existing rows get nothing. */
    public static Column like(Column column, String name) {
        return new Column(name, column.type(), true, column.nativeType(), null, null);
    }

    public static void requireKey(Table source, String mode) {
        if (!source.hasKey()) {
            throw Problem.lasting(
                            "no-key",
                            "table " + source.name() + " has no key, by which mode " + mode + " would follow its rows",
                            "Name the columns that identify a row as its 'key' under the target's tables, or give it"
                                    + " another mode there.")
                    .exception();
        }
    }

    /** The places of the named columns. */
    public static int[] fields(Table table, List<String> names) {
        return names.stream().mapToInt(table::indexOf).toArray();
    }

    /** The same change of a table that has only the given fields. */
    public static Change narrow(Change change, Table table, int[] fields) {
        return map(change, table, row -> row.project(fields));
    }

    /** The same change of another table, with each image converted. */
    public static Change map(Change change, Table table, UnaryOperator<Row> image) {
        Row before = change.before();
        Row after = change.after();
        return switch (change.operation()) {
            case LOAD -> new Change.Load(table, image.apply(requireNonNull(after)));
            case INSERT -> new Change.Insert(table, image.apply(requireNonNull(after)));
            case UPDATE ->
                new Change.Update(
                        table, before == null ? null : image.apply(before), image.apply(requireNonNull(after)));
            case DELETE -> new Change.Delete(table, image.apply(requireNonNull(before)));
            case TRUNCATE -> new Change.Truncate(table);
        };
    }
}
