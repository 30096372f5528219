package io.millrace.salesforce.target;

import static java.util.Objects.requireNonNull;

import io.millrace.leg.LegContext;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.parking.Parking;
import io.millrace.problem.Problem;
import io.millrace.salesforce.rest.Org;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Folds changes into one write for each record, since the org takes a call's records in no certain order. */
final class Delivery {
    private final SalesforceTarget target;
    private final Parking parking;
    private final Mappings mappings;

    private final Orphans orphans;
    private final Outcomes outcomes;
    private final Map<Name, Write> writes = new LinkedHashMap<>();
    private final Map<TableName, Table> shapes = new HashMap<>();
    private final Runnable storeReceipts;
    private final Repeats repeats;
    private final Moves moves;

    private Consumer<Transaction> receipts = delivered -> {};

    Delivery(SalesforceTarget target, Org org, LegContext context, Runnable storeReceipts) {
        this.storeReceipts = storeReceipts;
        this.target = target;
        this.parking = context.parking();
        this.mappings = new Mappings(org, target.settings());
        CollectionCalls collections = new CollectionCalls(org);
        this.orphans = new Orphans(context.state(), mappings);
        this.outcomes = new Outcomes(new Sender(target.settings(), collections, new BulkCalls(org)), orphans, parking);
        this.repeats = new Repeats(mappings, orphans);
        this.moves = new Moves(collections, orphans, outcomes, appliesDeletes());
    }

    /** @param wanted keep a retry from changing keys again, which could give one row's record to another */
    void deliver(List<Entry> entries, Consumer<Transaction> wanted) {
        receipts = wanted;
        repeats.begin(entries);
        for (Entry entry : entries) {
            if (entry instanceof Transaction segment) {
                for (int index = 0; index < segment.changes().size(); index++) {
                    add(new Write.Cause(segment, index));
                }
            } else if (entry instanceof LoadBegin begin) {
                flush();
                orphans.beginLoad(begin.tables());
            } else if (entry instanceof LoadEnd) {
                flush();
                outcomes.endLoad();
            }
        }
        flush();
    }

    private void add(Write.Cause cause) {
        Change change = cause.segment().changes().get(cause.index());
        Row before = change.before();
        Row after = change.after();
        Mapping mapping = mappings.of(change.table()).orElse(null);
        if (mapping == null) {
            return;
        }
        if (after == null && !appliesDeletes()) {
            // Without one, the later changes of its key would be repeated.
            giveReceipt(cause);
            return;
        }
        Table earlier = shapes.put(change.table().name(), change.table());
        String oldKey = before == null ? "" : mapping.keyOf(before);
        boolean keyStays = after == null || after.isAbsent(change.table().indexOf(mapping.keyColumn()));
        String key = keyStays ? oldKey : mapping.keyOf(requireNonNull(after));
        boolean moved = !oldKey.isEmpty() && !oldKey.equals(key);
        if ((moved ? !moves.continuesWith(mapping, oldKey, key) : moves.any())
                || (earlier != null && !earlier.equals(change.table()))) {
            flush();
        }
        if (parking.holdsBack(cause.segment(), cause.index())) {
            return;
        }
        Name name = Name.of(mapping, key);
        Problem obstacle = obstacle(mapping, change, name, moved);
        if (obstacle != null) {
            outcomes.refuse(List.of(cause), obstacle);
            return;
        }
        Write write = moved ? new Write(mapping, key) : writes.computeIfAbsent(name, first -> new Write(mapping, key));
        write.causes.add(cause);
        if (after == null) {
            write.values.clear();
        } else {
            mapping.addValues(after, write.values);
            write.values.put(mapping.keyColumn(), key);
        }
        if (moved) {
            moves.add(oldKey, write);
        }
    }

    private @Nullable Problem obstacle(Mapping mapping, Change change, Name name, boolean moved) {
        Table table = change.table();
        if (change instanceof Change.Truncate) {
            return Problem.lasting(
                    "truncate-refused",
                    "table " + table.name() + " was emptied, and Millrace does not empty " + mapping.object(),
                    "Delete its records in Salesforce if they are to go, and run past this with 'deletes: skip'.");
        }
        Row before = change.before();
        // A log sends an old row when the table's own key changes, and says nothing when another column does.
        if (target.role().exactSource()
                && (change instanceof Change.Update || change instanceof Change.Delete)
                && !table.key().contains(mapping.keyColumn())
                && (before == null || before.isAbsent(table.indexOf(mapping.keyColumn())))) {
            return Problem.lasting(
                    "no-old-rows",
                    "table " + table.name() + ": the source does not tell the old value of " + mapping.keyColumn()
                            + ", which names the record",
                    "Use the table's key as the external id, or have whole old rows logged (REPLICA IDENTITY FULL). Then refresh.");
        }
        return name.key().isEmpty()
                ? Refusal.unfit("column " + mapping.keyColumn()
                                + " is empty, has a space at an end, or does not fit the external id "
                                + mapping.key().name())
                        .problem("table " + table.name())
                : repeats.obstacle(name, moved);
    }

    private boolean appliesDeletes() {
        return target.settings().deletes() == SalesforceTargetSettings.Deletes.APPLY;
    }

    private void giveReceipt(Write.Cause cause) {
        receipts.accept(cause.segment().slice(cause.index(), cause.index() + 1));
    }

    /** What is gathered is either writes or a run of moves, never both. */
    private void flush() {
        if (!moves.any()) {
            send(writes.values());
            writes.clear();
            return;
        }
        // A run is safe to repeat only alone: the changes before and after it mean other records by its keys.
        storeReceipts.run();
        List<Moves.Move> made = moves.make();
        send(made.stream().map(Moves.Move::write).toList());
        for (Moves.Move move : made) {
            Write write = move.write();
            repeats.moved(Name.of(write.mapping, move.from()), Name.of(write.mapping, write.key));
        }
        storeReceipts.run();
    }

    private void send(Collection<Write> due) {
        outcomes.deliver(due);
        for (Write write : due) {
            if (repeats.settle(write)) {
                write.causes.forEach(this::giveReceipt);
            }
        }
    }
}
