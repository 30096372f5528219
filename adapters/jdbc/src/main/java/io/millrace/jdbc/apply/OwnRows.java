package io.millrace.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.shape.Columns;
import io.millrace.jdbc.twoway.LogMessage;
import io.millrace.model.Column;
import io.millrace.model.Row;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One source's rows in a target table, and the statements that concern all of them at once. */
final class OwnRows {
    private final Store store;
    private final Slot slot;
    private final Layout layout;
    private final Statements sql;

    OwnRows(Store store, Slot slot, Layout layout) {
        this.store = store;
        this.slot = slot;
        this.layout = layout;
        this.sql = store.session().statements();
    }

    /** The condition on the rows that are this source's. */
    String scope() {
        return slot.scope(sql, layout.target());
    }

    /** The condition on those that stand for the source's present rows. */
    String isCurrent() {
        Design.Mark mark = slot.design().current();
        return scope() + (mark == null ? "" : " AND " + equation(slot.shape().indexOf(mark.column()), mark.value()));
    }

    boolean areNone() throws SQLException {
        return slot.hasNoRows(store.session(), layout.target());
    }

    /** The columns of the source row's key, as a table of their own. */
    Layout keys() {
        Table shape = slot.shape();
        List<String> key = slot.design().rowKey();
        List<Column> columns = key.stream()
                .map(name -> shape.columns().get(shape.indexOf(name)))
                .toList();
        return Columns.layout(new Table(shape.name(), columns, key, shape.dialect(), List.of()), layout.target());
    }

    void clear() throws SQLException {
        Exchange exchange = store.exchange();
        if (exchange != null) {
            store.writes().flush();
            exchange.marking(
                    LogMessage.Mark.REPLACED,
                    () -> store.session().execute("DELETE FROM " + sql.rowsOf(layout.target())));
        } else if (slot.shared()) {
            store.writes().flush();
            store.session().execute("DELETE FROM " + sql.rowsOf(layout.target()) + " WHERE " + scope());
        } else {
            store.writes().truncate(layout.target());
        }
    }

    /** Gives every current row those of these fields that are not absent. */
    void updateCurrent(Row values) throws SQLException {
        String settings = Arrays.stream(layout.written())
                .filter(field -> !values.isAbsent(field))
                .mapToObj(field -> equation(field, requireNonNull(values.text(field))))
                .collect(Collectors.joining(", "));
        store.session().execute("UPDATE " + sql.rowsOf(layout.target()) + " SET " + settings + " WHERE " + isCurrent());
    }

    private String equation(int field, String value) {
        return sql.identifier(layout.column(field).name()) + " = " + sql.literal(layout.kind(field), value);
    }
}
