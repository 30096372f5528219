package io.millrace.bench.soak.rig;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts things by name. Any thread may call it. */
public final class Tally {
    private final Map<String, Long> counts = new TreeMap<>();

    public void count(String name) {
        add(name, 1);
    }

    public synchronized void add(String name, long amount) {
        counts.merge(name, amount, Long::sum);
    }

    @Override
    public synchronized String toString() {
        return counts.isEmpty()
                ? "none"
                : counts.entrySet().stream()
                        .map(count -> String.format(Locale.ROOT, "%s %,d", count.getKey(), count.getValue()))
                        .collect(Collectors.joining(", "));
    }
}
