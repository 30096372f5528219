package io.millrace.jdbc.conflict;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.mode.Names;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns under {@code add}, in which clashing updates both count. Sums do not depend on the order of their terms. */
public final class Sums {
    private static final Set<Kind> EXACT = Set.of(Kind.INT16, Kind.INT32, Kind.INT64, Kind.DECIMAL);

    private final BitSet fields = new BitSet();

    Sums(ConflictSettings settings, Table table) {
        ProblemException.throwIfAny(problems(settings, table));
        Names.found(table, settings.add()).forEach(name -> fields.set(table.indexOf(name)));
    }

    /** One for each column that the table has and that cannot be added up. */
    public static List<Problem> problems(ConflictSettings settings, Table table) {
        return Names.found(table, settings.add()).stream()
                .filter(name -> !EXACT.contains(
                                table.columns().get(table.indexOf(name)).kind())
                        || !table.hasKey()
                        || table.key().contains(name)
                        || settings.ranked().filter(name::equalsIgnoreCase).isPresent())
                .map(name -> Problem.lasting(
                        "unfit-column",
                        "table " + table.name() + " cannot add up clashing changes of column " + name,
                        "Under 'add', name integer or decimal columns that are not part of the key and are not"
                                + " compared. Floats would differ with the order of the changes."))
                .toList();
    }

    boolean any() {
        return !fields.isEmpty();
    }

    /** Whether the update moves any of the columns. */
    boolean movedBy(@Nullable Row before, Row after) {
        return before != null && any() && fields.stream().anyMatch(field -> !before.sameField(field, after, field));
    }

    /** The row that stands, with the update's differences added to the current values. NULL is left to the rule. */
    Row over(Row standing, Row before, Row after, Row current) {
        RowBuilder row = new RowBuilder();
        for (int field = 0; field < standing.size(); field++) {
            BigDecimal sum = fields.get(field) ? sum(field, before, after, current) : null;
            if (sum == null) {
                row.add(standing, field);
            } else {
                row.add(sum.toPlainString());
            }
        }
        return row.build();
    }

    private static @Nullable BigDecimal sum(int field, Row before, Row after, Row current) {
        BigDecimal from = number(before, field);
        BigDecimal to = number(after, field);
        BigDecimal held = number(current, field);
        return from == null || to == null || held == null ? null : held.add(to).subtract(from);
    }

    private static @Nullable BigDecimal number(Row row, int field) {
        try {
            return row.isAbsent(field) || row.isNull(field) ? null : new BigDecimal(requireNonNull(row.text(field)));
        } catch (NumberFormatException notFinite) {
            return null;
        }
    }
}
