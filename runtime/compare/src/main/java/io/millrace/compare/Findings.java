package io.millrace.compare;

import io.millrace.model.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The differences of one table: all are counted, and the first are kept. */
final class Findings {
    /** A search ends once it has counted this many. */
    static final int MOST_COUNTED = 100_000;

    private final Map<Difference.Kind, Long> counts = new EnumMap<>(Difference.Kind.class);
    private final List<Finding> kept = new ArrayList<>();
    private final int room;
    private long count;
    private long rows;
    private boolean complete = true;

    /**
     * @param label see {@link Measure#label}
     * @param repeated whether a side has several rows of this identity
     */
    record Finding(Difference.Kind kind, Row identity, Row label, List<String> columns, long rows, boolean repeated) {}

    /** @param room how many are kept */
    Findings(int room) {
        this.room = room;
    }

    void add(Finding finding) {
        counts.merge(finding.kind, finding.rows, Long::sum);
        count++;
        if (kept.size() < room) {
            kept.add(finding);
        }
    }

    /** How many identities differ. */
    long count() {
        return count;
    }

    long count(Difference.Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    boolean isFull() {
        return count >= MOST_COUNTED;
    }

    List<Finding> kept() {
        return kept;
    }

    long rows() {
        return rows;
    }

    void rows(long expected) {
        rows = expected;
    }

    boolean complete() {
        return complete;
    }

    void endEarly() {
        complete = false;
    }

    /** Shorter keys come first, which puts whole numbers in their order. */
    List<Difference> first(int limit, Measure measure) {
        return kept.stream()
                .sorted(Comparator.comparing(Finding::label, Findings::compare))
                .limit(limit)
                .map(found -> new Difference(found.kind, measure.named(found.label), found.columns, found.rows))
                .toList();
    }

    private static int compare(Row one, Row other) {
        int order = 0;
        for (int part = 0; part < one.size() && order == 0; part++) {
            order = Comparator.comparingInt(String::length)
                    .thenComparing(Comparator.naturalOrder())
                    .compare(String.valueOf(one.text(part)), String.valueOf(other.text(part)));
        }
        return order;
    }
}
