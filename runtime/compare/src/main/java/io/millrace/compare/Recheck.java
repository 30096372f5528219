package io.millrace.compare;

import io.millrace.model.Row;
import io.millrace.problem.Problem;
import io.millrace.reading.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Tells rows that are wrong from rows that are on their way. The source is read, and the target once it has caught up
 * past that time. A row that nothing touched meanwhile must then be equal. One that is being changed may hold any value
 * that the source showed or the stream brought, and no other. It is looked at again in case it comes to rest.
 */
final class Recheck {
    private static final int ROUNDS = 2;
    private static final Duration MOMENT = Duration.ofMillis(100);
    private static final int MOST_ROWS = 25_000;
    private static final int MOST_VALUES = 1_000_000;

    private final Pairing pairing;
    private final Measure measure;
    private final Flow flow;
    private final Work work;

    Recheck(Pairing pairing, Flow flow, Work work) {
        this.pairing = pairing;
        this.measure = pairing.measure();
        this.flow = flow;
        this.work = work;
    }

    void settle(List<Row> suspects, Findings findings) throws InterruptedException {
        int atOnce = Math.min(MOST_ROWS, MOST_VALUES / measure.fields().length);
        for (int first = 0; first < suspects.size(); first += atOnce) {
            if (findings.isFull()) {
                findings.endEarly();
                return;
            }
            work.doing("checking the suspect rows of " + measure.shape().name());
            Set<Row> open = Set.copyOf(suspects.subList(first, Math.min(suspects.size(), first + atOnce)));
            Set<Row> everExplained = new HashSet<>();
            for (int round = 1; round <= ROUNDS && !open.isEmpty(); round++) {
                open = round(open, everExplained, round == ROUNDS, findings);
            }
        }
    }

    /** Returns the rows that were being changed, and differed. */
    private Set<Row> round(Set<Row> suspects, Set<Row> everExplained, boolean last, Findings findings)
            throws InterruptedException {
        Traffic traffic = new Traffic(pairing, suspects);
        Runnable unwatch = flow.watch(traffic);
        Runnable unwatchOpposite = flow.watchOpposite(traffic::hearOpposite);
        try {
            Map<Row, Sighting> first = read(pairing.expected(), suspects);
            Instant sourceRead = Instant.now();
            Set<Row> unlike = new HashSet<>(suspects);
            if (pairing.held().findable() && flow.halt().isEmpty()) {
                // Most suspects arrive within a moment, while a source may take a heartbeat to say that they all have.
                work.pause(MOMENT);
                keepUnlike(unlike, first, read(pairing.actual(), unlike));
            }
            boolean flowing = !unlike.isEmpty() && flow.catchUp(sourceRead);
            Map<Row, Sighting> held = read(pairing.actual(), unlike);
            long heard = traffic.batches();
            keepUnlike(unlike, first, held);
            if (flowing && !unlike.isEmpty()) {
                flow.catchUpOpposite(Instant.now());
            }
            Map<Row, Sighting> second = flowing ? read(pairing.expected(), unlike) : first;
            keepUnlike(unlike, second, held);
            if (flowing && !unlike.isEmpty()) {
                // The watcher hears of a batch only after the target shows it.
                flow.await(status -> !flow.committing() || traffic.batches() > heard);
            }
            requireSameShape(traffic);
            Set<Row> restless = new HashSet<>();
            for (Row row : unlike) {
                Look look = new Look(row, first.get(row), held.get(row), second.get(row));
                Optional<Findings.Finding> finding = look.unexplained(measure, traffic);
                if (finding.isEmpty()) {
                    everExplained.add(row);
                }
                if (look.rests(traffic) || (last && !everExplained.contains(row))) {
                    finding.filter(found -> found.kind() != Difference.Kind.EXTRA || pairing.countsExtraRows())
                            .ifPresent(findings::add);
                } else {
                    restless.add(row);
                }
            }
            return restless;
        } finally {
            unwatch.run();
            unwatchOpposite.run();
        }
    }

    private static void keepUnlike(Set<Row> rows, Map<Row, Sighting> source, Map<Row, Sighting> target) {
        rows.removeIf(row -> Sighting.same(source.get(row), target.get(row)));
    }

    private Map<Row, Sighting> read(Rows side, Set<Row> identities) throws InterruptedException {
        Map<Row, Sighting> sightings = new HashMap<>();
        Consumer<Row> each = work.counting(row -> {
            Row identity = measure.identity(row);
            if (identities.contains(identity)) {
                sightings
                        .computeIfAbsent(identity, found -> new Sighting(measure, row))
                        .add(measure.hash(row));
            }
        });
        return identities.isEmpty()
                ? sightings
                : work.one(() -> {
                    if (pairing.held().findable()) {
                        side.find(List.copyOf(identities), each);
                    } else {
                        side.scan(each);
                    }
                    return sightings;
                });
    }

    private void requireSameShape(Traffic traffic) {
        if (traffic.isUnreadable()) {
            throw Problem.passing(
                            "table-altered",
                            "table " + measure.shape().name() + " was altered while it was compared",
                            "Compare it again.")
                    .exception();
        }
    }
}
