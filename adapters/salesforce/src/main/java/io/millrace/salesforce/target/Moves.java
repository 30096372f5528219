package io.millrace.salesforce.target;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Changes records' external ids, so that they keep what only the org knows of them. It gathers a run of one table's
 * moves that do not depend on each other, which may be made, and repeated, in any order.
 */
final class Moves {
    /** @param write the record's values under its new key */
    record Move(String from, Write write) {}

    private final CollectionCalls collections;
    private final Orphans orphans;
    private final Outcomes outcomes;
    private final boolean appliesDeletes;
    private final List<Move> run = new ArrayList<>();
    private final Set<String> keys = new HashSet<>();

    Moves(CollectionCalls collections, Orphans orphans, Outcomes outcomes, boolean appliesDeletes) {
        this.collections = collections;
        this.orphans = orphans;
        this.outcomes = outcomes;
        this.appliesDeletes = appliesDeletes;
    }

    boolean any() {
        return !run.isEmpty();
    }

    /** Whether there is a run that this move can join. */
    boolean continuesWith(Mapping mapping, String from, String to) {
        return any()
                && run.get(0).write.mapping.table().equals(mapping.table())
                && !mapping.pointsTo(mapping.object())
                && !keys.contains(from)
                && !keys.contains(to);
    }

    void add(String from, Write write) {
        run.add(new Move(from, write));
        keys.add(from);
        keys.add(write.key);
    }

    /** Ends the run. Returns the moves that were not parked, whose writes are still to be sent. */
    List<Move> make() {
        Mapping mapping = run.get(0).write.mapping;
        Map<String, List<String>> ids = collections.find(mapping, List.copyOf(keys));
        List<Upload> renamed = new ArrayList<>();
        IdentityHashMap<Write, Write> leftovers = new IdentityHashMap<>();
        for (Move move : run) {
            move.write.layOver(orphans.valuesOf(mapping, move.from));
            List<String> old = ids.getOrDefault(move.from, List.of());
            if (old.size() == 1 && !ids.containsKey(move.write.key)) {
                renamed.add(Upload.byId(move.write, old.get(0)));
            } else if (!old.isEmpty() && appliesDeletes) {
                // The move is being repeated, and so was the insert before it.
                Write delete = new Write(mapping, move.from);
                delete.causes.addAll(move.write.causes);
                leftovers.put(move.write, delete);
            }
        }
        collections.rekey(mapping, renamed);
        outcomes.deliver(leftovers.values());
        List<Move> made = new ArrayList<>();
        for (Move move : run) {
            if (move.write.refusal != null) {
                outcomes.refuse(move.write.causes, move.write.problem());
            } else if (leftovers.getOrDefault(move.write, move.write).refusal == null) {
                orphans.forget(mapping, move.from);
                made.add(move);
            }
        }
        run.clear();
        keys.clear();
        return made;
    }
}
