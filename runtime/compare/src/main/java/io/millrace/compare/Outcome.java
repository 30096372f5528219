package io.millrace.compare;

import io.millrace.model.Row;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one table of a target, before it is worded as a {@link TableResult}.
 *
 * @param measure null if no row was compared
 * @param keys the source's keys of the rows that differ, in the order of {@link Findings#kept}; null if the table can
 *     be mended only as a whole
 */
record Outcome(
        @Nullable TableName table,
        @Nullable String targetTable,
        TableResult.Verdict verdict,
        Findings findings,
        @Nullable Measure measure,
        @Nullable List<Row> keys,
        List<String> uncompared,
        List<String> notes,
        @Nullable Problem problem) {

    static Outcome said(
            @Nullable TableName table, @Nullable String targetTable, TableResult.Verdict verdict, String note) {
        return new Outcome(table, targetTable, verdict, new Findings(0), null, null, List.of(), List.of(note), null);
    }

    static Outcome failed(@Nullable TableName table, @Nullable String targetTable, Problem problem) {
        return new Outcome(
                table,
                targetTable,
                TableResult.Verdict.FAILED,
                new Findings(0),
                null,
                null,
                List.of(),
                List.of(),
                problem);
    }

    Outcome with(TableResult.Verdict next, List<String> nextNotes, @Nullable Problem nextProblem) {
        return new Outcome(table, targetTable, next, findings, measure, keys, uncompared, nextNotes, nextProblem);
    }

    TableResult result(String pipeline, String target, int limit) {
        return new TableResult(
                pipeline,
                target,
                table == null ? null : table.toString(),
                targetTable,
                verdict,
                findings.rows(),
                findings.count(Difference.Kind.MISSING),
                findings.count(Difference.Kind.EXTRA),
                findings.count(Difference.Kind.CHANGED),
                findings.complete(),
                measure == null ? List.of() : findings.first(limit, measure),
                uncompared,
                notes,
                problem);
    }
}
