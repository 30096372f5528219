package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Input;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One table that is written for one shape of a source table.
 *
 * @param name as the database keeps it
 * @param still see {@link HeldTable.Form}
 */
record Slot(
        Table source,
        Placement placement,
        Input input,
        Design design,
        TableName name,
        boolean still,
        HeldTable.@Nullable Part part) {
    static final String ALL_ROWS = "1 = 1";

    String id() {
        return HeldTable.id(source.name(), name.toString());
    }

    Table shape() {
        return design.shape();
    }

    HeldTable.Form form() {
        return new HeldTable.Form(placement.mode().word(), design.own(), !design.isUsers(), still, part);
    }

    /** Whether other source tables are expected to write the table too. */
    boolean shared() {
        return design.isUsers() && placement.shares();
    }

    /** The condition on the rows that are this source's. */
    String scope(Statements sql, TargetTable table) {
        return placement
                .stamp()
                .filter(stamp -> design.isUsers())
                .flatMap(stamp -> Columns.match(shape(), stamp.column(), table)
                        .map(column -> sql.identifier(column.name()) + " = " + sql.literal(Kind.TEXT, stamp.value())))
                .orElse(ALL_ROWS);
    }

    /** Whether the table has no row of this source. */
    boolean hasNoRows(Session session, TargetTable table) throws SQLException {
        return Queries.isEmpty(session, table, scope(session.statements(), table));
    }

    /** Whether the table was last given values for these very columns. */
    boolean hasColumnsOf(HeldTable table) {
        return table.columns().equals(shape().columns());
    }

    Map<String, DimensionSettings> dimensions() {
        return design.isUsers() ? placement.dimensions() : Map.of();
    }

    /** How facts refer to this table, if it is a dimension. */
    List<DimensionSettings> lookedUpBy() {
        return placement.mode() != DatabaseSettings.Mode.SCD2
                ? List.of()
                : placement.target().dimensions().stream()
                        .filter(dimension -> dimension.table().equals(source.name()))
                        .toList();
    }

    /** The columns that hold the source row's key, less any source column. */
    List<String> ownKey() {
        return design.rowKey()
                .subList(input.stamp() == null ? 0 : 1, design.rowKey().size());
    }

    boolean is(Design.Keeping keeping) {
        return design.keeping() == keeping;
    }

    /** Whether a load could bring back any row that is given up. */
    boolean reloadable() {
        return !is(Design.Keeping.HISTORY) && !is(Design.Keeping.LOG);
    }

    /** Whether the table is to end equal to what the load brings. */
    boolean followsLoad() {
        return is(Design.Keeping.MIRROR) || is(Design.Keeping.RESULT);
    }

    /** Whether a load leaves the rows that the source lacks. */
    boolean merges() {
        return input.role().load() == LoadMode.MERGE && design.isUsers();
    }
}
