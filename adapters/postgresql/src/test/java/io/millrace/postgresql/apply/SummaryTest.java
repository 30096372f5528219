package io.millrace.postgresql.apply;

import static io.millrace.contracts.Changes.ABSENT;
import static io.millrace.contracts.Changes.begin;
import static io.millrace.contracts.Changes.delete;
import static io.millrace.contracts.Changes.end;
import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.table;
import static io.millrace.contracts.Changes.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.contracts.Changes;
import io.millrace.model.Change;
import io.millrace.model.Reason;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SummaryTest extends OnModes {
    private static final Table SALES = table("sales", "id int32", "region text", "total decimal(6,2)");
    private static final String BY_REGION = "{sales: {mode: summary, group-by: region, totals: {amount: sum(total)}}}";

    @Test
    void agreesWithTheDatabasesOwnAggregatesAsExtremeValuesComeAndGo() throws SQLException {
        List<List<String>> values = List.of(
                List.of("1.0", "0.1", "1e+300", "2027-01-02T10:15:30Z"),
                List.of("1.00", "NaN", "1", "2027-01-02T10:15:30.5Z"),
                List.of("1", "-12345678901234567890.123", "NaN", "-0044-03-15T12:00:00Z"),
                List.of("1.0", "Infinity", "-Infinity", "infinity"),
                List.of("1.0", "9", "0.5", "12027-01-01T00:00:00Z"));
        Table readings = table("readings", "id int32", "g decimal", "d decimal", "f float64", "t timestamptz");
        target.tables = "{readings: [{}, {name: totals, mode: summary, group-by: g, totals: {a: sum(d), b: min(d),"
                + " c: max(d), e: min(f), h: max(f), i: min(t), j: max(t), k: sum(f)}}]}";
        for (int step = 0; step < 2 * values.size() - 1; step++) {
            int id = step % values.size();
            Row row = new RowBuilder()
                    .add("" + id)
                    .addAll(Row.of(values.get(id).toArray(String[]::new)))
                    .build();
            target.apply(step < values.size() ? new Change.Insert(readings, row) : new Change.Delete(readings, row));
            assertThat(target.rows("SELECT a, b, c, e, h, i, j, k FROM totals"))
                    .isEqualTo(target.rows("SELECT trim_scale(sum(d)), min(d), max(d), min(f), max(f), min(t), max(t),"
                            + " sum(f) FROM readings GROUP BY g"));
        }
    }

    @Test
    void findsTheNextMaximumInLargeAndSmallGroups() throws SQLException {
        target.tables = "{sales: {mode: summary, group-by: region, totals: {last: max(id)}}}";
        target.apply(IntStream.range(0, 5002)
                .mapToObj(id -> insert(SALES, "" + id, id < 2 ? "small" : "large", null))
                .toArray(Change[]::new));
        target.apply(delete(SALES, "1", ABSENT, ABSENT), delete(SALES, "5001", ABSENT, ABSENT));
        assertRows("SELECT region, last FROM sales", "small|0", "large|5000");
    }

    @Test
    void countsRowsWithNothingElseSaid() throws SQLException {
        target.tables = "{'*': {mode: summary}}";
        Table log = table("log", "line text");
        target.apply(insert(SALES, "1", "n", "1.00"), insert(SALES, "2", null, null), insert(log, "a"));
        assertRows("SELECT s.row_count, l.row_count FROM sales s, log l", "2|1");
    }

    @Test
    void showsTheOldTotalsUntilARefreshEndsAndThenMendsThem() throws SQLException {
        target.tables = BY_REGION;
        target.apply(insert(SALES, "1", "north", "1.50"), insert(SALES, "2", "south", "2.00"));
        target.execute("UPDATE sales SET amount = 99 WHERE region = 'north'");
        target.commit(begin(Reason.REFRESH, SALES), at(1, Changes.load(SALES, "1", "north", "1.50")));
        assertRows("SELECT region, amount FROM sales", "north|99.00", "south|2.00");
        target.close();
        target.commit(end(SALES));
        assertRows("SELECT region, amount FROM sales", "north|1.50");
    }

    @Test
    void putsBackAGroupThatWasDeletedFromTheTarget() throws SQLException {
        target.tables = BY_REGION;
        target.apply(insert(SALES, "1", "north", "1.50"), insert(SALES, "2", "south", "2.00"));
        target.execute("DELETE FROM sales WHERE region = 'north'");

        target.apply(insert(SALES, "3", "north", "1.00"), insert(SALES, "4", "south", "1.00"));

        assertRows("SELECT region, amount FROM sales", "north|2.50", "south|3.00");
    }

    @Test
    void countsFromNothingAfterATruncateAndInAGroupThatWasEmptied() throws SQLException {
        target.tables = BY_REGION;
        target.apply(insert(SALES, "1", "north", "1.50"));
        target.apply(
                new Change.Truncate(SALES), insert(SALES, "2", "north", "2.00"), insert(SALES, "3", "south", "3.00"));
        target.apply(delete(SALES, "3", ABSENT, ABSENT));
        target.apply(insert(SALES, "4", "south", "4.00"));

        assertRows("SELECT region, amount FROM sales", "north|2.00", "south|4.00");
    }

    @Test
    void takesOtherTotalsAfterARefresh() throws SQLException {
        target.tables = BY_REGION;
        target.apply(insert(SALES, "1", "north", "1.50"));
        String other = "{sales: {mode: summary, totals: {amount: max(total), n: count(region)}}}";
        target.close();
        target.tables = other;
        assertStops("config-changed").contains("totals");
        reset(other);
        load(
                Reason.REFRESH,
                SALES,
                at(1, Changes.load(SALES, "1", "north", "1.50"), Changes.load(SALES, "2", null, "3.00")));
        target.apply(delete(SALES, "2", ABSENT, ABSENT));
        assertRows("SELECT amount, n FROM sales", "1.50|1");
    }

    @Test
    void keepsItsGroupsWhenColumnsAreWidened() throws SQLException {
        target.tables = "{sales: {mode: summary, group-by: total, totals: {amount: sum(total), mean: avg(id)}}}";
        target.apply(insert(SALES, "1", "north", "1.50"), insert(SALES, "2", "north", "1.50"));
        Table wider = table("sales", "id int64", "region text", "total decimal(9,3)");
        target.apply(update(wider, "2", ABSENT, "0.125"));
        assertRows("SELECT total, amount, mean FROM sales", "1.500|1.500|1.000000", "0.125|0.125|2.000000");
    }

    @Test
    void refusesATotalThatAColumnDoesNotHave() {
        target.tables = "{sales: {mode: summary, totals: {amount: sum(region)}}}";
        assertThat(problems(SALES)).containsExactly("unfit-column");
        target.tables = "{sales: {mode: summary, totals: {amount: median(total)}}}";
        assertThatThrownBy(target::definition).hasMessageContaining("'median(total)' is not a total");
    }
}
