package io.millrace.compare;

import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Entry;
import io.millrace.model.LoadEnd;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.stored.RowHash;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the stream brings a target for some rows. Its memory does not grow with the changes. */
final class Traffic implements Consumer<Batch> {
    private static final int BITS = 24;
    private static final int PROBES = 3;
    private static final long ANY = Integer.MAX_VALUE;

    private final Pairing pairing;
    private final Measure measure;
    private final Set<Row> watched;
    private final List<String> columns;
    private final Map<Row, Moves> moves = new HashMap<>();
    private final Set<Row> writtenInTarget = new HashSet<>();
    // A Bloom filter of each value that a watched row was given.
    private final BitSet values = new BitSet();
    private long batches;
    private boolean emptied;
    private boolean unreadable;

    /** How many rows may have come to an identity, and left it. */
    record Moves(long came, long left) {
        Moves and(Moves more) {
            return new Moves(came + more.came, left + more.left);
        }
    }

    Traffic(Pairing pairing, Set<Row> watched) {
        this.pairing = pairing;
        this.measure = pairing.measure();
        this.watched = watched;
        this.columns = names(pairing.lineage().shape());
    }

    /** Called on the leg's thread, which nothing here may fail. */
    @Override
    public synchronized void accept(Batch batch) {
        batches++;
        TableName name = measure.shape().name();
        for (Entry entry : batch.entries()) {
            if (entry instanceof LoadEnd end) {
                emptied |= end.tables().contains(name);
            } else if (entry instanceof Transaction transaction) {
                follow(transaction, name);
            }
        }
    }

    /** Takes what goes the other way in two-way replication, whose tables have the same keys and may have another schema. */
    synchronized void hearOpposite(Batch batch) {
        for (Entry entry : batch.entries()) {
            if (entry instanceof Transaction transaction) {
                transaction.changes().forEach(this::hearOpposite);
            }
        }
    }

    /** Whether the target's side wrote the row. */
    synchronized boolean wentBack(Row identity) {
        return writtenInTarget.contains(identity);
    }

    /** How many it has heard of. */
    synchronized long batches() {
        return batches;
    }

    /** Whether the table changed its shape, so that nothing here can be relied on. */
    synchronized boolean isUnreadable() {
        return unreadable;
    }

    /** Empty if nothing came that could have touched the row. */
    synchronized Optional<Moves> movesOf(Row identity) {
        Optional<Moves> own = Optional.ofNullable(moves.get(identity));
        return emptied ? Optional.of(new Moves(0, ANY).and(own.orElse(new Moves(0, 0)))) : own;
    }

    synchronized boolean gave(Row identity, long value) {
        return IntStream.range(0, PROBES).allMatch(probe -> values.get(bit(identity, value, probe)));
    }

    /** Tells a value from the same one in another column, which for NULL its hash does not. */
    static long placed(int place, long value) {
        return value + place;
    }

    @SuppressWarnings("ReferenceEquality")
    private void follow(Transaction transaction, TableName name) {
        Table known = null;
        for (Change change : transaction.changes()) {
            if (change.table() == known || change.table().name().equals(name)) {
                unreadable |= change.table() != known && !names(change.table()).equals(columns);
                known = change.table();
                if (!unreadable) {
                    follow(pairing.held().placing().apply(change));
                }
            }
        }
    }

    private void follow(Change change) {
        Row before = change.before();
        Row after = change.after();
        emptied |= change instanceof Change.Truncate;
        if (before != null && measure.lacksIdentity(before)) {
            emptied = true;
        } else if (before != null) {
            Row from = measure.identity(before);
            if (after == null || !from.equals(measure.identity(after.over(before)))) {
                note(from, new Moves(0, 1));
            }
        }
        Row image = after == null || before == null ? after : after.over(before);
        if (image != null && !measure.lacksIdentity(image) && note(measure.identity(image), new Moves(1, 0))) {
            remember(measure.identity(image), image);
        }
    }

    private void hearOpposite(Change change) {
        Table table = change.table();
        if (table.name().name().equals(measure.shape().name().name())
                && table.key().size() == measure.key().length) {
            Stream.concat(Stream.ofNullable(change.before()), Stream.ofNullable(change.after()))
                    .map(table::keyOf)
                    .filter(key -> !key.hasAbsent())
                    .map(measure::identityOfKey)
                    .filter(watched::contains)
                    .forEach(writtenInTarget::add);
        }
    }

    private boolean note(Row identity, Moves more) {
        boolean wanted = watched.contains(identity);
        if (wanted) {
            moves.merge(identity, more, Moves::and);
        }
        return wanted;
    }

    private void remember(Row identity, Row image) {
        int[] fields = measure.fields();
        for (int place = 0; place < fields.length; place++) {
            for (int probe = 0; probe < PROBES && !image.isAbsent(fields[place]); probe++) {
                values.set(bit(identity, placed(place, measure.value(image, fields[place])), probe));
            }
        }
    }

    private static int bit(Row identity, long value, int probe) {
        return (int)
                (RowHash.mix(RowHash.mix(identity.hashCode() * (long) PROBES + probe) + value) >>> (Long.SIZE - BITS));
    }

    private static List<String> names(Table table) {
        return table.columns().stream().map(Column::name).toList();
    }
}
