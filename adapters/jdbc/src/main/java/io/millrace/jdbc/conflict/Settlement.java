package io.millrace.jdbc.conflict;

import static java.util.Objects.requireNonNull;

import io.millrace.fold.Fold;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plays one table's changes, in order, on the rows that the target holds under their keys, and yields changes that find
 * exactly what they expect. It reads once and writes nothing.
 */
public final class Settlement {
    private final Rules rules;
    private final Layout layout;
    private final Table table;
    private final boolean cascaded;
    private final @Nullable Reconciler reconciler;
    private final Map<Row, Row> rows = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();
    private final List<Change> merged = new ArrayList<>();
    private final List<Settled> settled = new ArrayList<>();
    private @Nullable Unsettled unsettled;
    private boolean merges;

    /** @param key as JSON */
    record Settled(Conflict conflict, String key, Resolution.Outcome outcome) {}

    /**
     * @param cascaded whether a foreign key may already have done a delete's work
     * @param reconciler in two-way replication, hears of each key that is not as its change expects
     */
    public Settlement(
            Session session, Rules rules, List<Change> incoming, boolean cascaded, @Nullable Reconciler reconciler)
            throws SQLException {
        this.reconciler = reconciler;
        this.rules = rules;
        this.layout = rules.layout;
        this.table = layout.source();
        this.cascaded = cascaded;
        if (!table.hasKey()) {
            playKeyless(session, incoming);
            return;
        }
        session.reader()
                .find(layout, layout.identity(), Fold.keys(table, incoming), false)
                .forEach((key, found) -> rows.put(key, found.get(0)));
        for (int index = 0; index < incoming.size() && unsettled == null; index++) {
            merges = false;
            play(incoming.get(index));
        }
    }

    /** The first conflict that the rules do not settle. If there is one, nothing else here counts. */
    public Optional<Unsettled> unsettled() {
        return Optional.ofNullable(unsettled);
    }

    public List<Change> changes() {
        return changes;
    }

    /** Those of the changes that hold a resolver's values, which nothing has checked. */
    public List<Change> merged() {
        return merged;
    }

    public boolean metConflict() {
        return !settled.isEmpty() || unsettled != null;
    }

    List<Settled> settled() {
        return settled;
    }

    private void play(Change change) {
        Row before = change.before();
        Row after = change.after();
        Row whole = after == null || before == null ? after : after.over(before);
        Row to = whole == null ? null : table.keyOf(whole);
        Row from = before != null ? table.keyOf(before) : change instanceof Change.Update ? to : null;
        if (reconciler != null) {
            raiseDoubts(reconciler, change, from, to);
        }
        if (whole != null && from != null && from.equals(to)) {
            update(change, from, whole);
            return;
        }
        // An update of the key is a delete under the old key and an insert under the new one.
        Row old = from == null ? null : rows.get(from);
        boolean leaves = from != null && leaves(change, from, old);
        if (leaves) {
            rows.remove(from);
        }
        Row taken = to == null ? null : rows.get(to);
        Row image = whole == null || old == null ? whole : whole.over(old);
        if (taken != null) {
            image = winner(Conflict.Type.ROW_EXISTS, change, requireNonNull(image), taken);
        }
        if (image == null) {
            if (leaves) {
                add(new Change.Delete(table, requireNonNull(before)));
            }
        } else if (leaves) {
            if (taken != null) {
                add(new Change.Delete(table, image));
            }
            add(new Change.Update(table, before, image));
            rows.put(table.keyOf(image), image);
        } else {
            write(change, image, taken);
        }
    }

    // Stricter than the rules: a row that is already what the change would make it has had another history.
    private void raiseDoubts(Reconciler doubts, Change change, @Nullable Row from, @Nullable Row to) {
        if (from != null) {
            Row before = change.before();
            Row current = rows.get(from);
            if (before == null
                    || current == null
                    || !rules.values.isWhole(before)
                    || rules.values.compare(before, current) != 0) {
                doubts.doubt(table, from);
            } else if (!from.equals(to)) {
                doubts.removed(table, from);
            }
        }
        if (to != null && !to.equals(from) && (rows.containsKey(to) || change instanceof Change.Load)) {
            doubts.doubt(table, to);
        }
    }

    private void update(Change change, Row key, Row whole) {
        Row current = rows.get(key);
        Row before = change.before();
        boolean moves = rules.sums.movedBy(before, whole);
        // Two equal differences leave equal rows, and both count.
        if (current != null && !differs(change, moves ? null : whole, current) && !rules.ranksBlindly(change)) {
            add(change);
            rows.put(key, whole.over(current));
            return;
        }
        Conflict.Type type = current == null ? Conflict.Type.ROW_MISSING : Conflict.Type.ROW_DIFFERS;
        Row image = winner(type, change, whole, current);
        if (current != null && before != null && (moves || (image != null && rules.sums.any()))) {
            image = rules.sums.over(image == null ? current : image, before, whole, current);
            merges = true;
        }
        if (image != null) {
            write(change, image, current);
        }
    }

    /** Whether the row under the old key is to go. */
    private boolean leaves(Change change, Row key, @Nullable Row current) {
        if (current == null) {
            if (!cascaded || change.after() != null) {
                decide(Conflict.Type.ROW_MISSING, change, null, null);
            }
            return false;
        }
        if (!differs(change, null, current)) {
            return true;
        }
        Resolution resolution = decide(Conflict.Type.ROW_DIFFERS, change, null, current);
        if (resolution.outcome() == Resolution.Outcome.MERGED) {
            merges = true;
            Row image = rules.merge(current, resolution.values(), change);
            add(new Change.Update(table, requireNonNull(change.before()), image));
            rows.put(key, image);
        }
        return resolution.outcome() == Resolution.Outcome.SOURCE;
    }

    /** A row that is already what the change would make it is no conflict. */
    private boolean differs(Change change, @Nullable Row whole, Row current) {
        Row before = change.before();
        return before != null
                && rules.values.compare(before, current) != 0
                && (whole == null || rules.values.compare(whole, current) != 0);
    }

    /** What is to be written; null if the target stays as it is. */
    private @Nullable Row winner(Conflict.Type type, Change change, Row incoming, @Nullable Row current) {
        Resolution resolution = decide(type, change, incoming, current);
        merges |= resolution.outcome() == Resolution.Outcome.MERGED;
        return switch (resolution.outcome()) {
            case SOURCE -> incoming;
            case MERGED -> rules.merge(incoming, resolution.values(), change);
            case TARGET, PARK, STOP -> null;
        };
    }

    private Resolution decide(Conflict.Type type, Change change, @Nullable Row incoming, @Nullable Row current) {
        Resolution resolution = rules.decide(type, change, incoming, current);
        if (resolution == null) {
            return Resolution.SOURCE;
        }
        switch (resolution.outcome()) {
            case STOP -> giveUp(change, type, Unsettled.Why.STOP);
            case PARK -> giveUp(change, type, Unsettled.Why.PARK);
            default -> {
                Row named = requireNonNull(incoming == null ? change.before() : incoming);
                settled.add(new Settled(
                        rules.describe(type, change, incoming, current),
                        requireNonNull(Values.json(rules.values.named(named, layout.identity()))),
                        resolution.outcome()));
            }
        }
        return resolution;
    }

    private void write(Change change, Row image, @Nullable Row current) {
        if (current != null) {
            add(new Change.Update(table, null, image));
        } else {
            insert(change, image);
        }
        rows.put(table.keyOf(image), current == null ? image : image.over(current));
    }

    private void insert(Change change, Row image) {
        // Other sources send only the columns that they know of, and their updates are upserts anyway.
        if (change instanceof Change.Update
                && rules.exactSource()
                && Arrays.stream(layout.written()).anyMatch(image::isAbsent)) {
            giveUp(change, Conflict.Type.ROW_MISSING, Unsettled.Why.PARTIAL_ROW);
        }
        add(new Change.Insert(table, image));
    }

    /** With no key a row is known by its values, so all that can go wrong is that it is missing. */
    private void playKeyless(Session session, List<Change> incoming) throws SQLException {
        int[] identity = layout.identity();
        List<Row> sought = incoming.stream()
                .map(Change::before)
                .filter(Objects::nonNull)
                .map(before -> before.project(identity))
                .toList();
        Map<Row, Integer> copies = new HashMap<>();
        if (!sought.isEmpty()) {
            session.writer()
                    .locate(layout, sought)
                    .keySet()
                    .forEach(index -> copies.merge(sought.get(index), 1, Integer::sum));
        }
        for (Change change : incoming) {
            Row before = change.before();
            Row after = change.after();
            Row image = after == null || before == null ? after : after.over(before);
            if (before == null || copies.getOrDefault(before.project(identity), 0) > 0) {
                if (before != null) {
                    copies.merge(before.project(identity), -1, Integer::sum);
                }
                add(change);
            } else if (image == null) {
                leaves(change, before, null);
            } else {
                image = winner(Conflict.Type.ROW_MISSING, change, image, null);
                if (image != null) {
                    insert(change, image);
                }
            }
            if (image != null) {
                copies.merge(image.project(identity), 1, Integer::sum);
            }
        }
    }

    private void add(Change change) {
        changes.add(change);
        if (merges) {
            merged.add(change);
        }
    }

    private void giveUp(Change change, Conflict.Type type, Unsettled.Why why) {
        if (unsettled == null) {
            unsettled = new Unsettled(change, type, why);
        }
    }
}
