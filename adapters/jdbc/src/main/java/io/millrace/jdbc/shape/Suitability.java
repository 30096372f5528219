package io.millrace.jdbc.shape;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.fit.Types;
import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds what would keep an existing table from taking a source's rows exactly. */
public final class Suitability {
    private final Statements sql;
    private final Table source;
    private final TargetTable target;
    private final String alter;
    private final List<Problem> problems = new ArrayList<>();

    private Suitability(Statements sql, Table source, TargetTable target) {
        this.sql = sql;
        this.source = source;
        this.target = target;
        this.alter = "ALTER TABLE " + sql.table(target.name());
    }

    public static List<Problem> problems(
            Session session, Table source, TargetTable target, TargetRole role, boolean inserts) throws SQLException {
        Suitability check = new Suitability(session.statements(), source, target);
        source.columns().forEach(check::column);
        if (inserts) {
            check.otherColumns();
        }
        check.key();
        if (role.checkedAtSource()) {
            check.triggers(session.catalog());
        }
        if (role.unorderedSource()) {
            check.cascades(session.catalog());
        }
        check.problems.addAll(session.catalog().obstaclesToWriting(target));
        return check.problems;
    }

    private void column(Column column) {
        TargetColumn found = Columns.match(source, column.name(), target).orElse(null);
        if (found == null) {
            if (column.generated() == null || source.key().contains(column.name())) {
                report(
                        "missing-column",
                        "has no column " + column.name(),
                        alter + " ADD COLUMN " + sql.definition(source, column) + ";");
            }
        } else if (found.filling() == TargetColumn.Filling.GENERATED) {
            if (column.generated() == null) {
                report(
                        "unfit-column",
                        "computes column " + found.name() + ", for which the source has values of its own",
                        alter + " ALTER COLUMN " + sql.identifier(found.name()) + " DROP EXPRESSION;");
            }
        } else if (!Types.comparable(column.kind(), found.type().kind()) || !sql.takes(found, source, column)) {
            String type = sql.type(source, column);
            report(
                    "unfit-column",
                    "has column " + found.name() + " as " + found.declared() + ", which cannot hold values of " + type
                            + " exactly",
                    "Change the column's type to " + type + ".");
        }
    }

    private void otherColumns() {
        Set<String> supplied = source.columns().stream()
                .flatMap(column -> Columns.match(source, column.name(), target).stream())
                .map(TargetColumn::name)
                .collect(Collectors.toSet());
        for (TargetColumn column : target.columns()) {
            if (column.required() && !supplied.contains(column.name())) {
                report(
                        "unfit-column",
                        "needs a value for column " + column.name() + ", which " + source.name() + " lacks",
                        "Give the column a default, or let it be NULL: " + alter + " ALTER COLUMN "
                                + sql.identifier(column.name()) + " DROP NOT NULL;");
            }
        }
    }

    private void key() {
        List<String> key = Columns.key(source, target);
        boolean indexed = target.indexes().stream()
                .anyMatch(index -> !index.columns().isEmpty()
                        && key.contains(index.columns().get(0)));
        if (source.hasKey() && !indexed) {
            report(
                    "missing-key",
                    "has no index on its key (" + String.join(", ", key)
                            + ")\nEvery change would have to read the whole table.",
                    "CREATE UNIQUE INDEX " + sql.identifier(target.name().name() + "_key") + " ON "
                            + sql.table(target.name()) + " (" + sql.identifiers(key) + ");");
        }
    }

    private void triggers(Catalog catalog) {
        for (TargetTable.Trigger trigger : target.triggers()) {
            if (!trigger.deliberate()) {
                String name = sql.identifier(trigger.name());
                report(
                        "target-trigger",
                        "has trigger " + trigger.name() + ", which this user cannot bypass"
                                + "\nIt could alter rows, or do again what the source's own trigger has done.",
                        catalog.howToBypass() + "\nOr turn it off: " + alter + " DISABLE TRIGGER " + name
                                + ";\nOr, if it is meant to fire: " + alter + " ENABLE ALWAYS TRIGGER " + name + ";");
            }
        }
    }

    // A row that has moved to another parent may come after its old parent's delete, which takes its children along.
    private void cascades(Catalog catalog) {
        for (TargetTable.ForeignKey key : target.foreignKeys()) {
            if (key.acts() && key.child().equals(target.name())) {
                report(
                        "target-cascade",
                        "has a cascading foreign key to " + key.parent() + ", which this user cannot bypass"
                                + "\nThe source does not tell the order of its changes, so it could remove rows that the source still has.",
                        catalog.howToBypass() + "\nOr drop the foreign key.");
            }
        }
    }

    private void report(String code, String cause, String fix) {
        problems.add(Problem.lasting(code, "table " + target.name() + " " + cause, fix));
    }
}
