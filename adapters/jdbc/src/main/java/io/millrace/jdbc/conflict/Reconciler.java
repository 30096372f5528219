package io.millrace.jdbc.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.fold.Fold;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.fit.Canonical;
import io.millrace.jdbc.twoway.Note;
import io.millrace.leg.Ids;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One side's part in making two databases equal where the rules for conflicts have not.
 *
 * <p>While every change finds the very row that it left, both sides go through the same steps from the same start, and
 * end equal. A change that does not puts its key in doubt. The deciding side then asks for the other's row, by a note
 * that travels in order with its changes. An answer counts only if no change to that key has arrived since the
 * question, and the decider's row is what it was then, so that both rows are from one cut through the two streams. If
 * they are equal the doubt ends. If not, the other side is told to take the decider's row unless its own has changed
 * meanwhile, and answers again.
 *
 * <p>Until a doubt ends, a note about it is always on its way, and notes are written and taken in the targets'
 * transactions. So nothing here needs to be stored: a restart costs one more question.
 */
public final class Reconciler {
    // Keys that share a slot only cause further questions.
    private static final int SLOTS = 1 << 18;

    private static final int REFUSALS_KEPT = 10_000;

    private final boolean decides;
    private final String life = Ids.next() + ":";
    private final long[] changedIn = new long[SLOTS];
    private final Map<TableName, Replica> replicas = new HashMap<>();
    private final Map<TableName, Map<Row, Note>> due = new LinkedHashMap<>();
    // The mends that the database has refused since it last took one.
    private final Set<Map.Entry<TableName, Row>> refusedBefore = new HashSet<>();
    private long round = 1;

    private record Mend(
            Replica replica,
            Row key,
            @Nullable Row current,
            @Nullable Row wanted) {}

    public Reconciler(boolean decides) {
        this.decides = decides;
    }

    /** Takes the place of an earlier one for the same source table. */
    public void follow(Replica replica) {
        replicas.put(replica.layout().source().name(), replica);
    }

    /** Locks the rows that the changes are about to be settled against. */
    public void prepare(Layout layout, List<Change> changes) throws SQLException {
        List<Row> keys = Fold.keys(layout.source(), changes);
        for (Row key : keys) {
            changedIn[slot(layout, key)] = round;
        }
        replica(layout.source().name()).lock(keys);
    }

    public void doubt(Table source, Row key) {
        dueIn(source.name()).computeIfAbsent(key, first -> Note.about(source, key));
    }

    /** A load that read the row before it went would bring it back on the other side, and no log tells of that. */
    public void removed(Table source, Row key) {
        if (decides) {
            doubt(source, key);
        }
    }

    /** Gives 0 for two rows of the layout that mean the same. */
    public static Comparator<Row> order(Layout layout) {
        return new Values(layout)::compare;
    }

    /** Takes a note about a table that is followed. */
    public void hear(TableName table, Note note) {
        dueIn(table).put(row(replica(table).layout().source().key(), note.key()), note);
    }

    /** How many keys wait for {@link #answer}. */
    public int waiting() {
        return due.values().stream().mapToInt(Map::size).sum();
    }

    /** Deals with the notes and doubts so far, and returns what is to be sent. All changes so far must be written. */
    public List<Note> answer() throws SQLException {
        List<Note> notes = new ArrayList<>();
        if (decides) {
            for (Map.Entry<TableName, Map<Row, Note>> table : due.entrySet()) {
                judge(replica(table.getKey()), table.getValue(), notes);
            }
        } else {
            report(notes);
        }
        due.clear();
        round++;
        return notes;
    }

    private void judge(Replica replica, Map<Row, Note> heard, List<Note> notes) throws SQLException {
        Layout layout = replica.layout();
        Values values = new Values(layout);
        List<Row> keys = List.copyOf(heard.keySet());
        Map<Row, Row> rows = replica.rows(keys);
        Map<Row, Map<String, @Nullable String>> told = replica.told(keys);
        heard.forEach((key, note) -> {
            String state =
                    life + UUID.nameUUIDFromBytes(String.valueOf(told.get(key)).getBytes(UTF_8)) + ":";
            String token = state + (round + 1);
            boolean counts = !replica.loading()
                    && note.token().startsWith(state)
                    && changedIn[slot(layout, key)]
                            < Long.parseLong(note.token().substring(state.length()));
            Row ours = rows.get(key);
            Row theirs = whole(layout, note.row());
            if (!counts) {
                notes.add(note(layout, key, token, null, false, null));
            } else if ((ours == null || theirs == null)
                    ? (ours != null || theirs != null)
                    : values.compare(ours, theirs) != 0) {
                notes.add(note(layout, key, token, told.get(key), true, note.row()));
            }
        });
    }

    private void report(List<Note> notes) throws SQLException {
        List<Mend> mends = new ArrayList<>();
        for (Map.Entry<TableName, Map<Row, Note>> table : due.entrySet()) {
            addMends(replica(table.getKey()), table.getValue(), mends);
        }
        Set<Map.Entry<Replica, Row>> mended = write(mends).stream()
                .map(mend -> Map.entry(mend.replica, mend.key))
                .collect(Collectors.toSet());
        for (Map.Entry<TableName, Map<Row, Note>> table : due.entrySet()) {
            Replica replica = replica(table.getKey());
            Map<Row, Map<String, @Nullable String>> told =
                    replica.told(List.copyOf(table.getValue().keySet()));
            table.getValue().forEach((key, note) -> {
                // If the other's row is stored as this one was, they differ only in spelling, and would for ever.
                if (!mended.contains(Map.entry(replica, key)) || !Objects.equals(told.get(key), note.replaces())) {
                    // After a change that came with the question, the row may no longer be the one that was asked for.
                    String token = changedIn[slot(replica.layout(), key)] < round ? note.token() : "";
                    notes.add(note(replica.layout(), key, token, told.get(key), false, null));
                }
            });
        }
    }

    private void addMends(Replica replica, Map<Row, Note> heard, List<Mend> mends) throws SQLException {
        Layout layout = replica.layout();
        // A change that came with the note may be newer than it.
        List<Row> keys = heard.entrySet().stream()
                .filter(entry -> entry.getValue().mends() && changedIn[slot(layout, entry.getKey())] < round)
                .map(Map.Entry::getKey)
                .toList();
        if (keys.isEmpty() || replica.loading()) {
            return;
        }
        replica.lock(keys);
        Map<Row, Row> rows = replica.rows(keys);
        Map<Row, Map<String, @Nullable String>> told = replica.told(keys);
        for (Row key : keys) {
            Note note = requireNonNull(heard.get(key));
            Row current = rows.get(key);
            // A row that does not exist cannot be locked, so on either side one may come or go between two reads.
            boolean steady = (current != null) == told.containsKey(key) && (current != null || note.row() != null);
            if (steady && Objects.equals(told.get(key), note.replaces())) {
                mends.add(new Mend(replica, key, current, whole(layout, note.row())));
            }
        }
    }

    /**
     * Constraints may demand an order, so those that are refused are tried again after the others, and then once more
     * when their notes come round again. Returns those that were written.
     */
    private List<Mend> write(List<Mend> mends) throws SQLException {
        List<Mend> written = new ArrayList<>();
        for (List<Mend> left = mends; !left.isEmpty(); ) {
            Map<Mend, Problem> refused = new LinkedHashMap<>();
            for (Mend mend : left) {
                mend.replica
                        .mend(mend.key, mend.current, mend.wanted)
                        .ifPresentOrElse(problem -> refused.put(mend, problem), () -> written.add(mend));
            }
            if (refused.size() == left.size()) {
                refused.forEach(this::noteRefusal);
                break;
            }
            refusedBefore.clear();
            left = List.copyOf(refused.keySet());
        }
        return written;
    }

    private void noteRefusal(Mend mend, Problem problem) {
        Map.Entry<TableName, Row> row = Map.entry(mend.replica.layout().source().name(), mend.key);
        if (refusedBefore.contains(row)) {
            throw problem.exception();
        }
        if (refusedBefore.size() < REFUSALS_KEPT) {
            refusedBefore.add(row);
        }
    }

    private Replica replica(TableName source) {
        return requireNonNull(replicas.get(source));
    }

    private Map<Row, Note> dueIn(TableName source) {
        return due.computeIfAbsent(source, first -> new LinkedHashMap<>());
    }

    private static Note note(
            Layout layout,
            Row key,
            String token,
            @Nullable Map<String, @Nullable String> row,
            boolean mends,
            @Nullable Map<String, @Nullable String> replaces) {
        return new Note(layout.target().name().toString(), Note.named(layout.key(), key), token, row, mends, replaces);
    }

    private static @Nullable Row whole(Layout layout, @Nullable Map<String, @Nullable String> named) {
        return named == null
                ? null
                : row(layout.source().columns().stream().map(Column::name).toList(), named);
    }

    private static Row row(List<String> columns, Map<String, @Nullable String> named) {
        RowBuilder row = new RowBuilder();
        for (String column : columns) {
            if (named.containsKey(column)) {
                row.add(named.get(column));
            } else {
                row.addAbsent();
            }
        }
        return row.build();
    }

    private static int slot(Layout layout, Row key) {
        int hash = layout.source().name().hashCode();
        int[] fields = layout.identity();
        for (int part = 0; part < fields.length; part++) {
            ColumnType type = layout.source().columns().get(fields[part]).type();
            hash = 31 * hash
                    + Canonical.orAsItIs(type, requireNonNull(key.text(part))).hashCode();
        }
        return ((hash * 0x9E3779B9) >>> 14) & (SLOTS - 1);
    }
}
