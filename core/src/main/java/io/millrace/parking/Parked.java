package io.millrace.parking;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.fold.Fold;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One parked transaction.
 *
 * @param number names it while it is parked; later ones have greater numbers
 * @param stage how many steps it has still to go through
 * @param transaction the source's name for it; null for a table's new shape with no change
 * @param loading those of the leg's tables that were loading when it came
 */
public record Parked(
        long number,
        int stage,
        @Nullable String transaction,
        @Nullable String committed,
        Why why,
        long changes,
        long bytes,
        int segments,
        Set<String> tables,
        Set<String> loading) {

    /**
     * Why a transaction is parked.
     *
     * @param problem its own fault, if it has one
     * @param behind the number of the one that it was last found to wait for
     * @param table with {@code key}, the change that is to blame
     */
    public record Why(
            @Nullable Problem problem,
            @Nullable Long behind,
            @Nullable String table,
            @Nullable String key) {
        private static final int LONGEST_VALUE = 60;

        static final Why NO_LONGER = new Why(null, null, null, null);

        static Why refused(Problem cause, @Nullable Change culprit) {
            // Sinks word their fixes for a leg that has stopped, and neither a restart nor a resume replays anything.
            Problem problem = Problem.lasting(
                    cause.code(),
                    cause.cause(),
                    cause.fix()
                            .replaceAll(
                                    "start Millrace again|run 'millrace resume'", "run 'millrace parked --replay'"));
            return culprit == null
                    ? new Why(problem, null, null, null)
                    : new Why(problem, null, culprit.table().name().toString(), keyOf(culprit));
        }

        static Why behind(long number, Table table, @Nullable Change change) {
            return new Why(null, number, table.name().toString(), change == null ? null : keyOf(change));
        }

        /** The key as messages show it; null for a truncate. */
        public static @Nullable String keyOf(Change change) {
            Row row = change.before() == null ? change.after() : change.before();
            return row == null
                    ? null
                    : Arrays.stream(Fold.identity(change.table()))
                            .filter(field -> !row.isAbsent(field))
                            .mapToObj(
                                    field -> change.table().columns().get(field).name() + "=" + show(row, field))
                            .collect(Collectors.joining(", "));
        }

        private static String show(Row row, int field) {
            int length = row.end(field) - row.start(field);
            String text = new String(row.bytes(), row.start(field), Math.min(length, LONGEST_VALUE), UTF_8);
            return row.isNull(field) ? "NULL" : text.replaceAll("\\p{Cc}", "?") + (length > LONGEST_VALUE ? "..." : "");
        }
    }

    /** With no segment yet. */
    static Parked empty(long number, int stage, Why why, Set<String> loading) {
        return new Parked(number, stage, null, null, why, 0, 0, 0, Set.of(), loading);
    }

    Parked because(Why next) {
        return new Parked(number, stage, transaction, committed, next, changes, bytes, segments, tables, loading);
    }

    Parked plus(Entry entry, int size) {
        Set<String> more = new TreeSet<>(tables);
        Entries.shapes(entry).forEach(table -> more.add(table.name().toString()));
        Transaction segment = entry instanceof Transaction found ? found : null;
        return new Parked(
                number,
                stage,
                segment == null ? null : segment.id(),
                segment == null ? null : segment.committed().toString(),
                why,
                changes + Entries.changes(entry).size(),
                bytes + size,
                segments + 1,
                more,
                loading);
    }
}
