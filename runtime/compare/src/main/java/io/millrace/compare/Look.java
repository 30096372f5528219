package io.millrace.compare;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Row;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One identity as the source had it, then the target, then the source again. Null stands for no row. */
record Look(
        Row identity,
        @Nullable Sighting first,
        @Nullable Sighting held,
        @Nullable Sighting second) {

    boolean rests(Traffic traffic) {
        return Sighting.same(first, second) && traffic.movesOf(identity).isEmpty() && !traffic.wentBack(identity);
    }

    /** What the target holds that neither the source nor the stream accounts for. */
    Optional<Findings.Finding> unexplained(Measure measure, Traffic traffic) {
        if (traffic.wentBack(identity)) {
            return Optional.empty();
        }
        Traffic.Moves moves = traffic.movesOf(identity).orElse(new Traffic.Moves(0, 0));
        long fewest = Math.min(Sighting.rows(first), Sighting.rows(second));
        long most = Math.max(Sighting.rows(first), Sighting.rows(second));
        long rows = Sighting.rows(held);
        if (rows < fewest - moves.left()) {
            return found(Difference.Kind.MISSING, List.of(), fewest - rows);
        }
        // A key has one row, however often it is written.
        if (rows > (measure.shape().hasKey() ? Math.max(most, Math.min(1, moves.came())) : most + moves.came())) {
            return found(Difference.Kind.EXTRA, List.of(), rows - most);
        }
        if (held == null) {
            return Optional.empty();
        }
        BitSet wrong = new BitSet();
        for (int place = 0; place < held.values.length; place++) {
            long value = held.values[place];
            wrong.set(
                    place,
                    !has(first, place, value)
                            && !has(second, place, value)
                            && !(moves.came() > 0 && traffic.gave(identity, Traffic.placed(place, value))));
        }
        // Of several rows with one key, another than the first may be the one that differs.
        return wrong.isEmpty() && !rests(traffic)
                ? Optional.empty()
                : found(Difference.Kind.CHANGED, measure.names(wrong), 1);
    }

    private Optional<Findings.Finding> found(Difference.Kind kind, List<String> columns, long rows) {
        Sighting named = requireNonNull(second != null ? second : first != null ? first : held);
        return Optional.of(new Findings.Finding(
                kind, identity, named.label, columns, rows, Math.max(Sighting.rows(first), Sighting.rows(held)) > 1));
    }

    private static boolean has(@Nullable Sighting sighting, int place, long value) {
        return sighting != null && sighting.values[place] == value;
    }
}
