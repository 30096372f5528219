package io.millrace.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.millrace.fold.Fold;
import io.millrace.fold.NetEffect;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Step;
import io.millrace.jdbc.dialect.Writer;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one table's changes into the few steps that have their net effect. It may read the table, but never writes. */
final class StepPlanner {
    private static final int[] NO_FIELDS = {};

    private final Writer writer;
    private final Destination destination;
    private final Layout layout;
    private final boolean deletesMayMiss;
    private final List<Step> steps = new ArrayList<>();

    /** @param deletesMayMiss whether a cascade may already have done a delete's work */
    StepPlanner(Writer writer, Destination destination, boolean deletesMayMiss) {
        this.writer = writer;
        this.destination = destination;
        this.layout = destination.layout;
        this.deletesMayMiss = deletesMayMiss;
    }

    /** Empty if the changes cannot be written as one set. */
    Optional<List<Step>> plan(List<Change> changes) throws SQLException {
        NetEffect effect = fold(changes);
        // A cascade from the key's old owner would reach the children of its new one.
        if (effect == null || (effect.reusesKey() && destination.cascades && changes.size() > 1)) {
            return Optional.empty();
        }
        effect = layout.source().hasKey() ? verified(effect) : located(effect);
        if (effect == null) {
            return Optional.empty();
        }
        if (!effect.deletes().isEmpty()) {
            steps.add(new Step(layout, Step.Action.DELETE, NO_FIELDS, effect.deletes(), List.of()));
        }
        addUpdates(effect.updates());
        addInserts(effect.inserts());
        return Optional.of(steps);
    }

    private @Nullable NetEffect fold(List<Change> changes) throws SQLException {
        Table table = layout.source();
        boolean asksFirst = destination.tolerant() && destination.meetsRows;
        if (!table.hasKey() || (destination.enforcesKey && !asksFirst)) {
            List<Row> rows = onlyInserted(changes);
            if (rows != null) {
                return NetEffect.inserting(rows);
            }
        }
        Fold fold = Fold.exact(table);
        if (table.hasKey() && destination.tolerant() && !(destination.expectsRows() && onlyUpdatedInPlace(changes))) {
            List<Row> keys = Fold.keys(table, changes);
            if (changes.size() > 1 && Spellings.mayNameOneRowTwice(layout, keys)) {
                return null;
            }
            Set<Row> held = writer.held(layout, keys);
            destination.meetsRows = !held.isEmpty() || keys.size() < changes.size();
            destination.missesRows = held.size() < keys.size();
            fold = Fold.tolerant(table, held, destination.strictness == Destination.Strictness.UPSERT);
        }
        for (Change change : changes) {
            if (!fold.add(change)) {
                return null;
            }
        }
        return fold.effect();
    }

    private static @Nullable List<Row> onlyInserted(List<Change> changes) {
        List<Row> rows = new ArrayList<>(changes.size());
        for (Change change : changes) {
            if (!(change instanceof Change.Insert || change instanceof Change.Load)) {
                return null;
            }
            rows.add(requireNonNull(change.after()));
        }
        return rows;
    }

    private static boolean onlyUpdatedInPlace(List<Change> changes) {
        for (Change change : changes) {
            if (!(change instanceof Change.Update) || change.before() != null) {
                return false;
            }
        }
        return true;
    }

    /** Null if the table holds a key that it should not, where no constraint would say so. */
    private @Nullable NetEffect verified(NetEffect effect) throws SQLException {
        List<Row> vacant = new ArrayList<>(effect.vacant());
        if (!destination.enforcesKey && !destination.tolerant()) {
            if (effect.reusesKey()) {
                return null;
            }
            effect.inserts().forEach(row -> vacant.add(layout.source().keyOf(row)));
            effect.updates().stream()
                    .filter(NetEffect.Rewrite::moves)
                    .forEach(update -> vacant.add(layout.source().keyOf(update.after())));
        }
        return vacant.isEmpty() || writer.held(layout, vacant).isEmpty() ? effect : null;
    }

    /** The same effect on rows named by their addresses; null if one is missing that must not be. */
    private @Nullable NetEffect located(NetEffect effect) throws SQLException {
        List<Row> origins = new ArrayList<>();
        effect.updates().forEach(update -> origins.add(update.origin()));
        origins.addAll(effect.deletes());
        if (origins.isEmpty()) {
            return effect;
        }
        Map<Integer, Row> addresses = writer.locate(layout, origins);
        List<Row> deletes = new ArrayList<>();
        List<NetEffect.Rewrite> updates = new ArrayList<>();
        List<Row> inserts = new ArrayList<>(effect.inserts());
        for (int index = 0; index < origins.size(); index++) {
            Row address = addresses.get(index);
            Row after = index < effect.updates().size()
                    ? effect.updates().get(index).after()
                    : null;
            if (address != null && after != null) {
                updates.add(new NetEffect.Rewrite(address, after, true));
            } else if (address != null) {
                deletes.add(address);
            } else if (!destination.tolerant() && !(after == null && deletesMayMiss)) {
                return null;
            } else if (after != null) {
                inserts.add(after);
            }
        }
        return new NetEffect(deletes, updates, inserts, List.of(), false);
    }

    private void addUpdates(List<NetEffect.Rewrite> updates) {
        if (updates.isEmpty()) {
            return;
        }
        boolean moves = updates.stream().anyMatch(NetEffect.Rewrite::moves);
        Step.Action action = destination.reinserts(moves) ? Step.Action.REINSERT : Step.Action.UPDATE;
        int[] fields = moves
                ? layout.written()
                : Arrays.stream(layout.written())
                        .filter(field -> Arrays.stream(layout.identity()).noneMatch(key -> key == field))
                        .toArray();
        for (List<NetEffect.Rewrite> alike : byAbsentFields(updates, NetEffect.Rewrite::after)) {
            List<Row> origins = new ArrayList<>(alike.size());
            List<Row> rows = new ArrayList<>(alike.size());
            for (NetEffect.Rewrite update : alike) {
                origins.add(update.origin());
                rows.add(update.after());
            }
            steps.add(new Step(layout, action, present(fields, rows.get(0)), origins, rows));
        }
    }

    private void addInserts(List<Row> inserts) {
        for (List<Row> alike : byAbsentFields(inserts, row -> row)) {
            steps.add(new Step(layout, Step.Action.INSERT, present(layout.written(), alike.get(0)), List.of(), alike));
        }
    }

    private <T> Collection<List<T>> byAbsentFields(List<T> items, Function<T, Row> image) {
        Map<BitSet, List<T>> groups = new LinkedHashMap<>();
        List<T> whole = new ArrayList<>(items.size());
        for (T item : items) {
            Row row = image.apply(item);
            BitSet absent = row.hasAbsent() ? absent(row) : null;
            (absent == null || absent.isEmpty() ? whole : groups.computeIfAbsent(absent, fields -> new ArrayList<>()))
                    .add(item);
        }
        if (!whole.isEmpty()) {
            groups.put(new BitSet(), whole);
        }
        return groups.values();
    }

    private BitSet absent(Row row) {
        BitSet absent = new BitSet();
        for (int field : layout.written()) {
            absent.set(field, row.isAbsent(field));
        }
        return absent;
    }

    private static int[] present(int[] fields, Row row) {
        return Arrays.stream(fields).filter(field -> !row.isAbsent(field)).toArray();
    }
}
