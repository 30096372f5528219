package io.millrace.reading;

import io.millrace.step.Lineage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which of a source table's columns reach a target's table untouched, and under which names. */
public record Ancestry(Lineage lineage, Counterpart.Held held) {
    /** The source's column whose values a column of the target holds, if there is one. */
    public @Nullable String origin(String column) {
        return lineage.whole().copies().get(held.origins().get(column));
    }

    /** The target's column that holds the values of one of the source's. */
    public Optional<String> copyOf(String column) {
        return held.origins().keySet().stream()
                .filter(name -> column.equals(origin(name)))
                .findFirst();
    }

    /** For each column of the source's key, its place in the target's. Empty unless the two are the same columns. */
    public Optional<int[]> keyPlaces() {
        List<@Nullable String> origins = new ArrayList<>();
        held.rows().shape().key().forEach(column -> origins.add(origin(column)));
        List<String> key = lineage.source().key();
        return !key.isEmpty() && origins.size() == key.size() && origins.containsAll(key)
                ? Optional.of(key.stream().mapToInt(origins::indexOf).toArray())
                : Optional.empty();
    }

    /** The same, but empty too where rows that are written singly could break a foreign key on the way. */
    public Optional<int[]> mendingPlaces() {
        return held.linked() ? Optional.empty() : keyPlaces();
    }
}
