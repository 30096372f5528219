package io.millrace.compare;

import io.millrace.model.Row;
import io.millrace.reading.Chunks;
import io.millrace.reading.Sums;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * Finds the differences of one table. One pass sums the rows' hashes by chunk. Further passes read the chunks that
 * differ, as many at a time as fit in memory, and their suspects go to a {@link Recheck}.
 */
final class Search {
    private static final int HEAP_PER_ROW = 16 * 250;
    private static final long FEWEST_HELD = 50_000;
    private static final long MOST_HELD = 500_000;

    private final Pairing pairing;
    private final Measure measure;
    private final Recheck recheck;
    private final Work work;
    // How many rows' keys may be held at once.
    private final long room =
            Math.max(FEWEST_HELD, Math.min(MOST_HELD, Runtime.getRuntime().maxMemory() / HEAP_PER_ROW));

    Search(Pairing pairing, Flow flow, Work work) {
        this.pairing = pairing;
        this.measure = pairing.measure();
        this.recheck = new Recheck(pairing, flow, work);
        this.work = work;
    }

    void run(Findings findings) throws InterruptedException {
        if (!pairing.countsExtraRows() && pairing.held().findable()) {
            lookUpEachRow(findings);
            return;
        }
        Work.Both<Chunks> chunks = chunks();
        Work.Both<Sums> sums = sums(chunks);
        findings.rows(sums.source().rows());
        BitSet unlike = sums.source().unlike(sums.target());
        while (!unlike.isEmpty() && !findings.isFull()) {
            long before = findings.count();
            recheck.settle(suspects(chunks, takeSome(unlike, sums)), findings);
            if (findings.count() == before && !unlike.isEmpty()) {
                // Those rows were on their way, and so the rest may have arrived too.
                sums = sums(chunks);
                unlike.and(sums.source().unlike(sums.target()));
            }
        }
        if (!unlike.isEmpty()) {
            findings.endEarly();
        }
    }

    private Work.Both<Chunks> chunks() {
        Optional<Chunks> source = pairing.expected().chunks(measure.key(), measure.fields());
        Optional<Chunks> target = pairing.actual().chunks(measure.key(), measure.fields());
        return source.isPresent() && source.map(Chunks::method).equals(target.map(Chunks::method))
                ? new Work.Both<>(source.get(), target.orElseThrow())
                : new Work.Both<>(
                        new HashedHere(pairing.expected(), measure, work),
                        new HashedHere(pairing.actual(), measure, work));
    }

    private Work.Both<Sums> sums(Work.Both<Chunks> chunks) throws InterruptedException {
        work.doing("hashing " + measure.shape().name());
        return work.both(chunks.source()::sums, chunks.target()::sums);
    }

    private BitSet takeSome(BitSet unlike, Work.Both<Sums> sums) {
        BitSet some = new BitSet();
        long rows = 0;
        for (int chunk = unlike.nextSetBit(0); chunk >= 0 && rows < room; chunk = unlike.nextSetBit(chunk + 1)) {
            some.set(chunk);
            rows += Math.max(sums.source().rows(chunk), sums.target().rows(chunk));
        }
        unlike.andNot(some);
        return some;
    }

    /** The identities whose rows do not cancel each other out. */
    private List<Row> suspects(Work.Both<Chunks> chunks, BitSet some) throws InterruptedException {
        work.doing("reading the chunks of " + measure.shape().name() + " that differ");
        Map<Row, Long> balance = new ConcurrentHashMap<>();
        work.both(() -> enter(chunks.source(), some, 1, balance), () -> enter(chunks.target(), some, -1, balance));
        return List.copyOf(balance.keySet());
    }

    private BitSet enter(Chunks chunks, BitSet some, int sign, Map<Row, Long> balance) {
        chunks.scan(some, work.counting(row -> enter(row, sign, balance)));
        return some;
    }

    private void enter(Row row, int sign, Map<Row, Long> balance) {
        balance.merge(
                measure.identity(row), sign * measure.hash(row), (one, other) -> one + other == 0 ? null : one + other);
    }

    /** Where the target also has others' rows, every chunk would differ. */
    private void lookUpEachRow(Findings findings) throws InterruptedException {
        work.doing("looking up the rows of " + measure.shape().name());
        List<Row> suspects = new ArrayList<>();
        LongAdder rows = new LongAdder();
        Batches batches = new Batches(batch -> {
            rows.add(batch.size());
            if (suspects.size() >= room) {
                findings.endEarly();
                return;
            }
            Map<Row, Long> balance = new HashMap<>();
            batch.forEach(row -> enter(row, 1, balance));
            Set<Row> sought = Set.copyOf(balance.keySet());
            pairing.actual().find(List.copyOf(sought), row -> {
                if (sought.contains(measure.identity(row))) {
                    enter(row, -1, balance);
                }
            });
            suspects.addAll(balance.keySet());
        });
        work.one(() -> {
            pairing.expected().scan(work.counting(batches));
            batches.flush();
            return suspects;
        });
        findings.rows(rows.sum());
        recheck.settle(suspects, findings);
    }
}
