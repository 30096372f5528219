package io.millrace.postgresql.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.postgresql.catalog.Attribute;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.DataType;
import io.millrace.postgresql.catalog.Member;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Just enough of a table's past to tell, also after a stop, whether its rows have changed without the log's telling.
 *
 * @param membership the low bits of its publication entry's oid; 0 once it is no longer captured
 * @param file changes with any rewrite
 * @param writers the transactions that last altered its columns
 * @param names a hash of its columns' numbers and names, and of which the log has
 * @param keyNumbers its key's column numbers
 * @param keyPlaces where those columns stand in the log's rows
 * @param announced a hash of the shape that targets were last told of
 */
record KnownTable(
        int membership,
        int file,
        int lastNumber,
        List<Integer> writers,
        int names,
        List<Integer> keyNumbers,
        List<Integer> keyPlaces,
        Lineage partitions,
        Lineage labels,
        int announced) {

    /** Stands for a set of things, by oid, that may gain newer ones but must not otherwise change. */
    record Lineage(int newest, int hash) {
        static final Lineage NONE = new Lineage(0, 0);

        static Lineage of(SortedMap<Long, String> things) {
            return things.isEmpty()
                    ? NONE
                    : new Lineage(things.lastKey().intValue(), KnownTable.hash(things.toString()));
        }

        boolean continuesIn(SortedMap<Long, String> things) {
            return equals(of(things.headMap(Integer.toUnsignedLong(newest) + 1)));
        }
    }

    static KnownTable of(CatalogTable table, int announced) {
        List<Attribute> key = table.shape().key().stream()
                .map(name -> table.attribute(name).orElseThrow())
                .toList();
        List<Attribute> logged =
                table.attributes().stream().filter(Attribute::logged).toList();
        return new KnownTable(
                (int) table.listing().membership(),
                // Less the oid, as that leaves 0 for most tables, which takes no room.
                (int) table.rootAndLeaves()
                        .filter(member -> !member.partitioned())
                        .mapToLong(member -> member.file() - member.oid())
                        .sum(),
                table.lastNumber(),
                table.attributes().stream()
                        .map(attribute -> (int) attribute.writer())
                        .distinct()
                        .toList(),
                names(table, table.lastNumber()),
                key.stream().map(Attribute::number).toList(),
                key.stream().map(logged::indexOf).toList(),
                Lineage.of(partitions(table)),
                Lineage.of(labels(table, table.lastNumber())),
                announced);
    }

    static int hash(Table shape) {
        StringBuilder text = new StringBuilder().append(shape.key());
        for (Column column : shape.columns()) {
            text.append(Arrays.asList(column.name(), column.nativeType(), column.nullable(), column.generated()));
        }
        shape.userTypes().forEach(type -> text.append(type.definition()));
        return hash(text.toString());
    }

    boolean captured() {
        return membership != 0;
    }

    /** What stays once it is dropped or left out: the log may still hold its changes, and targets hold its rows. */
    KnownTable gone() {
        return new KnownTable(0, 0, 0, List.of(), 0, List.of(), keyPlaces, Lineage.NONE, Lineage.NONE, 0);
    }

    KnownTable withPartitionsOf(KnownTable later) {
        return new KnownTable(
                membership,
                file,
                lastNumber,
                writers,
                names,
                keyNumbers,
                keyPlaces,
                later.partitions,
                labels,
                announced);
    }

    /** Whether the log may lack changes: the table is another of the same name, or was unpublished for a time. */
    boolean hasGapTo(CatalogTable now) {
        return membership != (int) now.listing().membership();
    }

    /** Whether an alteration may have changed existing rows, or what identifies them. */
    boolean rowsDifferIn(CatalogTable now) {
        KnownTable next = of(now, announced);
        long added = now.attributes().stream()
                .filter(attribute -> attribute.number() > lastNumber)
                .count();
        boolean altered = added > 0 || !writers.containsAll(next.writers);
        boolean rewritten = altered && file != next.file;
        // To a target, a renamed column is a dropped one and an empty new one.
        boolean renamed = altered && names != names(now, lastNumber);
        boolean addedTwice = added > 0 && added < now.lastNumber() - lastNumber;
        return rewritten
                || renamed
                || addedTwice
                || !keyNumbers.equals(next.keyNumbers)
                || !partitions.continuesIn(partitions(now))
                || labelsRenamedIn(now)
                || hasUncheckedLabels(now);
    }

    /** Partitions that were tables of their own before they joined, and so may have brought rows along. */
    List<Member> attachedTo(CatalogTable now) {
        return now.partitions().stream()
                .filter(member -> member.oid() > Integer.toUnsignedLong(partitions.newest) && !member.bornAttached())
                .toList();
    }

    // Dropping an enum column takes its labels away too, and is taken for a renaming: a needless reload at worst.
    private boolean labelsRenamedIn(CatalogTable now) {
        return !labels.continuesIn(labels(now, lastNumber));
    }

    // A new label may have been logged under another name, which LabelCheck cannot see in such values.
    private boolean hasUncheckedLabels(CatalogTable now) {
        return now.attributes().stream()
                .filter(attribute -> attribute.type().labelling() == DataType.Labelling.NESTED)
                .anyMatch(attribute -> attribute.number() > lastNumber
                        || attribute.type().labels().lastKey() > Integer.toUnsignedLong(labels.newest));
    }

    private static int names(CatalogTable table, int lastNumber) {
        return hash(table.attributes().stream()
                .filter(attribute -> attribute.number() <= lastNumber)
                .map(attribute -> attribute.number() + " " + attribute.logged() + " " + attribute.name())
                .collect(Collectors.joining("\0")));
    }

    // Truncating one partition is not published, and shows only as a new file.
    private static SortedMap<Long, String> partitions(CatalogTable table) {
        SortedMap<Long, String> partitions = new TreeMap<>();
        table.partitions().forEach(member -> partitions.put(member.oid(), member.attachedBy() + ":" + member.file()));
        return partitions;
    }

    private static SortedMap<Long, String> labels(CatalogTable table, int lastNumber) {
        SortedMap<Long, String> labels = new TreeMap<>();
        table.attributes().stream()
                .filter(attribute -> attribute.number() <= lastNumber)
                .forEach(attribute -> labels.putAll(attribute.type().labels()));
        return labels;
    }

    private static int hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).hashCode();
    }
}
