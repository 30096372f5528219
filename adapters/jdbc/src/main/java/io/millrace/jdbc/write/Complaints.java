package io.millrace.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.conflict.Unsettled;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.fit.Types;
import io.millrace.model.Change;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words the problems of single changes, each with its table and key. */
public final class Complaints {
    private static final int LONGEST_VALUE = 60;
    private static final String WHOLE_ROWS = "Have the source log whole rows (in PostgreSQL, REPLICA IDENTITY FULL)";

    private Complaints() {}

    public static Problem drift(Layout layout, Change change, boolean rowExists) {
        String found = !rowExists
                ? "finds no row"
                : change instanceof Change.Update ? "finds a row under its new key" : "finds a row already there";
        return Problem.lasting(
                "target-drifted",
                place(layout, change) + ": the source's " + change.operation().label() + " " + found
                        + "\nThe target no longer equals the source.",
                "Mend the row and run 'millrace resume', choose a rule under 'conflicts', or reload with 'millrace refresh'.");
    }

    static Problem unsettled(Layout layout, Unsettled conflict) {
        Change change = conflict.change();
        String found = switch (conflict.type()) {
            case ROW_EXISTS -> "a row already there";
            case ROW_MISSING -> "no row";
            case ROW_DIFFERS -> "a row that is not the source's old one";
        };
        String cause =
                place(layout, change) + ": the source's " + change.operation().label() + " finds " + found + " ("
                        + conflict.type().label() + ")";
        return switch (conflict.why()) {
            case PARK ->
                Problem.lasting(Arbiter.PARK_CODE, cause, "Mend the row, or choose another rule under 'conflicts'.");
            case STOP ->
                Problem.lasting(
                        "target-drifted",
                        cause,
                        "Mend the row and run 'millrace resume', choose a rule under 'conflicts', or reload with 'millrace refresh'.");
            case PARTIAL_ROW ->
                Problem.lasting(
                        "target-drifted",
                        cause + "\nThe row cannot be inserted, because the change holds only part of it.",
                        "Reload with 'millrace refresh', and have the source log whole rows (in PostgreSQL, REPLICA IDENTITY FULL).");
        };
    }

    static Problem misfit(Layout layout, Change change, int field, String reason) {
        TargetColumn column = layout.column(field);
        return Problem.lasting(
                "value-does-not-fit",
                place(layout, change) + ", column " + column.name() + " (" + column.declared() + "): "
                        + show(requireNonNull(change.after()), field) + " " + reason,
                declaration(layout, requireNonNull(change.after()), field)
                                .map(fix -> fix + "\nOr change")
                                .orElse("Change")
                        + " the column so that it holds the value, and run 'millrace resume'.");
    }

    /** Only a source that has been told a column's type can read its own spelling of a date or a number. */
    private static Optional<String> declaration(Layout layout, Row row, int field) {
        Kind kind = layout.column(field).type().kind();
        String spelling = switch (kind) {
            case DATE, TIMESTAMP -> "{date-order: dmy}";
            case TIMESTAMPTZ -> "{date-order: dmy, zone: Europe/Berlin}";
            case TIME, TIMETZ, BOOLEAN -> "{nulls: [N/A]}";
            default -> Types.isNumber(kind) ? "{decimal-mark: comma}" : null;
        };
        if (spelling == null
                || layout.source().dialect() != null
                || layout.kind(field) != Kind.TEXT
                || row.isNull(field)) {
            return Optional.empty();
        }
        return Optional.of("Declare the column in the source, as in types: {"
                + layout.source().columns().get(field).name() + ": " + kind.label()
                + "}, and its spelling in the source's format, as in values: " + spelling
                + ".\nWhat is queued stays text: discard the pipeline's queues with 'millrace remove --pipeline NAME', and drop the"
                + " files that have not arrived again.");
    }

    static Problem nullKey(Layout layout, Change change, int field) {
        return Problem.lasting(
                "value-does-not-fit",
                place(layout, change) + ", column " + layout.column(field).name() + ": a key cannot be NULL",
                "Choose a key whose columns always have values.");
    }

    static Problem rejected(Layout layout, Change change, String message, String fix) {
        return Problem.lasting(
                "row-rejected",
                place(layout, change) + ": the target rejects the "
                        + change.operation().label() + ": " + message,
                fix);
    }

    static Problem noOldValues(Layout layout, String lacking) {
        return Problem.lasting(
                "no-old-values",
                "table " + layout.target().name() + ": a change does not give " + lacking
                        + ", which is needed to find the row",
                "Use the source's own key, or have the source log whole rows (in PostgreSQL, REPLICA IDENTITY FULL)"
                        + " and reload with 'millrace refresh'.");
    }

    /** @param mode the one that needs it */
    public static Problem noOldRow(TableName table, String mode) {
        return Problem.lasting(
                "no-old-values",
                "table " + table + ": a change does not give its whole old row, which mode " + mode + " needs here",
                WHOLE_ROWS + ", and reload with 'millrace refresh'.");
    }

    public static Problem unknownRow(Layout layout, Change change) {
        return Problem.lasting(
                "no-old-values",
                place(layout, change) + ": the source's update gives only part of a row that the target never had",
                "Load the existing rows with 'millrace refresh'. " + WHOLE_ROWS + " to do without.");
    }

    public static Problem severalRows(Layout layout, Row row) {
        return Problem.lasting(
                "target-drifted",
                place(layout, new Change.Load(layout.source(), row)) + ": several rows are current",
                "Leave one of them current, and run 'millrace resume'.");
    }

    static Problem notComputed(Layout layout, int field) {
        return Problem.lasting(
                "unfit-column",
                "table " + layout.target().name() + ": the source computes column "
                        + layout.column(field).name() + " and does not send its values",
                "Make it a generated column in the target too, or drop it there.");
    }

    private static String place(Layout layout, Change change) {
        Row row = requireNonNull(change.before() == null ? change.after() : change.before());
        return "table " + layout.target().name() + (layout.source().hasKey() ? ", key " : ", row ")
                + Arrays.stream(layout.label(row))
                        .mapToObj(field -> layout.column(field).name() + "=" + show(row, field))
                        .collect(Collectors.joining(", "));
    }

    private static String show(Row row, int field) {
        if (row.isNull(field) || row.isAbsent(field)) {
            return "NULL";
        }
        int length = row.end(field) - row.start(field);
        String text = new String(row.bytes(), row.start(field), Math.min(length, LONGEST_VALUE), UTF_8);
        return "'" + text.replaceAll("\\p{Cntrl}", "?") + (length > LONGEST_VALUE ? "...'" : "'");
    }
}
