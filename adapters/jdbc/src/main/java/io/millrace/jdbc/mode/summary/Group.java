package io.millrace.jdbc.mode.summary;

import io.millrace.model.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figures of one group. It gathers what changes, and is then joined with what was stored. */
final class Group {

    private final Row key;
    private final Row values;
    private final Tally[] tallies;
    private long rows;

    record Stored(long rows, List<Tally.Stored> tallies) {}

    Group(Row key, Row values, List<Measure> measures) {
        this.key = key;
        this.values = values;
        this.tallies = new Tally[measures.size()];
        Arrays.setAll(tallies, index -> new Tally(measures.get(index)));
    }

    /** A row of one field, which stands for the group's values. */
    Row key() {
        return key;
    }

    Row values() {
        return values;
    }

    long rows() {
        return rows;
    }

    Tally tally(int measure) {
        return tallies[measure];
    }

    /** @param sign 1 for a row that comes, -1 for one that goes */
    void count(Row row, int sign) {
        rows += sign;
        for (Tally tally : tallies) {
            tally.count(row, sign);
        }
    }

    /** @param stored null for a new group */
    void join(@Nullable Stored stored) {
        rows += stored == null ? 0 : stored.rows;
        for (int index = 0; index < tallies.length; index++) {
            tallies[index].join(stored == null ? null : stored.tallies.get(index));
        }
    }

    boolean hasLostAnExtreme() {
        return rows > 0 && Arrays.stream(tallies).anyMatch(Tally::hasLostAnExtreme);
    }

    void forgetExtremes() {
        for (Tally tally : tallies) {
            tally.forgetExtremes();
        }
    }

    void rank(Row row) {
        for (Tally tally : tallies) {
            tally.rank(row);
        }
    }

    Stored stored() {
        List<Tally.Stored> stored = new ArrayList<>(tallies.length);
        for (Tally tally : tallies) {
            stored.add(tally.stored());
        }
        return new Stored(rows, stored);
    }
}
