package io.millrace.salesforce.target;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Sends writes to distinct records, in an order that their lookups allow. */
final class Sender {
    private final SalesforceTargetSettings settings;
    private final CollectionCalls collections;
    private final BulkCalls bulk;

    Sender(SalesforceTargetSettings settings, CollectionCalls collections, BulkCalls bulk) {
        this.settings = settings;
        this.collections = collections;
        this.bulk = bulk;
    }

    /**
     * Leaves in each write its lasting refusal, if any. Those that fail are sent again for as long as others succeed,
     * since one may have needed another: a parent in its own object, or a unique value given up.
     */
    void send(Collection<Write> writes) {
        List<Write> left = List.copyOf(writes);
        int tried;
        do {
            tried = left.size();
            round(left);
            left = left.stream().filter(write -> write.refusal != null).toList();
        } while (!left.isEmpty() && left.size() < tried);
        for (Write write : left) {
            if (requireNonNull(write.refusal).passes()) {
                throw write.problem().exception();
            }
        }
    }

    boolean findsRecord(Write write) {
        return !collections.find(write.mapping, List.of(write.key)).isEmpty();
    }

    /** Deletes come last, so that a child has moved to its new parent before the old one takes it along. */
    private void round(List<Write> writes) {
        Map<Table, List<Write>> byTable = new LinkedHashMap<>();
        for (Write write : writes) {
            write.refusal = null;
            byTable.computeIfAbsent(write.mapping.table(), table -> new ArrayList<>())
                    .add(write);
        }
        List<List<Write>> groups = parentsFirst(new ArrayList<>(byTable.values()));
        groups.forEach(this::upsert);
        Collections.reverse(groups);
        groups.forEach(this::delete);
    }

    private static List<List<Write>> parentsFirst(List<List<Write>> groups) {
        List<List<Write>> ordered = new ArrayList<>();
        while (!groups.isEmpty()) {
            // In a circle any may go first.
            int next = IntStream.range(0, groups.size())
                    .filter(index -> groups.stream()
                            .noneMatch(other -> groups.get(index).get(0).mapping.isChildOf(other.get(0).mapping)))
                    .findFirst()
                    .orElse(0);
            ordered.add(groups.remove(next));
        }
        return ordered;
    }

    private void upsert(List<Write> group) {
        Mapping mapping = group.get(0).mapping;
        List<Upload> plain = new ArrayList<>();
        List<Upload> rest = new ArrayList<>();
        for (Write write : group) {
            Upload upload = write.deletes() ? null : Upload.of(write, settings.fineTimes());
            if (upload != null) {
                (group.size() >= settings.bulkFrom() && BulkCalls.canCarry(upload) ? plain : rest).add(upload);
            }
        }
        rest.addAll(isBulk(plain) ? bulk.upsert(mapping, plain) : plain);
        collections.upsert(mapping, rest);
    }

    private void delete(List<Write> group) {
        Mapping mapping = group.get(0).mapping;
        List<Write> deletes = group.stream().filter(Write::deletes).toList();
        Map<String, List<String>> ids = collections.find(
                mapping, deletes.stream().map(write -> write.key).toList());
        List<Upload> uploads = new ArrayList<>();
        for (Write write : deletes) {
            List<String> found = ids.getOrDefault(write.key, List.of());
            if (found.size() > 1) {
                write.refusal =
                        new Refusal("DUPLICATE_EXTERNAL_ID", "the records " + found + " all have this external id");
            } else if (!found.isEmpty()) {
                uploads.add(Upload.byId(write, found.get(0)));
            }
        }
        collections.delete(mapping, isBulk(uploads) ? bulk.delete(mapping, uploads) : uploads);
    }

    private boolean isBulk(List<Upload> uploads) {
        return !uploads.isEmpty() && uploads.size() >= settings.bulkFrom();
    }
}
