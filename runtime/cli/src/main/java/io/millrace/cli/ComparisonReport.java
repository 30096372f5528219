package io.millrace.cli;

import io.millrace.compare.Difference;
import io.millrace.compare.TableResult;
import io.millrace.compare.TableResult.Verdict;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers a comparison's results, and words each as it comes. */
final class ComparisonReport {
    private final boolean silent;
    private final List<TableResult> results = new ArrayList<>();

    ComparisonReport(boolean silent) {
        this.silent = silent;
    }

    void add(TableResult result) {
        results.add(result);
        if (!silent) {
            print(result);
        }
    }

    List<TableResult> results() {
        return results;
    }

    /** Whether anything was compared, and all of that is equal now. */
    boolean equal() {
        return count(Verdict.DIFFERENT) + count(Verdict.FAILED) == 0
                && count(Verdict.EQUAL) + count(Verdict.REPAIRED) > 0;
    }

    /** The patterns that no table has met, unless a target failed before its tables were known. */
    List<TablePattern> unmatched(List<TablePattern> patterns) {
        if (results.stream().anyMatch(result -> result.table() == null && result.verdict() == Verdict.FAILED)) {
            return List.of();
        }
        List<TableName> met = results.stream()
                .flatMap(result -> Stream.ofNullable(result.table()))
                .map(TableName::parse)
                .toList();
        return patterns.stream()
                .filter(pattern -> met.stream().noneMatch(pattern::matches))
                .toList();
    }

    String summary(boolean repaired) {
        if (count(Verdict.LEFT_OUT) == results.size()) {
            return "Nothing could be compared.";
        }
        return Stream.of(Verdict.values())
                        .filter(verdict -> count(verdict) > 0)
                        .map(verdict -> count(verdict) + " " + verdict.label())
                        .collect(Collectors.joining(", ", "Tables: ", "."))
                + (count(Verdict.DIFFERENT) > 0 && !repaired
                        ? " 'millrace compare --repair' mends the differences."
                        : "");
    }

    private long count(Verdict verdict) {
        return results.stream().filter(result -> result.verdict() == verdict).count();
    }

    private static void print(TableResult result) {
        String table = result.table();
        String name = table == null
                ? ""
                : table
                        + (result.targetTable() == null || table.equals(result.targetTable())
                                ? ""
                                : " -> " + result.targetTable())
                        + " ";
        Terminal.say(result.pipeline() + "/" + result.target() + ": " + name + verdict(result));
        for (Difference difference : result.differences()) {
            Terminal.say("  %-8s %s%s%s"
                    .formatted(
                            difference.kind().name().toLowerCase(Locale.ROOT),
                            ChangeLine.image(difference.key()),
                            difference.columns().isEmpty() ? "" : "  in " + String.join(", ", difference.columns()),
                            difference.rows() == 1 ? "" : "  (" + Terminal.count(difference.rows(), "row") + ")"));
        }
        long unnamed = differing(result)
                - result.differences().stream().mapToLong(Difference::rows).sum();
        if (unnamed > 0) {
            Terminal.say(String.format(Locale.ROOT, "  and %,d more; --limit names more.", unnamed));
        }
        if (!result.uncompared().isEmpty()) {
            Terminal.say("  Columns left out: " + String.join(", ", result.uncompared()) + ".");
        }
        result.notes().forEach(note -> Terminal.say("  Note: " + note + "."));
        if (result.problem() != null) {
            Terminal.say(result.problem().toString().indent(2).stripTrailing());
        }
    }

    private static String verdict(TableResult result) {
        return switch (result.verdict()) {
            case EQUAL -> "is equal (" + Terminal.count(result.rows(), "row") + ")";
            case DIFFERENT -> "differs" + counts(result);
            case REPAIRED -> "was repaired" + counts(result);
            case LEFT_OUT -> "is left out";
            case FAILED -> "could not be compared";
        };
    }

    private static String counts(TableResult result) {
        return differing(result) == 0
                ? ""
                : String.format(
                        Locale.ROOT,
                        ": %s%,d changed, %,d missing, %,d extra (%s)",
                        result.complete() ? "" : "at least ",
                        result.changed(),
                        result.missing(),
                        result.extra(),
                        Terminal.count(result.rows(), "row"));
    }

    private static long differing(TableResult result) {
        return result.changed() + result.missing() + result.extra();
    }
}
